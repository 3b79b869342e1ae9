//! From files to scenarios.

mod detect;
pub(crate) mod formats;
pub mod judge;
mod reader;
pub mod scen;

pub(crate) use reader::Opened;
pub use reader::Reader;
