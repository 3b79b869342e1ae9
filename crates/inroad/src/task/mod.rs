//! A query as the engines see it, and the means to turn what they find into plans.

mod incumbent;
mod order;
mod outline;
mod resolved;
mod straighten;

pub(crate) use incumbent::Incumbent;
pub(crate) use order::{Order, Score};
pub(crate) use outline::{Outline, Segment};
pub(crate) use resolved::{Task, UseLimit};
pub(crate) use straighten::straighten;
