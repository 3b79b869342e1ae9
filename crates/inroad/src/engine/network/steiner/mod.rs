//! The cheapest tree that holds the terminals of a graph.
//!
//! | part | modules |
//! |---|---|
//! | good trees | [`heuristic`], [`local_search`] |
//! | lower bounds | [`dual_ascent`], [`relaxation`], [`separate`] |
//! | smaller graphs | [`reduce`], [`eliminate`] |
//! | the proof | [`subsets`], [`subtree_bound`] |
//!
//! The [`solver`] takes them in turn. All of them look only for trees that beat the [`Incumbent`],
//! so its own tree may be cut out of the graph, and to run out of trees is to prove it.

mod dual_ascent;
mod eliminate;
mod graph;
mod heuristic;
mod history;
mod incumbent;
mod local_search;
mod paths;
mod random;
mod reduce;
mod relaxation;
mod rules;
mod separate;
mod set;
mod solver;
mod subsets;
mod subtree_bound;
#[cfg(test)]
mod tests;
mod tree;

pub(super) use graph::{EdgeList, NodeId};
pub(super) use incumbent::Incumbent;
pub(super) use solver::solve;
