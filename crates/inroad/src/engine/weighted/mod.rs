//! A* and Dijkstra's search with one number for each cell, for one measure and one-cell tools. They
//! take time about linear in the cells visited.
//!
//! **Why they are exact.** A best plan enters no cell twice, so a use is just part of the cost of a
//! step, and any search for shortest paths will do.

mod a_star;
mod buckets;
mod delta_stepping;
mod field;
mod raster;
mod sweeps;

pub(crate) use a_star::AStar;
pub(crate) use field::DistanceField;
