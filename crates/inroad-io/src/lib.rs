//! The file formats of the [`inroad`] planner.

pub mod answer;
mod error;
mod save;

pub use error::Error;
pub use save::write_file;
