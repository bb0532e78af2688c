//! Memrefs as values: views of a buffer.

use std::fmt;

use opdef::Type;

use crate::tensor::check_bounds;
use crate::{Fault, Outcome, typing};

/// Names one allocation. No two in a run have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buffer(pub(crate) u64);

/// Where the elements of a memref lie: that at an index is at `offset + Σ index[d] * strides[d]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The position of the first element.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: Vec<i64>,
    /// For each dimension, the distance between two neighbours.
    pub strides: Vec<i64>,
}

impl Layout {
    /// The identity layout: row-major, with no gaps.
    pub fn contiguous(sizes: &[i64]) -> Self {
        let mut strides = vec![1_i64; sizes.len()];
        for dimension in (1..sizes.len()).rev() {
            strides[dimension - 1] = strides[dimension].wrapping_mul(sizes[dimension]);
        }
        Self { offset: 0, sizes: sizes.to_vec(), strides }
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.sizes.contains(&0)
    }

    /// The position of the element at `index`.
    ///
    /// # Errors
    ///
    /// Undefined behaviour, if the index is out of bounds.
    pub fn position(&self, index: &[i64]) -> Outcome<i64> {
        check_bounds(index, &self.sizes)?;
        let add = |position: i64, (at, &stride): (&i64, &i64)| position.checked_add(at.checked_mul(stride)?);
        let position = index.iter().zip(&self.strides).try_fold(self.offset, add);
        position.ok_or_else(|| Fault::undefined(format_args!("the address of the index {index:?} overflows")))
    }

    /// How many elements a buffer needs to hold this layout, saturating.
    pub(crate) fn extent(&self) -> u64 {
        if self.is_empty() {
            return 0;
        }
        let reaches = self.sizes.iter().zip(&self.strides).map(|(size, stride)| (size - 1).saturating_mul(*stride));
        let last = reaches.filter(|&reach| reach > 0).fold(self.offset, i64::saturating_add);
        last.saturating_add(1).try_into().unwrap_or(0)
    }
}

/// A view of a buffer. Make another view of it by changing the fields of a clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemRef {
    /// What it views.
    pub buffer: Buffer,
    /// The type of its elements. It differs from the buffer's own only in a view of a buffer of `i8`.
    pub element: Type,
    /// How many bytes of a buffer of `i8` lie before position 0. It is 0 for any other buffer.
    pub byte_shift: i64,
    /// Where its elements lie.
    pub layout: Layout,
}

impl MemRef {
    /// Whether the sizes, strides and offset that `ty` promises are true of this view.
    pub fn has_type(&self, ty: Type) -> bool {
        ty.cast().is_none_or(|ranked| typing::fit_layout(&self.layout, ranked).is_some())
    }

    /// A made-up address for position 0. Buffers lie 2³² bytes apart, so each has any alignment that an op can ask for.
    pub fn base_address(&self) -> i64 {
        (((self.buffer.0 + 1) << 32) as i64).wrapping_add(self.byte_shift)
    }
}

impl fmt::Display for MemRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { offset, sizes, strides } = &self.layout;
        write!(f, "buffer #{} (sizes {sizes:?}, strides {strides:?}, offset {offset}", self.buffer.0)?;
        if self.byte_shift != 0 {
            write!(f, ", from byte {}", self.byte_shift)?;
        }
        f.write_str(")")
    }
}
