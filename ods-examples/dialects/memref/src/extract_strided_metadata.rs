//! `memref.extract_strided_metadata`

use opdef::prelude::*;
use opdef::rewrite::FoldResult;
use opdef::types::{DYNAMIC, MemRefType};
use opdef_shaped::sizes::index_value;

use crate::cast::bypass_casts;
use crate::layout;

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
        // What a cast makes static goes to the users first. The op stays, so a pattern does that, but analyses ask here.
        if !used_constants(ir, self).is_empty() {
            let entries = self.metadata(ir)?.into_iter().map(|entry| match entry {
                Mixed::Static(constant) => FoldResult::from(Attribute::index(constant)),
                Mixed::Dynamic(result) => result.into(),
            });
            return Some(Folded::each([self.base_buffer(ir).into()].into_iter().chain(entries)));
        }
        bypass_casts(ir, *self, |cast| cast.source(ir).ty(ir).cast().and_then(MemRefType::strides_and_offset).is_some())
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
    if constants.is_empty() {
        return None;
    }
    for (result, constant) in constants {
        let constant = index_value(rewriter, constant);
        rewriter.replace_all_uses(result, constant);
    }
    Some(())
}
