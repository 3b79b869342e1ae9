//! Digging with errands, in polynomial time.
//!
//! A traveller who fetches something comes back through holes that are already paid for, so a
//! search that forgets its changes is no longer exact. But where every step can be walked back, the
//! cells of a best plan form a tree. [`Star`] finds that tree for one errand, under any objective,
//! and [`Tree`] for any number of waypoints, by effort.

mod paths;
mod star;
#[cfg(feature = "networks")]
mod tree;

pub(crate) use star::Star;
#[cfg(feature = "networks")]
pub(crate) use tree::Tree;
