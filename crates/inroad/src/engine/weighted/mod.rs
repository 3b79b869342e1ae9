//! Searches that keep one number for each cell, for one measure and one-cell tools.
//!
//! **Why they are exact.** A best plan enters no cell twice, so a use is just part of the price of
//! a step, and any search for shortest paths will do.

mod buckets;
mod field;
mod raster;
mod route;
mod sweeps;

pub(crate) use field::field;
pub(crate) use route::Weighted;
