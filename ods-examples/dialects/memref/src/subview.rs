//! A strided part of a buffer.

use opdef::ir::Typed;
use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_shaped::families::Slicing;
use opdef_shaped::sizes::{add, mul, statics};
use opdef_shaped::{Slice, SliceMismatch, check_rank_reduced};

use crate::cast::{more_static_source, replace_with_cast};
use crate::{CastOp, ensure, layout};

/// Shows part of a buffer: in each dimension, `size` elements from `offset` on, `stride` apart.
///
/// The result type may leave out dimensions of size 1. If the part is out of bounds, the result is poison.
///
/// ```mlir
/// func.func @row(%matrix: memref<16x32xf32>, %i: index) -> memref<8xf32, strided<[2], offset: ?>> {
///   %evens = memref.subview %matrix[%i, 0] [1, 8] [1, 2]
///       : memref<16x32xf32> to memref<8xf32, strided<[2], offset: ?>>
///   return %evens : memref<8xf32, strided<[2], offset: ?>>
/// }
/// ```
#[op(name = "subview", extends = Slicing, traits = [Pure], interfaces = [ViewLike], result_name = "subview")]
pub struct SubViewOp {
    source: Operand<AnyMemRef>,
    result: OpResult<AnyMemRef>,
}

impl ViewLike for SubViewOp {}

impl OffsetSizeAndStride for SubViewOp {}

impl SubViewOp {
    /// The type of `slice` of a `source`, without the dimensions that `dropped` marks. `None` if `source` is not
    /// strided.
    pub fn sliced_type(source: MemRefType, slice: &Slice, dropped: &[bool]) -> Option<MemRefType> {
        let (strides, start) = source.strides_and_offset()?;
        let scaled =
            |list: &[Mixed]| statics(list).into_iter().zip(&strides).map(|(a, &b)| mul(a, b)).collect::<Vec<_>>();
        let kept = |list: Vec<i64>| {
            let entries = list.into_iter().enumerate().filter(|&(dim, _)| dropped.get(dim) != Some(&true));
            entries.map(|(_, entry)| entry).collect::<Vec<_>>()
        };
        let offset = scaled(&slice.offsets).into_iter().fold(start, add);
        Some(layout::strided(source, &kept(statics(&slice.sizes)), &kept(scaled(&slice.strides)), offset))
    }

    /// An op whose result has the [type that follows](Self::sliced_type). `None` if `source` is not strided.
    pub fn build_slice(ir: &Ir, source: Value, slice: &Slice, dropped: &[bool]) -> Option<Typed<Self>> {
        let ty = Self::sliced_type(source.ty(ir).cast()?, slice, dropped)?;
        let ([offsets, sizes, strides], [starts, shape, steps]) = slice.split();
        Some(Self::build(source, &offsets, &sizes, &strides, starts, shape, steps).returning(ty))
    }

    /// For each dimension of the source, whether the result leaves it out. `None` if no choice of dimensions gives
    /// the result both its sizes and its strides.
    pub fn dropped_dims(self, ir: &Ir) -> Option<Vec<bool>> {
        let full = Self::sliced_type(self.source_type(ir), &Slice::of(ir, self), &[])?;
        let result = self.result_type(ir);
        let fits = |dropped: &Vec<bool>| {
            let kept = full.shape().iter().zip(dropped).filter(|(_, is_dropped)| !**is_dropped);
            kept.map(|(size, _)| size).eq(result.shape())
        };
        dropped_by_strides(full, result).filter(fits).or_else(|| dropped_by_position(full, result))
    }
}

/// Which dimensions of size 1 `reduced` lacks, if each of its own is the first one left with that size and stride.
fn dropped_by_position(full: MemRefType, reduced: MemRefType) -> Option<Vec<bool>> {
    let dims = |ty: MemRefType| Some(ty.shape().iter().copied().zip(ty.strides_and_offset()?.0));
    let mut kept = dims(reduced)?.peekable();
    let is_dropped = |dim| if kept.next_if_eq(&dim).is_some() { Some(false) } else { (dim.0 == 1).then_some(true) };
    dims(full)?.map(is_dropped).collect::<Option<_>>().filter(|_| kept.peek().is_none())
}

/// Which dimensions of size 1 `reduced` lacks, going by the strides that are gone, as MLIR's verifier does. Among equal
/// strides the answer need not fit the sizes.
fn dropped_by_strides(full: MemRefType, reduced: MemRefType) -> Option<Vec<bool>> {
    let surplus = full.rank().checked_sub(reduced.rank())?;
    let mut dropped: Vec<bool> = full.shape().iter().map(|&size| size == 1 && surplus > 0).collect();
    let is_settled = |dropped: &[bool]| dropped.iter().filter(|&&is_dropped| is_dropped).count() == surplus;
    if !is_settled(&dropped) {
        let strides = full.strides_and_offset()?.0;
        let kept = reduced.strides_and_offset()?.0;
        let mut missing = std::collections::HashMap::<i64, isize>::new();
        strides.iter().for_each(|&stride| *missing.entry(stride).or_default() += 1);
        kept.iter().for_each(|&stride| *missing.entry(stride).or_default() -= 1);
        for (is_dropped, stride) in dropped.iter_mut().zip(strides).filter(|(is_dropped, _)| **is_dropped) {
            let count = missing.get_mut(&stride).filter(|count| **count >= 0)?;
            *is_dropped = *count > 0;
            *count -= isize::from(*is_dropped);
        }
    }
    is_settled(&dropped).then_some(dropped)
}

