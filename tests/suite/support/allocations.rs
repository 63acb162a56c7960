//! Counts each thread's use of Rust's heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub allocations: usize,
    /// Bytes allocated and not freed.
    pub kept: isize,
    pub peak: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, kept: 0, peak: 0 }) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn during(work: impl FnOnce()) -> Usage {
    USAGE.take();
    work();
    USAGE.take()
}

fn note(allocations: usize, bytes: isize) {
    let old = USAGE.get();
    USAGE.set(Usage {
        allocations: old.allocations + allocations,
        kept: old.kept + bytes,
        peak: old.peak.max(old.kept + bytes),
    });
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: the caller's promises hold for this call too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(0, -(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}
