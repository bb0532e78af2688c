//! Reading a strided part of a tensor.

use opdef::ir::Typed;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType};
use opdef_shaped::families::Slicing;
use opdef_shaped::sizes::statics;
use opdef_shaped::{Slice, SliceMismatch, check_rank_reduced, dropped_dims};

use crate::cast::{more_static_source, replace_with_cast};
use crate::{CastOp, InsertSliceOp, fold_splat, with_shape};

/// Returns part of a tensor: in each dimension, `size` elements from `offset` on, `stride` apart.
///
/// The part must be within bounds. The result type may leave out dimensions of size 1.
///
/// ```mlir
/// func.func @row(%matrix: tensor<16x32xf32>, %i: index) -> tensor<8xf32> {
///   %evens = tensor.extract_slice %matrix[%i, 0] [1, 8] [1, 2] : tensor<16x32xf32> to tensor<8xf32>
///   return %evens : tensor<8xf32>
/// }
/// ```
#[op(extends = Slicing, traits = [NoMemoryEffect], interfaces = [ConditionallySpeculatable], result_name = "extracted_slice")]
pub struct ExtractSliceOp {
    source: Operand<AnyRankedTensor>,
    result: OpResult<AnyRankedTensor>,
}

impl OffsetSizeAndStride for ExtractSliceOp {}

impl ExtractSliceOp {
    /// The type of `slice` of a `source`, with no dimension left out.
    pub fn sliced_type(source: RankedTensorType, slice: &Slice) -> RankedTensorType {
        with_shape(source, &statics(&slice.sizes))
    }

    /// An op that returns `slice` of `source` as a `ty`.
    pub fn build_slice(source: Value, slice: &Slice, ty: RankedTensorType) -> Typed<Self> {
        let ([offsets, sizes, strides], [starts, shape, steps]) = slice.split();
        Self::build(source, &offsets, &sizes, &strides, starts, shape, steps).returning(ty)
    }

    /// For each dimension of the source, whether the result leaves it out. `None` if the op is invalid.
    pub fn dropped_dims(self, ir: &Ir) -> Option<Vec<bool>> {
        dropped_dims(self.static_sizes(ir), self.result_type(ir).shape(), false)
    }
}

/// Checks that `slice` lies within a `whole`, and that `part` is a type for it.
pub(crate) fn check_slice(whole: RankedTensorType, slice: &Slice, part: RankedTensorType) -> Result<(), String> {
    let full = ExtractSliceOp::sliced_type(whole, slice);
    check_rank_reduced(full.shaped(), part.shaped()).map_err(|mismatch| match mismatch {
        SliceMismatch::Rank => "expected rank to be smaller or equal to the other rank. ".into(),
        SliceMismatch::Sizes => format!("expected type to be '{full}' or a rank-reduced version. (size mismatch) "),
        SliceMismatch::Element => format!("expected element type to be '{}'", full.element()),
    })?;
    slice.check_bounds(whole.shape())
}

/// Makes constant operands of `slice` static, if there are any and it stays within `whole`. Returns the type that
/// `part` then has.
pub(crate) fn refine_slice(
    ir: &Ir,
    whole: RankedTensorType,
    slice: &mut Slice,
    part: RankedTensorType,
    is_valid_stride: fn(i64) -> bool,
) -> Option<RankedTensorType> {
    let old_sizes = statics(&slice.sizes);
    if !slice.fold_constants(ir, is_valid_stride) || slice.check_bounds(whole.shape()).is_err() {
        return None;
    }
    let sizes = statics(&slice.sizes).into_iter().zip(dropped_dims(&old_sizes, part.shape(), false)?);
    let kept: Vec<i64> = sizes.filter(|(_, is_dropped)| !is_dropped).map(|(size, _)| size).collect();
    Some(with_shape(part, &kept))
}

/// Whether an operand is a constant index, which [`refine_slice`] takes care of before anything else is tried.
pub(crate) fn has_constant_index(ir: &Ir, op: Op) -> bool {
    op.operands(ir).iter().any(|operand| operand.ty(ir).is_index() && operand.constant(ir).is_some())
}

/// Makes each size of `slice` that is not `dropped` the next of `shape`, where that is static.
pub(crate) fn adopt_sizes(slice: &mut Slice, dropped: &[bool], shape: &[i64]) {
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, is_dropped)| !**is_dropped);
    for ((size, _), &known) in kept.zip(shape).filter(|&(_, &known)| known != DYNAMIC) {
        *size = known.into();
    }
}

impl Verify for ExtractSliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        check_slice(self.source_type(ir), &Slice::of(ir, self), self.result_type(ir))
            .map_err(|message| self.plain_error(ir, message))
    }
}

impl Fold for ExtractSliceOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let ty = self.result_type(ir);
        if self.source_type(ir) == ty && Slice::of(ir, self).covers(ir, ty.shape()) {
            return Some(source.into());
        }
        match source.defined_by::<InsertSliceOp>(ir) {
            Some(insert) => (insert.source_type(ir) == ty && Slice::of(ir, insert) == Slice::of(ir, self))
                .then(|| insert.source(ir).into()),
            None => fold_splat(ir, source, self.result(ir)),
        }
    }
}

impl Canonicalize for ExtractSliceOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(absorb_constant_operands).add(slice_before_cast);
    }
}

fn absorb_constant_operands(op: ExtractSliceOp, rewriter: &mut Rewriter) -> Option<()> {
    let mut slice = has_constant_index(rewriter, *op).then(|| Slice::of(rewriter, op))?;
    let ty = refine_slice(rewriter, op.source_type(rewriter), &mut slice, op.result_type(rewriter), |_| true)?;
    replace_with_cast(rewriter, *op, ExtractSliceOp::build_slice(op.source(rewriter), &slice, ty))
}

/// Slices the source of a cast that only forgets.
fn slice_before_cast(op: ExtractSliceOp, rewriter: &mut Rewriter) -> Option<()> {
    let (source, ty) = more_static_source(rewriter, op.source(rewriter))?;
    let slice = Slice::of(rewriter, op);
    if has_constant_index(rewriter, *op) || slice.check_bounds(ty.shape()).is_err() {
        return None;
    }
    rewriter.replace(op, ExtractSliceOp::build_slice(source, &slice, op.result_type(rewriter)))
}

/// Gives a slice the sizes that a cast of it states.
pub(crate) fn absorb_refining_cast(op: CastOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let extract = op.source(ir).defined_by::<ExtractSliceOp>(ir).filter(|_| op.only_refines(ir))?;
    let ty = op.dest(ir).ty(ir).cast().filter(|&ty| ty != extract.result_type(ir))?;
    let mut slice = Slice::of(ir, extract);
    adopt_sizes(&mut slice, &extract.dropped_dims(ir)?, RankedTensorType::shape(ty));
    check_slice(extract.source_type(ir), &slice, ty).ok()?;
    rewriter.replace(op, ExtractSliceOp::build_slice(extract.source(rewriter), &slice, ty))
}
