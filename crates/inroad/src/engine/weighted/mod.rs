//! Fields with one number for each cell, for one measure and one-cell tools. They take time about
//! linear in the cells that they reach.
//!
//! **Why they are exact.** A best plan enters no cell twice, so a use is just part of the cost of a
//! step, and any search for shortest paths will do. That holds of a wide tool too if it costs
//! nothing, since it may then be used anew before each step.
//!
//! **The tree.** A step is *tight* if the values at its two ends differ by just its cost, so the
//! best plans are the chains of tight steps. A cell's *rank* is the fewest moves of such a chain,
//! and then the least number of its source. Its next step is the first that gives it that rank, in
//! the order of the headings and then of the links, so a flow runs straight and turns once across
//! open ground. None of this depends on the order of a search: the [`Search`] that can be paused and
//! repaired gives the same bytes as the vector `kernels`.

mod field;
#[cfg(feature = "fast-fields")]
mod kernels;
mod search;
#[cfg(feature = "fast-fields")]
mod uses;

pub(crate) use field::{DistanceField, by_kernels, stage, takes};
pub(crate) use search::{Frame, Search, shorten_flow};
#[cfg(feature = "fast-fields")]
pub(crate) use uses::FieldOfUses;
