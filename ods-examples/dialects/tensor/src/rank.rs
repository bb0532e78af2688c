//! `tensor.rank`

use opdef::prelude::*;
use opdef_shaped::dim::fold_rank;

/// Returns the number of dimensions.
///
/// ```mlir
/// func.func @rank(%any: tensor<*xf32>) -> index {
///   %rank = tensor.rank %any : tensor<*xf32>
///   return %rank : index
/// }
/// ```
#[op(traits = [Pure], result_name = "rank", format = "$tensor attr-dict `:` type($tensor)")]
pub struct RankOp {
    tensor: Operand<AnyTensor>,
    result: OpResult<Index>,
}

impl Fold for RankOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold_rank(self.tensor_type(ir).shaped())
    }
}
