//! Tools with errands, without tracking what was changed.
//!
//! A traveller who fetches something comes back through holes that are already paid for, so a
//! search that forgets its changes is no longer exact. But the cells of a best plan form a tree.
//! [`Star`] finds it for one errand under any objective, and [`Tree`] for any errands and tools where
//! effort comes first. [`Network`] proves the effort of those that have too many places for that.

#[cfg(feature = "networks")]
mod network;
mod paths;
mod star;
mod tree;

#[cfg(feature = "networks")]
pub(crate) use network::Network;
pub(crate) use star::Star;
pub(crate) use tree::Tree;
