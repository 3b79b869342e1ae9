//! The file formats of the [`inroad`] planner.

pub mod answer;
mod document;
pub mod draw;
mod error;
mod format;
mod formats;
mod input;
mod inspect;
pub mod judge;
mod legend;
mod map;
mod memory;
mod options;
mod reader;
mod save;
pub mod scen;
mod scenario;
mod write;

pub use error::Error;
pub use format::Format;
pub use inspect::{Finding, Inspection};
pub use reader::Reader;
pub use save::write_file;
pub use scenario::Scenario;
