//! Strided slices, and the dimensions of size 1 that their results may drop.

use opdef::prelude::*;
use opdef::types::{DYNAMIC, ShapedType};

use crate::sizes::{are_compatible, fold_constants, known};

/// An offset, a size and a stride for each dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// The first index.
    pub offsets: Vec<Mixed>,
    /// How many indices there are.
    pub sizes: Vec<Mixed>,
    /// The distance from one index to the next.
    pub strides: Vec<Mixed>,
}

impl Slice {
    /// The slice that `op` selects.
    pub fn of(ir: &Ir, op: impl OffsetSizeAndStride) -> Self {
        Self { offsets: op.mixed_offsets(ir), sizes: op.mixed_sizes(ir), strides: op.mixed_strides(ir) }
    }

    /// The three lists of operands and then the three of constants, as an op's `build` function takes them.
    pub fn split(&self) -> ([Vec<Value>; 3], [Vec<i64>; 3]) {
        let [offsets, sizes, strides] =
            [&self.offsets, &self.sizes, &self.strides].map(|list| Mixed::split(list.iter().copied()));
        ([offsets.1, sizes.1, strides.1], [offsets.0, sizes.0, strides.0])
    }

    /// Makes static the valid constant operands of the first list that has any. Says whether one had.
    ///
    /// Offsets and sizes are valid unless they are negative.
    pub fn fold_constants(&mut self, ir: &Ir, is_valid_stride: fn(i64) -> bool) -> bool {
        fold_constants(ir, &mut self.offsets, |offset| offset >= 0)
            || fold_constants(ir, &mut self.sizes, |size| size >= 0)
            || fold_constants(ir, &mut self.strides, is_valid_stride)
    }

    /// Whether every offset is known to be 0.
    pub fn starts_at_origin(&self, ir: &Ir) -> bool {
        self.offsets.iter().all(|&offset| known(ir, offset) == Some(0))
    }

    /// Whether every stride is known to be 1.
    pub fn has_unit_strides(&self, ir: &Ir) -> bool {
        self.strides.iter().all(|&stride| known(ir, stride) == Some(1))
    }

    /// Whether the slice is known to be all of something with this shape.
    pub fn covers(&self, ir: &Ir, shape: &[i64]) -> bool {
        let sizes = self.sizes.iter().map(|&size| known(ir, size));
        self.starts_at_origin(ir) && self.has_unit_strides(ir) && sizes.eq(shape.iter().copied().map(Some))
    }

    /// Checks the static entries against the `shape` that is sliced.
    ///
    /// # Errors
    ///
    /// With a message, if the first or the last index of a dimension is too large.
    pub fn check_bounds(&self, shape: &[i64]) -> Result<(), String> {
        let entries = self.offsets.iter().zip(&self.sizes).zip(&self.strides);
        for (dim, (((&offset, &size), &stride), &limit)) in entries.zip(shape).enumerate() {
            let (Mixed::Static(offset), true) = (offset, limit != DYNAMIC) else { continue };
            if offset >= limit {
                return Err(format!("offset {dim} is out-of-bounds: {offset} >= {limit}"));
            }
            let (Mixed::Static(size), Mixed::Static(stride)) = (size, stride) else { continue };
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
            if last >= i128::from(limit) {
                return Err(format!("slice along dimension {dim} runs out-of-bounds: {last} >= {limit}"));
            }
        }
        Ok(())
    }
}

/// For each dimension of `full`, whether `reduced` lacks it, or `None` if that takes more than dropping sizes of 1.
///
/// Of several that could be the dropped one, it is the last. If `is_lenient`, a dynamic size matches any but 1.
///
/// ```
/// use opdef_shaped::dropped_dims;
///
/// assert_eq!(dropped_dims(&[1, 1, 4], &[1, 4], false), Some(vec![false, true, false]));
/// assert_eq!(dropped_dims(&[2, 4], &[4], false), None);
/// ```
pub fn dropped_dims(full: &[i64], reduced: &[i64], is_lenient: bool) -> Option<Vec<bool>> {
    let mut kept = reduced.iter().peekable();
    let is_dropped = |&size: &i64| {
        let matches = |&&other: &&i64| size == other || is_lenient && size != 1 && are_compatible(size, other);
        if kept.next_if(matches).is_some() { Some(false) } else { (size == 1).then_some(true) }
    };
    full.iter().map(is_dropped).collect::<Option<_>>().filter(|_| kept.peek().is_none())
}

/// How the type of a slice can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SliceMismatch {
    /// It has too many dimensions.
    Rank,
    /// Its shape is not the slice's, even with sizes of 1 dropped.
    Sizes,
    /// It has other elements.
    Element,
}

/// Checks that `reduced` has the elements and the shape of `full`, but for some dimensions of size 1.
///
/// # Errors
///
/// With the first way in which it does not.
pub fn check_rank_reduced(full: ShapedType, reduced: ShapedType) -> Result<(), SliceMismatch> {
    if reduced.rank() > full.rank() {
        Err(SliceMismatch::Rank)
    } else if dropped_dims(full.shape(), reduced.shape(), false).is_none() {
        Err(SliceMismatch::Sizes)
    } else if full.element() != reduced.element() {
        Err(SliceMismatch::Element)
    } else {
        Ok(())
    }
}
