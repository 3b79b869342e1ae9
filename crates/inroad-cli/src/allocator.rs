//! An allocator for a process that reads one large map and ends.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

/// The system's allocator, but a large block lies wholly on huge pages.
///
/// Faulting in a map's file and its cells 4 KiB at a time takes longer than most searches. Advice
/// on an ordinary block covers only its middle, since a huge page must be aligned.
#[derive(Debug, Clone, Copy)]
pub struct HugePageAllocator;

fn is_large(layout: Layout) -> bool {
    layout.size() >= HUGE_PAGE / 2 && layout.align() <= align_of::<usize>()
}

// SAFETY: a block is large or not by its layout alone. The large ones come from the C library and go
// back to it, aligned to a word at least, and all others are left to `System`.
unsafe impl GlobalAlloc for HugePageAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !is_large(layout) {
            // SAFETY: the caller's promises are passed on.
            return unsafe { System.alloc(layout) };
        }
        let bytes = layout.size().next_multiple_of(HUGE_PAGE);
        // SAFETY: the size is a multiple of the alignment, and the advice changes neither the contents
        // of the new block nor its protection.
        unsafe {
            let block = libc::aligned_alloc(HUGE_PAGE, bytes);
            if !block.is_null() {
                libc::madvise(block, bytes, libc::MADV_HUGEPAGE);
            }
            block.cast()
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if !is_large(layout) {
            // SAFETY: the caller's promises are passed on.
            return unsafe { System.alloc_zeroed(layout) };
        }
        // SAFETY: `alloc` gives whole pages of private memory, which read as zeros once they are
        // dropped. That leaves them untouched until they are used.
        unsafe {
            let (block, bytes) = (self.alloc(layout), layout.size().next_multiple_of(HUGE_PAGE));
            if !block.is_null() && libc::madvise(block.cast(), bytes, libc::MADV_DONTNEED) != 0 {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the layout tells where the block came from.
        unsafe {
            if is_large(layout) { libc::free(block.cast()) } else { System.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the new layout is valid. The old one tells where the block
        // came from, and a copy is no longer than either block.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, old.align());
            match (is_large(old), is_large(new)) {
                (false, false) => System.realloc(block, old, size),
                (true, true) => libc::realloc(block.cast(), size).cast(),
                _ => {
                    let moved = self.alloc(new);
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(old.size()));
                        self.dealloc(block, old);
                    }
                    moved
                }
            }
        }
    }
}

#[test]
fn a_block_is_zeroed_and_keeps_its_bytes_at_every_size() {
    let layout = |size| Layout::array::<u8>(size).unwrap();
    // The second block may reuse the memory of the first.
    for _ in 0..2 {
        // SAFETY: each block is used within its size, and given back with its layout.
        unsafe {
            let (mut block, mut size) = (HugePageAllocator.alloc_zeroed(layout(3 << 20)), 3 << 20);
            assert!(std::slice::from_raw_parts(block, size).iter().all(|&byte| byte == 0));
            block.write_bytes(7, size);
            for next in [9 << 20, 100, 200, 1 << 20] {
                (block, size) = (HugePageAllocator.realloc(block, layout(size), next), next);
                assert_eq!(std::slice::from_raw_parts(block, 100), [7; 100]);
            }
            HugePageAllocator.dealloc(block, layout(size));
        }
    }
}
