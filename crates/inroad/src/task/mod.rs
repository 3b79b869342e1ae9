//! A query as the engines see it, and the means to turn what they find into plans.

mod features;
mod incumbent;
mod inventory;
mod line;
mod navigator;
mod order;
mod outline;
mod partial_field;
mod resolved;
mod simplify;
mod starts;
mod stock;
mod straighten;
mod traveller;
mod verdict;
mod wanted;

pub(crate) use crate::graph::Hop;
pub(crate) use features::{Feature, Features, features};
pub(crate) use incumbent::Incumbent;
pub(crate) use inventory::Inventory;
pub(crate) use line::with_line;
pub(crate) use navigator::Navigator;
pub(crate) use order::{Order, Priority};
pub(crate) use outline::{Outline, Segment};
pub(crate) use partial_field::PartialField;
pub(crate) use resolved::{Seed, Task};
pub(crate) use simplify::UseLimit;
pub(crate) use stock::Stock;
pub(crate) use straighten::WalkSearch;
pub(crate) use traveller::Traveller;
pub(crate) use verdict::Verdict;
pub(crate) use wanted::{Awaited, Wanted};