/// Whether `result` has the strides and the offset of `slice` of a `source`, which is `full` with nothing dropped.
fn has_layout(source: MemRefType, slice: &Slice, full: MemRefType, result: MemRefType) -> bool {
    let expected = dropped_by_strides(full, result).and_then(|dropped| SubViewOp::sliced_type(source, slice, &dropped));
    expected.is_some_and(|expected| expected.strides_and_offset() == result.strides_and_offset())
        && significant_strides(full) == significant_strides(result)
}

/// The strides of the dimensions whose size is not 1. Dropping dimensions keeps these, in their order.
fn significant_strides(ty: MemRefType) -> Option<Vec<i64>> {
    let (strides, _) = ty.strides_and_offset()?;
    Some(strides.into_iter().zip(ty.shape()).filter(|&(_, &size)| size != 1).map(|(stride, _)| stride).collect())
}

impl Verify for SubViewOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        let slice = Slice::of(ir, self);
        ensure!(
            source.memory_space() == result.memory_space(), self, ir,
            plain "different memory spaces specified for base memref type '{source}' and subview memref type '{result}'"
        );
        let Some(full) = Self::sliced_type(source, &slice, &[]) else {
            return Err(self.plain_error(ir, format_args!("base type '{source}' is not strided")));
        };
        let mismatch =
            |what| format!("result type to be '{full}' or a rank-reduced version. (mismatch of result {what})");
        let expectation = match check_rank_reduced(full.shaped(), result.shaped()) {
            Err(SliceMismatch::Rank) => "result rank to be smaller or equal to the source rank".into(),
            Err(SliceMismatch::Sizes) => mismatch("sizes"),
            Err(SliceMismatch::Element) => format!("result element type to be '{}'", full.element()),
            Ok(()) if !has_layout(source, &slice, full, result) => mismatch("layout"),
            Ok(()) => return slice.check_bounds(source.shape()).map_err(|message| self.plain_error(ir, message)),
        };
        Err(self.plain_error(ir, format_args!("expected {expectation}, but got '{result}'")))
    }
}

impl Fold for SubViewOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let ty = self.result_type(ir);
        if self.source_type(ir) != ty {
            return None;
        }
        let takes_all_of = |inner: Self| {
            let slice = Slice::of(ir, self);
            slice.starts_at_origin(ir) && slice.has_unit_strides(ir) && slice.sizes == inner.mixed_sizes(ir)
        };
        (layout::is_fully_static(ty) || source.defined_by::<Self>(ir).is_some_and(takes_all_of)).then(|| source.into())
    }
}

impl Canonicalize for SubViewOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(absorb_constant_operands).add(slice_before_cast).add(drop_whole_subview);
    }
}

/// Replaces `op` with `slice` of `source`, without the same dimensions, and a cast back, if all that verifies.
fn refine(rewriter: &mut Rewriter, op: SubViewOp, source: Value, slice: &Slice) -> Option<()> {
    let whole = source.ty(rewriter).cast::<MemRefType>()?;
    let dropped = op.dropped_dims(rewriter)?;
    slice.check_bounds(whole.shape()).ok()?;
    let full = SubViewOp::sliced_type(whole, slice, &[])?;
    if !has_layout(whole, slice, full, SubViewOp::sliced_type(whole, slice, &dropped)?) {
        return None;
    }
    let new = SubViewOp::build_slice(rewriter, source, slice, &dropped)?;
    replace_with_cast(rewriter, *op, new)
}

fn absorb_constant_operands(op: SubViewOp, rewriter: &mut Rewriter) -> Option<()> {
    let mut slice = Slice::of(rewriter, op);
    if !slice.fold_constants(rewriter, |_| true) || slice.strides.contains(&0.into()) {
        return None;
    }
    refine(rewriter, op, op.source(rewriter), &slice)
}

/// Slices the source of a cast that only forgets, so that what was forgotten reaches the result.
fn slice_before_cast(op: SubViewOp, rewriter: &mut Rewriter) -> Option<()> {
    let (source, _) = more_static_source(rewriter, op.source(rewriter))?;
    if op.operands(rewriter).iter().any(|operand| operand.constant(rewriter).is_some()) {
        return None;
    }
    refine(rewriter, op, source, &Slice::of(rewriter, op))
}

fn drop_whole_subview(op: SubViewOp, rewriter: &mut Rewriter) -> Option<()> {
    let source = op.source(rewriter);
    let from = op.source_type(rewriter);
    let to = op.result_type(rewriter);
    if from.rank() != to.rank() || !Slice::of(rewriter, op).covers(rewriter, from.shape()) {
        return None;
    }
    if from == to { rewriter.replace(op, source) } else { rewriter.replace(op, CastOp::build(source)) }
}
