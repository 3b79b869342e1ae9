//! Fields, and matrices.

mod kept;
mod matrix;
mod refusals;
mod seeds;
mod solve;
mod whole;

pub(super) use kept::{Call, Live};
pub(super) use matrix::matrix;
pub(super) use solve::reachable;
pub(super) use whole::{field, unknown, with_task};
