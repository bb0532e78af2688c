//! Asking a buffer for its rank, sizes, layout and address.

use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType};
use opdef_arith::IndexCastOp;
use opdef_shaped::sizes::{index_value, selected_dim};

use crate::cast::bypass_casts;
use crate::{AllocOp, AllocaOp, LoadOp, ReshapeOp, SubViewOp, ViewOp, layout};

/// Returns the number of dimensions.
///
/// ```mlir
/// func.func @rank(%buffer: memref<*xf32>) -> index {
///   %rank = memref.rank %buffer : memref<*xf32>
///   return %rank : index
/// }
/// ```
#[op(traits = [Pure], format = "$memref attr-dict `:` type($memref)")]
pub struct RankOp {
    memref: Operand<AnyRankedOrUnrankedMemRef>,
    result: OpResult<Index>,
}

impl Fold for RankOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Attribute::index(self.memref_type(ir).shaped().rank()? as i64).into())
    }
}

/// Returns the size of one dimension, which must exist. The op is speculatable only if it is known to.
///
/// ```mlir
/// func.func @columns(%matrix: memref<4x?xf32>) -> index {
///   %one = arith.constant 1 : index
///   %columns = memref.dim %matrix, %one : memref<4x?xf32>
///   return %columns : index
/// }
/// ```
#[op(
    traits = [NoMemoryEffect, MemRefsNormalizable],
    interfaces = [ConditionallySpeculatable, ShapedDim],
    result_name = "dim",
    format = "attr-dict $source `,` $index `:` type($source)"
)]
pub struct DimOp {
    source: Operand<AnyNon0RankedOrUnrankedMemRef>,
    index: Operand<Index>,
    result: OpResult<Index>,
}

impl ShapedDim for DimOp {}

impl ConditionallySpeculatable for DimOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        Speculatability::Speculatable.only_if(selected_dim(ir, self.source(ir), self.index(ir)).is_some())
    }
}

impl Fold for DimOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let (source, shape) = (self.source(ir), self.source_type(ir).shaped().shape());
        let dim = selected_dim(ir, source, self.index(ir))?;
        if shape[dim] != DYNAMIC {
            return Some(Attribute::index(shape[dim]).into());
        }
        match dynamic_sizes(ir, source).and_then(|sizes| Mixed::join(shape, sizes).nth(dim)) {
            Some(Mixed::Dynamic(size)) => Some(size.into()),
            _ => bypass_casts(ir, *self, |_| true),
        }
    }
}

/// The operands that gave `buffer` its dynamic sizes.
fn dynamic_sizes(ir: &Ir, buffer: Value) -> Option<&[Value]> {
    let op = buffer.defining_op(ir)?;
    (op.cast::<AllocOp>(ir).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| op.cast::<AllocaOp>(ir).map(|op| op.dynamic_sizes(ir)))
        .or_else(|| op.cast::<ViewOp>(ir).map(|op| op.sizes(ir)))
        .or_else(|| op.cast::<SubViewOp>(ir).map(|op| op.sizes(ir)))
}

impl Canonicalize for DimOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(load_size_of_reshape);
    }
}

/// Reads a size from the shape that a reshape was given, right after the reshape, before anything can change it.
fn load_size_of_reshape(op: DimOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let (reshape, index) = (op.source(ir).defined_by::<ReshapeOp>(ir)?, op.index(ir));
    let is_available = if index.block(ir) == reshape.block(ir) {
        index.defining_op(ir).is_none_or(|definition| definition.is_before(ir, *reshape))
    } else {
        let (outer, inner) = (index.region(ir)?, reshape.parent_region(ir)?);
        op.block(ir) == reshape.block(ir) || outer != inner && outer.contains(ir, inner)
    };
    // The load must not run out of bounds on a path that never asks for this size.
    let is_in_bounds = index.constant_i64(ir).is_some_and(|dim| (0..reshape.shape_type(ir).shape()[0]).contains(&dim));
    if !is_available || !(is_in_bounds || always_follows(ir, *reshape, *op)) {
        return None;
    }
    rewriter.set_point(InsertPoint::After(*reshape));
    let mut size = rewriter.create_value(LoadOp::build(reshape.shape(rewriter), [index]));
    if !size.ty(rewriter).is_index() {
        size = rewriter.create_value(IndexCastOp::build(size).returning(Type::INDEX));
    }
    rewriter.replace(op, size)
}

/// Whether `later` is known to run whenever `earlier` has: nothing between them can branch, loop or end the program.
fn always_follows(ir: &Ir, earlier: Op, later: Op) -> bool {
    /// How far to look, so that the cost stays linear in a long block.
    const REACH: usize = 64;

    let only_touches_buffers = |effects: Vec<Effect>| effects.iter().all(|effect| effect.value().is_some());
    let falls_through = |op: Op| op.regions(ir).is_empty() && op.effects(ir).is_some_and(only_touches_buffers);
    let mut following = std::iter::successors(earlier.next(ir), |op| op.next(ir)).take(REACH);
    following.find(|&op| op == later || !falls_through(op)) == Some(later)
}

