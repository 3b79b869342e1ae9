//! The file formats of the [`inroad`] planner.

mod error;
mod save;

pub use error::Error;
pub use save::write_file;
