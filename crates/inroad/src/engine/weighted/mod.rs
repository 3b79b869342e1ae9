//! Searches that keep one number for each cell, for one measure and one-cell tools.
//!
//! **Why they are exact.** A best plan enters no cell twice, so a use is just part of the price of
//! a step, and the search is Dijkstra's or A*.

mod buckets;
mod field;
mod route;

pub(crate) use field::field;
pub(crate) use route::Weighted;
