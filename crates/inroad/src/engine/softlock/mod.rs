//! Whether a traveller can get stuck.
//!
//! Foolish actions count here, so none of the shortcuts that serve the best plan can be taken for
//! granted. Each that these engines take is argued where it is made.

mod floods;
mod linear;
mod openers;
mod rooms;
mod search;
mod squander;
mod state_graph;
mod transitions;
mod witness;

pub(crate) use linear::Linear;
pub(crate) use search::{BestFirst, BreadthFirst};
pub(crate) use squander::squander;
