//! What depends on the machine: allocation that can fail, bit tricks and vector instructions.

#[cfg(all(target_os = "linux", not(miri)))]
mod allocator;
mod bits;
mod memory;
mod vector;

#[cfg(all(target_os = "linux", not(miri)))]
pub use allocator::HugePageAllocator;
pub(crate) use bits::ones;
pub(crate) use memory::{HUGE_PAGE, OutOfMemory, Zeroable, prefetch, with_capacity, zeroed};
pub(crate) use vector::vectorized;
