//! `memref.assume_alignment`

use opdef::prelude::*;

use crate::ensure;

/// Returns its buffer, with the promise that `alignment` divides the address. If not, the result is poison.
///
/// ```mlir
/// func.func @aligned(%buffer: memref<64xf32>) -> memref<64xf32> {
///   %same = memref.assume_alignment %buffer, 32 : memref<64xf32>
///   return %same : memref<64xf32>
/// }
/// ```
#[op(
    traits = [Pure, SameOperandsAndResultType],
    interfaces = [ViewLike],
    result_name = "assume_align",
    format = "$memref `,` $alignment attr-dict `:` type($memref)"
)]
pub struct AssumeAlignmentOp {
    memref: Operand<AnyMemRef>,
    /// In bytes. A power of two.
    alignment: Attr<ConfinedAttr<I32Attr, IntPositive>>,
    result: OpResult<AnyMemRef>,
}

impl ViewLike for AssumeAlignmentOp {}

impl Verify for AssumeAlignmentOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(self.alignment(ir).count_ones() == 1, self, ir, "alignment must be power of 2");
        Ok(())
    }
}

impl Fold for AssumeAlignmentOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let inner = self.memref(ir).defined_by::<Self>(ir)?;
        let is_repeat = inner.alignment(ir) == self.alignment(ir) && inner.result_type(ir) == self.result_type(ir);
        is_repeat.then(|| inner.result(ir).into())
    }
}
