//! The pointers that C passes and gets.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};

use opdef::Str;

unsafe extern "C" {
    fn realloc(block: *mut c_void, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

/// `const T *`
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Const<T>(*const T);

/// `T *`
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Mut<T>(*mut T);

/// A `void *` that is only handed back to its owner.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct UserData(*mut c_void);

// SAFETY: This crate never reads through the pointer.
unsafe impl Send for UserData {}
// SAFETY: As for `Send`.
unsafe impl Sync for UserData {}

structure! {
    /// Bytes that someone else owns, and that need no terminating zero. Those that a function returns have one, and
    /// stay until the process ends.
    MlirStringRef {
        data: Const<c_char>,
        length: usize,
    }
}

/// The length of an array at `start`.
fn checked_length(length: impl TryInto<usize>, start: *const impl Sized) -> usize {
    let Ok(length) = length.try_into() else { misuse!("an array has a negative length") };
    require!(length == 0 || !start.is_null(), "an array of {length} elements is null");
    length
}

impl<T> Const<T> {
    /// For C to read while `items` lives.
    pub(crate) fn to(items: &[T]) -> Self {
        Self(items.as_ptr())
    }

    pub(crate) fn cast<U>(self) -> Const<U> {
        Const(self.0.cast())
    }

    pub(crate) fn address(self) -> usize {
        self.0.addr()
    }

    /// The array of `length` elements that starts here.
    pub(crate) fn slice(&self, length: impl TryInto<usize>) -> &[T] {
        match checked_length(length, self.0) {
            0 => &[],
            // SAFETY: The caller passed this length with the pointer, and does not change the array during the call.
            length => unsafe { std::slice::from_raw_parts(self.0, length) },
        }
    }
}

impl Const<c_char> {
    /// The bytes before the first zero.
    pub(crate) fn until_zero(&self) -> MlirStringRef {
        require!(!self.0.is_null(), "the string is null");
        // SAFETY: The caller passed a C string.
        MlirStringRef::to(unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }
}

impl<T: Copy> Mut<T> {
    /// For C to read while `items` lives.
    pub(crate) fn to(items: &mut [T]) -> Self {
        Self(items.as_mut_ptr())
    }

    /// A copy of the array of `length` elements that starts here.
    pub(crate) fn to_vec(self, length: impl TryInto<usize>) -> Vec<T> {
        Const(self.0).slice(length).to_vec()
    }

    pub(crate) fn read(self) -> T {
        self.to_vec(1)[0]
    }

    /// Fills the array that starts here.
    pub(crate) fn write(self, items: &[T]) {
        if checked_length(items.len(), self.0) > 0 {
            // SAFETY: The API tells the caller how much room to provide, and `items` is not the caller's memory.
            unsafe { self.0.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
        }
    }

    /// Appends to an array of `length` elements that is null or from `malloc`, as those of `MlirOperationState` are.
    pub(crate) fn append(&mut self, length: &mut isize, items: &[T]) {
        let old_length = checked_length(*length, self.0);
        if items.is_empty() {
            return;
        }
        let size = size_of::<T>() * (old_length + items.len()).next_power_of_two();
        // SAFETY: The block is null or from `malloc`, and its only pointer is replaced here.
        let grown = unsafe { realloc(self.0.cast(), size) }.cast::<T>();
        require!(!grown.is_null(), "there is no memory for {size} bytes");
        self.0 = grown;
        Self(grown.wrapping_add(old_length)).write(items);
        *length += items.len().cast_signed();
    }

    /// Frees an array that [`append`](Self::append) could grow, and returns its elements.
    pub(crate) fn drain(&mut self, length: &mut isize) -> Vec<T> {
        let items = self.to_vec(std::mem::take(length));
        // SAFETY: The block is null or from `malloc`, and its only pointer is cleared here.
        unsafe { free(std::mem::take(&mut self.0).cast()) };
        items
    }
}

impl<T> Default for Const<T> {
    fn default() -> Self {
        Self(std::ptr::null())
    }
}

impl<T> Default for Mut<T> {
    fn default() -> Self {
        Self(std::ptr::null_mut())
    }
}

impl UserData {
    /// Carries a handle through C.
    pub(crate) fn from_bits(bits: usize) -> Self {
        Self(std::ptr::without_provenance_mut(bits))
    }

    pub(crate) fn bits(self) -> usize {
        self.0.addr()
    }

    /// The same pointer, where MLIR's signature has `void *` for data that is read.
    pub(crate) fn as_const(self) -> Const<c_void> {
        Const(self.0)
    }
}

impl MlirStringRef {
    /// For C to read while `bytes` lives.
    pub(crate) fn to(bytes: &[u8]) -> Self {
        Self { data: Const::to(bytes).cast(), length: bytes.len() }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        match checked_length(self.length, self.data.0) {
            0 => &[],
            // SAFETY: The caller vouches for the length, and does not change the bytes during the call.
            length => unsafe { std::slice::from_raw_parts(self.data.0.cast(), length) },
        }
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }

    pub(crate) fn intern(self) -> Str {
        Str::new(self.bytes())
    }
}

impl From<Str> for MlirStringRef {
    /// MLIR's uniqued strings happen to end in a zero, and programs print them with `%s`.
    fn from(text: Str) -> Self {
        let terminated = Str::new([text.bytes(), b"\0"].concat());
        Self::to(&terminated.bytes()[..text.bytes().len()])
    }
}

impl From<&str> for MlirStringRef {
    fn from(text: &str) -> Self {
        Str::new(text).into()
    }
}
