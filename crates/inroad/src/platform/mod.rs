//! What depends on the machine: allocation that can fail, bit tricks and vector instructions.

mod bits;
mod memory;
mod vector;

pub(crate) use bits::ones;
pub(crate) use bytemuck::Zeroable;
pub(crate) use memory::{HUGE_PAGE, OutOfMemory, prefetch, sparse, with_capacity, zeroed};
pub(crate) use vector::vectorized;
