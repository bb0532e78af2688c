//! The system's allocator, made legible to leak checkers.
//!
//! A hash table points into the middle of its block. Valgrind reports such a block, and all that only it refers to, as
//! possibly lost, so every program would fail a leak check on the tables that intern types and names. This allocator
//! keeps the start of each block with a hash table's alignment in a list. A leak of whatever owns a table is still
//! found.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Mutex;

use crate::handle::lock;

const TABLE_ALIGNMENT: usize = if cfg!(target_arch = "x86_64") { 16 } else { 8 };

/// Precedes each listed block, and has the size of its alignment or a multiple.
#[repr(C)]
struct Links {
    previous: *mut Links,
    next: *mut Links,
}

/// The first of a doubly linked list.
struct List(*mut Links);

// SAFETY: The links are only read and written under the lock of the list.
unsafe impl Send for List {}

struct Listing(Mutex<List>);

// Where tables have the alignment of most other blocks, listing those would hide every leak.
#[cfg_attr(target_arch = "x86_64", global_allocator)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
static ALLOCATOR: Listing = Listing(Mutex::new(List(std::ptr::null_mut())));

/// The layout of a block with its links, if it is to be listed.
fn with_links(layout: Layout) -> Option<Layout> {
    if layout.align() != TABLE_ALIGNMENT {
        return None;
    }
    Layout::from_size_align(layout.size() + size_of::<Links>(), TABLE_ALIGNMENT).ok()
}

// SAFETY: Every block comes from `System`, and goes back with the layout that it was allocated with, as `with_links`
// depends only on the caller's layout. The lock does not allocate.
unsafe impl GlobalAlloc for Listing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(whole) = with_links(layout) else {
            // SAFETY: The caller's contract is that of `System`.
            return unsafe { System.alloc(layout) };
        };
        // SAFETY: The size is not zero.
        let links = unsafe { System.alloc(whole) }.cast::<Links>();
        if links.is_null() {
            return links.cast();
        }
        let mut list = lock(&self.0);
        let next = std::mem::replace(&mut list.0, links);
        // SAFETY: The new block starts with room for its links, and `next` is null or the start of a live block.
        unsafe {
            links.write(Links { previous: std::ptr::null_mut(), next });
            if let Some(next) = next.as_mut() {
                next.previous = links;
            }
            links.add(1).cast()
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some(whole) = with_links(layout) else {
            // SAFETY: The block came from `System` with this layout.
            return unsafe { System.dealloc(block, layout) };
        };
        // SAFETY: `alloc` put the links before the block, and its neighbours are null or live while the lock is held.
        unsafe {
            let links = block.cast::<Links>().sub(1);
            let mut list = lock(&self.0);
            let Links { previous, next } = links.read();
            match previous.as_mut() {
                Some(previous) => previous.next = next,
                None => list.0 = next,
            }
            if let Some(next) = next.as_mut() {
                next.previous = previous;
            }
            drop(list);
            System.dealloc(links.cast(), whole);
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.align() != TABLE_ALIGNMENT {
            // SAFETY: The block came from `System` with this layout.
            return unsafe { System.realloc(block, layout, size) };
        }
        // SAFETY: The caller vouches for the new layout and the old block, and the two blocks are distinct.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
