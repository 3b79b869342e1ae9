//! A field by Dijkstra's search, over any edges of the map. It costs only what it reaches, can be
//! paused, and follows edits.
//!
//! It has two [layers](layer): the values, and above them the ranks, whose graph is that of the tight
//! edges. So a value that changes is to the ranks what an edit is to the values.

mod costs;
mod edges;
mod frame;
mod kept;
mod layer;
mod tree;
mod whole;
mod worklist;

pub(crate) use frame::Frame;
pub(crate) use tree::Search;
pub(crate) use whole::shorten_flow;
