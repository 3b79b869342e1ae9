//! Sets of terminals.

use crate::platform::ones;

/// A bit for each of [`Graph::terminals`](super::graph::Graph::terminals).
pub(super) type Set = u128;

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> {
    ones(set as u64).chain(ones((set >> 64) as u64).map(|bit| bit + 64))
}
