//! Fields, and matrices.

mod corridor;
mod failure;
mod kept;
mod matrix;
mod seeds;
mod solve;
mod whole;

pub(super) use corridor::Half;
pub(super) use failure::Failure;
pub(super) use kept::{Call, Live};
pub(super) use matrix::Rows;
pub(super) use solve::reachable;
pub(super) use whole::{field, unknown, with_task};
