//! Digging with errands, in polynomial time.
//!
//! A traveller who fetches something comes back through holes that are already paid for, so a
//! search that forgets its changes is no longer exact. But where every step can be walked back, the
//! cells of a best plan form a tree. [`Star`] finds that tree for one errand, under any objective,
//! and [`Tree`] for any number of waypoints, by effort.

#[cfg(feature = "networks")]
mod network;
mod paths;
mod star;
mod tree;

#[cfg(feature = "networks")]
pub(crate) use network::Network;
pub(crate) use star::Star;
pub(crate) use tree::Tree;
