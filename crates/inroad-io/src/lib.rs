//! The file formats of the [`inroad`] planner.

pub mod answer;
pub mod draw;
mod error;
mod save;

pub use error::Error;
pub use save::write_file;
