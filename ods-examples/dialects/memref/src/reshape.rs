//! `memref.reshape`

use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_shaped::reshape;

use crate::ensure;

/// Shows a contiguous buffer in the shape that another buffer holds.
///
/// ```mlir
/// func.func @as_matrix(%flat: memref<?xf32>, %shape: memref<2xi32>) -> memref<?x?xf32> {
///   %matrix = memref.reshape %flat(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
///   return %matrix : memref<?x?xf32>
/// }
/// ```
#[op(
    traits = [MemRead<shape>],
    interfaces = [ViewLike],
    result_name = "reshape",
    format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
)]
pub struct ReshapeOp {
    source: Operand<AnyRankedOrUnrankedMemRef>,
    /// The size of each dimension. Its length is static if the result is ranked.
    shape: Operand<MemRefRankOf<AnyTypeOf<AnySignlessInteger, Index>, 1>>,
    result: OpResult<AnyRankedOrUnrankedMemRef>,
}

impl ViewLike for ReshapeOp {}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        ensure!(
            source.element() == result.element(),
            self,
            ir,
            "element types of source and destination memref types should be the same"
        );
        for (role, ty) in [("source", source), ("result", result)] {
            let is_plain = ty.cast().is_none_or(MemRefType::has_identity_layout);
            ensure!(is_plain, self, ir, "{role} memref type should have identity affine map");
        }
        reshape::verify_shape_length(ir, *self, "memref", self.shape_type(ir).shape()[0], result.shaped())
    }
}