/// Returns the address of the allocation that a buffer lies in, without the buffer's offset.
///
/// ```mlir
/// func.func @address(%buffer: memref<8xf32>) -> index {
///   %address = memref.extract_aligned_pointer_as_index %buffer : memref<8xf32> -> index
///   return %address : index
/// }
/// ```
#[op(traits = [Pure], result_name = "intptr", format = "$source `:` type($source) `->` type(results) attr-dict")]
pub struct ExtractAlignedPointerAsIndexOp {
    source: Operand<AnyRankedOrUnrankedMemRef>,
    aligned_pointer: OpResult<Index>,
}

/// A strided memref of rank 0.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "strided memref of any type values of rank 0", check = |ty: MemRefType| ty.rank() == 0)]
pub struct BaseBuffer(AnyStridedMemRef);

/// Takes a buffer apart into what a [`ReinterpretCastOp`](crate::ReinterpretCastOp) would put together again.
///
/// ```mlir
/// func.func @row_length(%matrix: memref<?x?xf32>) -> index {
///   %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %matrix
///       : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
///   return %strides#0 : index
/// }
/// ```
#[op(
    traits = [Pure, SameVariadicResultSize],
    interfaces = [ViewLike],
    format = "$source `:` type($source) `->` type(results) attr-dict"
)]
pub struct ExtractStridedMetadataOp {
    source: Operand<AnyStridedMemRef>,
    /// The start of the allocation.
    base_buffer: OpResult<BaseBuffer>,
    offset: OpResult<Index>,
    sizes: Variadic<OpResult<Index>>,
    strides: Variadic<OpResult<Index>>,
}

impl ViewLike for ExtractStridedMetadataOp {}

impl InferResultTypes for ExtractStridedMetadataOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Vec<Type>> {
        let source = self.source_type(ir);
        let indices = std::iter::repeat_n(Type::INDEX, 1 + 2 * source.rank());
        Ok([layout::with_layout(source, &[], None).into()].into_iter().chain(indices).collect())
    }
}

impl AsmNames for ExtractStridedMetadataOp {
    fn name_results(self, ir: &Ir, names: &mut Namer) {
        names.value(self.base_buffer(ir), "base_buffer").value(self.offset(ir), "offset");
        if let ([size, ..], [stride, ..]) = (self.sizes(ir), self.strides(ir)) {
            names.value(*size, "sizes").value(*stride, "strides");
        }
    }
}

/// The offset, the sizes and the strides of `ty` where they are static, and otherwise the entries of `given`.
pub(crate) fn prefer_static(ty: MemRefType, given: impl Iterator<Item = Mixed>) -> Option<Vec<Mixed>> {
    let (strides, offset) = ty.strides_and_offset()?;
    let statics = [offset].into_iter().chain(ty.shape().iter().copied()).chain(strides);
    Some(statics.zip(given).map(|(entry, given)| if entry == DYNAMIC { given } else { entry.into() }).collect())
}

impl ExtractStridedMetadataOp {
    /// The offset, the sizes and the strides, as constants where the type of the source has them.
    pub(crate) fn metadata(self, ir: &Ir) -> Option<Vec<Mixed>> {
        prefer_static(self.source_type(ir), self.results(ir).iter().skip(1).copied().map(Mixed::Dynamic))
    }
}

impl Fold for ExtractStridedMetadataOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // What a cast makes static goes to the users first.
        bypass_casts(ir, *self, |cast| {
            let is_strided = cast.source(ir).ty(ir).cast().and_then(MemRefType::strides_and_offset).is_some();
            is_strided && used_constants(ir, self).is_empty()
        })
    }
}

impl Canonicalize for ExtractStridedMetadataOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(forward_static_metadata);
    }
}

/// The results that have uses though the type of the source gives their value.
fn used_constants(ir: &Ir, op: ExtractStridedMetadataOp) -> Vec<(Value, Mixed)> {
    let entries = op.results(ir).iter().skip(1).copied().zip(op.metadata(ir).unwrap_or_default());
    entries.filter(|(result, entry)| matches!(entry, Mixed::Static(_)) && !result.is_unused(ir)).collect()
}

fn forward_static_metadata(op: ExtractStridedMetadataOp, rewriter: &mut Rewriter) -> Option<()> {
    let constants = used_constants(rewriter, op);
    constants.first()?;
    for (result, constant) in constants {
        let constant = index_value(rewriter, constant);
        rewriter.replace_all_uses(result, constant);
    }
    Some(())
}
