//! The `malloc` and `free` of compiled programs, which tell whether a returned memref is the caller's to free.
//!
//! Its descriptor does not say: it may as well be an argument or a global.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::c_void;

use opdef_native::Compiler;
use rustc_hash::FxHashSet;

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

thread_local!(static LIVE_BLOCKS: RefCell<Option<FxHashSet<usize>>> = const { RefCell::new(None) });

extern "C" fn tracked_malloc(size: usize) -> *mut c_void {
    let block = malloc(size);
    LIVE_BLOCKS.with_borrow_mut(|blocks| blocks.as_mut().map(|blocks| blocks.insert(block.expose_provenance())));
    block
}

unsafe extern "C" fn tracked_free(block: *mut c_void) {
    LIVE_BLOCKS.with_borrow_mut(|blocks| blocks.as_mut().map(|blocks| blocks.remove(&block.addr())));
    // SAFETY: the program calls this as `free`.
    unsafe { free(block) };
}

pub(crate) fn with_tracked_heap(compiler: Compiler) -> Compiler {
    compiler.raw_symbol("malloc", tracked_malloc as *const c_void).raw_symbol("free", tracked_free as *const c_void)
}

/// Runs `call`, and returns the blocks that it has allocated and not freed.
pub(crate) fn tracking<T>(call: impl FnOnce() -> T) -> (T, FxHashSet<usize>) {
    let outer = LIVE_BLOCKS.replace(Some(FxHashSet::default()));
    let result = call();
    (result, LIVE_BLOCKS.replace(outer).unwrap_or_default())
}
