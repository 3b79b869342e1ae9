//! The limits of a query, and the meter that counts against them.

mod gauge;
mod limits;
mod meter;
mod threads;

pub(crate) use gauge::ShareObserver;
pub use limits::Limits;
pub(crate) use meter::Meter;
pub(crate) use threads::{cores, in_parallel};
