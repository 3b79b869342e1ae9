//! Large allocations that fail softly.

use bytemuck::Zeroable;

/// The bytes of a huge page, where the system has them.
pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// The system would not give the memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct OutOfMemory;

/// `length` zeros. The system clears a large block page by page, as it is first touched, so a
/// short search on a huge map pays only for what it visits.
pub(crate) fn zeroed<T: Zeroable>(length: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut values = bytemuck::try_zeroed_vec(length).map_err(|()| OutOfMemory)?;
    prefer_huge_pages(&mut values);
    Ok(values)
}

/// The same for values of which few may be touched. A huge page is cleared all at once, so a very
/// large block gets none.
pub(crate) fn sparse<T: Zeroable>(length: usize) -> Result<Vec<T>, OutOfMemory> {
    if length.saturating_mul(size_of::<T>()) <= 12 * HUGE_PAGE {
        return zeroed(length);
    }
    bytemuck::try_zeroed_vec(length).map_err(|()| OutOfMemory)
}

/// An empty vector with room for `capacity` values.
pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut values = Vec::<T>::new();
    values.try_reserve_exact(capacity).map_err(|_| OutOfMemory)?;
    prefer_huge_pages(values.spare_capacity_mut());
    Ok(values)
}

/// Asks the processor to fetch a value that will soon be read. The index may be out of bounds.
#[inline(always)]
#[allow(unsafe_code, reason = "the hint is an intrinsic")]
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
#[expect(unsafe_code, reason = "the advice is a system call")]
fn prefer_huge_pages<T>(values: &mut [T]) {
    let (bytes, block) = (size_of_val(values), values.as_mut_ptr().cast::<u8>());
    let skipped = block.align_offset(HUGE_PAGE);
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside a block that the caller owns, and this advice changes
        // neither its contents nor its protection. If it fails, ordinary pages are used.
        unsafe { libc::madvise(block.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn prefer_huge_pages<T>(_: &mut [T]) {}
