//! A* over the cells of a window, with whole numbers for labels and a ring of buckets.
//!
//! **Takes** one start, and any rule that is a matter of single steps: times, lengths, corners,
//! one-way and fragile cells, and every view. It uses no tool or link, and knows no clock.
//!
//! **Method.** The search copies tiles of the map into its [`window`] as it comes to them, so it
//! keeps nothing that an edit or another unit could make stale. A label is a time in fixed point,
//! whose lowest bits are the length of the line on the ground: see [`scale`]. Cells leave the ring
//! in batches, and each batch takes three loops with next to no branches. When the goal is proven,
//! every best walk is labelled, and [`trace`] picks one with the fewest turns. A long trip that
//! landmarks guide may go [`depth_first`] instead, and then ends with the first best walk.
//!
//! **Cost.** About 10 ns for each cell that is expanded, whatever the size of the map.
//!
//! **Why it is exact.** The keys in one bucket differ, so a cell is expanded again whenever its label
//! falls. Each key is a lower bound on the walks through its cell, and the search ends only when no
//! key is left below the goal's label. So the heuristic need only be admissible, and may change
//! between two slices of one search.

mod depth_first;
mod expand;
mod scale;
mod search;
mod tiles;
mod toll;
mod trace;
mod window;

pub(crate) use search::{BucketSearch, Ending};
pub(crate) use trace::Walk;
