//! Memory that is passed as a memref.

use std::ffi::c_void;
use std::marker::PhantomData;

use opdef::Type;

use super::Primitive;

/// A view of memory as a memref: an address, an element type, and a size and a stride for each dimension.
///
/// A slice converts to a buffer of rank 1. A function that is given a shared slice must not write to it.
///
/// ```
/// use opdef_native::Buffer;
///
/// let mut elements = [0.0f32; 6];
/// let matrix = Buffer::from(&mut elements[..]).with_shape(&[2, 3]).unwrap();
/// assert_eq!(matrix.strides(), [3, 1]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer<'a> {
    pub(super) allocation: *mut c_void,
    data: *mut c_void,
    element: Type,
    sizes: Vec<i64>,
    strides: Vec<i64>,
    memory: PhantomData<&'a mut [u8]>,
}

impl Buffer<'_> {
    /// A buffer whose first element is at `data`. Strides count elements, not bytes.
    ///
    /// # Panics
    ///
    /// If there are not as many `strides` as `sizes`.
    pub fn from_raw_parts(data: *mut c_void, element: Type, sizes: &[i64], strides: &[i64]) -> Self {
        assert_eq!(sizes.len(), strides.len(), "a buffer needs one stride for each size");
        Self { allocation: data, data, element, sizes: sizes.to_vec(), strides: strides.to_vec(), memory: PhantomData }
    }

    /// The same elements in row-major order with these `sizes`. `None` unless this is a contiguous buffer of rank 1
    /// with that many elements.
    pub fn with_shape(self, sizes: &[usize]) -> Option<Self> {
        let sizes: Vec<i64> = sizes.iter().map(|&size| size.try_into().ok()).collect::<Option<_>>()?;
        let mut strides = sizes.clone();
        let mut count = 1i64;
        for stride in strides.iter_mut().rev() {
            let size = std::mem::replace(stride, count);
            count = count.checked_mul(size)?;
        }
        (self.sizes == [count] && self.strides == [1]).then_some(Self { sizes, strides, ..self })
    }

    /// The address of the first element.
    pub fn data(&self) -> *mut c_void {
        self.data
    }

    /// What to pass to C's `free`, if a function has returned this buffer from a `memref.alloc`.
    pub fn allocation(&self) -> *mut c_void {
        self.allocation
    }

    /// The type of the elements.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The number of elements along each dimension.
    pub fn sizes(&self) -> &[i64] {
        &self.sizes
    }

    /// The distance between neighbours along each dimension, in elements.
    pub fn strides(&self) -> &[i64] {
        &self.strides
    }
}

impl<'a, T: Primitive> From<&'a [T]> for Buffer<'a> {
    fn from(slice: &'a [T]) -> Self {
        Self::from_raw_parts(slice.as_ptr().cast_mut().cast(), T::ty(), &[slice.len() as i64], &[1])
    }
}

impl<'a, T: Primitive> From<&'a mut [T]> for Buffer<'a> {
    fn from(slice: &'a mut [T]) -> Self {
        Self::from_raw_parts(slice.as_mut_ptr().cast(), T::ty(), &[slice.len() as i64], &[1])
    }
}
