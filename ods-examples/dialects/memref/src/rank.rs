//! `memref.rank`

use opdef::prelude::*;
use opdef_shaped::dim::fold_rank;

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
        fold_rank(self.memref_type(ir).shaped())
    }
}
