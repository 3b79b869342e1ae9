//! Containers that the searches share.

mod bits;
mod interner;
mod memory;
mod queue;
mod scratch;

pub(crate) use bits::{BitSet, ones};
pub(crate) use interner::Interner;
pub(crate) use memory::{HUGE_PAGE, OutOfMemory, Zeroable, prefetch, with_capacity, zeroed};
pub(crate) use queue::RadixQueue;
pub(crate) use scratch::Scratch;
