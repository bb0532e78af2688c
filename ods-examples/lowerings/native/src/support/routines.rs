//! The built-in functions that read the memory of the program that calls them.
//!
//! Each is `unsafe` because it trusts its arguments: a descriptor must be laid out as MLIR lowers it, and must describe
//! live elements of the right type. Whoever calls the program has promised that it is free of undefined behaviour.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::{io, ptr, slice};

use super::text::{Descriptor, Show};

// SAFETY: these are the signatures in the C standard, and `putchar` accepts any argument.
unsafe extern "C" {
    safe fn putchar(byte: c_int) -> c_int;
    fn fflush(stream: *mut c_void) -> c_int;
    pub(super) fn malloc(size: usize) -> *mut c_void;
    pub(super) fn aligned_alloc(alignment: usize, size: usize) -> *mut c_void;
    pub(super) fn free(address: *mut c_void);
}

/// Writes to C's standard output, to stay in order with `printf`.
pub(super) fn print(text: &[u8]) {
    for &byte in text {
        putchar(byte.into());
    }
}

/// Writes out what C's streams have buffered.
pub(crate) fn flush() -> io::Result<()> {
    // SAFETY: a null pointer stands for all streams.
    if unsafe { fflush(ptr::null_mut()) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A memref of unknown rank.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Unranked {
    rank: usize,
    descriptor: *const Header,
}

/// The start of a descriptor. The sizes and the strides follow.
#[repr(C)]
pub(super) struct Header {
    allocated: *mut u8,
    aligned: *mut u8,
    offset: i64,
}

impl Unranked {
    unsafe fn read<'a>(self) -> Descriptor<'a> {
        // SAFETY: a descriptor of this rank is a header and twice as many numbers.
        let (header, numbers) =
            unsafe { (&*self.descriptor, slice::from_raw_parts(self.descriptor.add(1).cast(), 2 * self.rank)) };
        let (sizes, strides) = numbers.split_at(self.rank);
        Descriptor { base: header.aligned, offset: header.offset, sizes, strides }
    }

    unsafe fn print<T: Show>(self, prefix: &[u8]) {
        // SAFETY: the caller passes a descriptor.
        let memref = unsafe { self.read() };
        let text = memref.text(|index, text| {
            // SAFETY: the index is in bounds, and the elements are `T`s.
            unsafe { memref.address(index, size_of::<T>()).cast::<T>().read_unaligned() }.show(text);
        });
        print(prefix);
        print(&text);
        // MLIR's flushes too. The caller has no way to hear of a failure.
        _ = flush();
    }
}

pub(super) unsafe extern "C" fn print_string(string: *const c_char) {
    // SAFETY: the caller passes a C string.
    print(unsafe { CStr::from_ptr(string) }.to_bytes());
}

pub(super) unsafe extern "C" fn print_unranked<T: Show>(rank: usize, descriptor: *const Header) {
    // SAFETY: the caller passes a memref of `T`.
    unsafe { Unranked { rank, descriptor }.print::<T>(b"Unranked ") }
}

pub(super) unsafe extern "C" fn print_unranked_by_pointer<T: Show>(memref: &Unranked) {
    // SAFETY: the caller passes a memref of `T`.
    unsafe { memref.print::<T>(b"Unranked ") }
}

pub(super) unsafe extern "C" fn print_ranked<T: Show, const RANK: usize>(descriptor: *const Header) {
    // SAFETY: the caller passes a memref of `T` with this rank.
    unsafe { Unranked { rank: RANK, descriptor }.print::<T>(b"") }
}

pub(super) unsafe extern "C" fn print_shape(memref: &Unranked) {
    // SAFETY: the caller passes a descriptor.
    let header = unsafe { memref.read() }.header();
    print(format!("Unranked {header}\n").as_bytes());
}

pub(super) unsafe extern "C" fn copy(element_size: usize, source: &Unranked, target: &Unranked) {
    // SAFETY: the caller passes two descriptors.
    let (source, target) = unsafe { (source.read(), target.read()) };
    source.for_each_index(|index| {
        // SAFETY: the memrefs have one shape, so the index is in the bounds of both.
        unsafe { ptr::copy(source.address(index, element_size), target.address(index, element_size), element_size) };
    });
}
