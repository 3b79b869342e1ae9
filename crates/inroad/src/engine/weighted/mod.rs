//! Fields with one number for each cell, for one measure and one-cell tools. They take time about
//! linear in the map.
//!
//! **Why they are exact.** A best plan enters no cell twice, so a use is just part of the cost of a
//! step, and any search for shortest paths will do.

mod buckets;
mod delta_stepping;
mod field;
mod raster;
mod sweeps;

pub(crate) use field::DistanceField;
