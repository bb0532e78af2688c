//! `memref.distinct_objects`

use opdef::prelude::*;

use crate::ensure;

/// Returns its buffers, with the promise that no access through one result touches what another shows.
///
/// ```mlir
/// func.func @separate(%a: memref<?xf32>, %b: memref<?xi8>) {
///   %x, %y = memref.distinct_objects %a, %b : memref<?xf32>, memref<?xi8>
///   return
/// }
/// ```
#[op(traits = [Pure], format = "$buffers attr-dict `:` type($buffers)")]
pub struct DistinctObjectsOp {
    buffers: Variadic<Operand<AnyMemRef>>,
    results: Variadic<OpResult<AnyMemRef>>,
}

impl InferResultTypes for DistinctObjectsOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Vec<Type>> {
        Ok(self.operand_types(ir).collect())
    }
}

impl Verify for DistinctObjectsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(
            self.operand_types(ir).eq(self.result_types(ir)),
            self,
            ir,
            "operand types and result types must match"
        );
        ensure!(!self.buffers(ir).is_empty(), self, ir, "expected at least one operand");
        Ok(())
    }
}
