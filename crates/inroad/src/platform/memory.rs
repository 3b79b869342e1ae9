//! Large allocations that fail softly.

#![allow(unsafe_code, reason = "std has no fallible way to allocate zeroed memory")]

use std::alloc::{Layout, alloc_zeroed};

/// The bytes of a huge page, where the system has them.
pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// The system would not give the memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

/// A type for which all bits zero is a value.
///
/// # Safety
///
/// All bits zero must be a valid value of the type.
pub(crate) unsafe trait Zeroable: Copy {}

macro_rules! zeroable {
    ($($number:ty),+) => {$(
        // SAFETY: every pattern of bits is a valid number.
        unsafe impl Zeroable for $number {}
    )+};
}
zeroable!(u8, u16, u32, u64, f64);

// SAFETY: an array is its elements and nothing else.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// `length` zeros. The system clears a large block page by page, as it is first touched, so a
/// short search on a huge map pays only for what it visits.
pub(crate) fn zeroed<T: Zeroable>(length: usize) -> Result<Vec<T>, OutOfMemory> {
    let layout = Layout::array::<T>(length).map_err(|_| OutOfMemory)?;
    if layout.size() == 0 {
        return Ok(Vec::new());
    }
    // SAFETY: the layout's size is not zero.
    let block = unsafe { alloc_zeroed(layout) };
    if block.is_null() {
        return Err(OutOfMemory);
    }
    prefer_huge_pages(block, layout.size());
    // SAFETY: the global allocator gave this block for exactly `length` values of `T`, and each is
    // all zeros, which `Zeroable` promises to be valid.
    Ok(unsafe { Vec::from_raw_parts(block.cast(), length, length) })
}

/// An empty vector with room for `capacity` values.
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut values = Vec::<T>::new();
    values.try_reserve_exact(capacity).map_err(|_| OutOfMemory)?;
    prefer_huge_pages(values.as_mut_ptr().cast(), capacity * size_of::<T>());
    Ok(values)
}

/// Asks the processor to fetch a value that will soon be read. The index may be out of bounds.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    let address = values.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Faulting in a large block 4 KiB at a time can take longer than the search that fills it.
#[cfg(all(target_os = "linux", not(miri)))]
fn prefer_huge_pages(block: *mut u8, bytes: usize) {
    let skipped = block.align_offset(HUGE_PAGE);
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside a block that the caller owns, and this advice changes
        // neither its contents nor its protection. If it fails, ordinary pages are used.
        unsafe { libc::madvise(block.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn prefer_huge_pages(_: *mut u8, _: usize) {}
