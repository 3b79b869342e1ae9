//! The limits of a query, and the meter that counts against them.

mod limits;
mod meter;

pub use limits::Limits;
pub(crate) use meter::Meter;
