//! `memref.copy`

use opdef::prelude::*;

use crate::cast::{bypass_casts, can_be_equal, more_static_source};

/// Copies every element to another buffer of the same shape. The layouts may differ.
///
/// ```mlir
/// func.func @gather(%column: memref<4xi8, strided<[16]>>, %packed: memref<4xi8>) {
///   memref.copy %column, %packed : memref<4xi8, strided<[16]>> to memref<4xi8>
///   return
/// }
/// ```
#[op(
    traits = [
        MemReadAt<source, 0, FullEffect>, MemWriteAt<target, 0, FullEffect>, SameOperandsElementType, SameOperandsShape,
    ],
    format = "$source `,` $target attr-dict `:` type($source) `to` type($target)"
)]
pub struct CopyOp {
    source: Operand<AnyRankedOrUnrankedMemRef>,
    target: Operand<AnyRankedOrUnrankedMemRef>,
}

impl Fold for CopyOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // The casts may hide that the shapes differ, which is an error only if the copy runs.
        let source = more_static_source(ir, self.source(ir)).map(|(_, ty)| ty).or(self.source_type(ir).cast());
        let target = more_static_source(ir, self.target(ir)).map(|(_, ty)| ty).or(self.target_type(ir).cast());
        if source.zip(target).is_some_and(|(source, target)| !can_be_equal(source.shape(), target.shape())) {
            return None;
        }
        bypass_casts(ir, *self, |cast| cast.only_forgets(ir))
    }
}

impl Canonicalize for CopyOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(erase_idle_copy);
    }
}

fn erase_idle_copy(op: CopyOp, rewriter: &mut Rewriter) -> Option<()> {
    let is_empty =
        [op.source_type(rewriter), op.target_type(rewriter)].iter().any(|ty| ty.shaped().shape().contains(&0));
    if is_empty || op.source(rewriter) == op.target(rewriter) { rewriter.erase(op) } else { None }
}
