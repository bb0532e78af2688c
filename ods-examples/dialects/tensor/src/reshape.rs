//! Giving a tensor a shape that is computed when the program runs.

use opdef::ensure;
use opdef::prelude::*;
use opdef_shaped::reshape::verify_shape_length;

use crate::{DimOp, FromElementsOp, fold_splat};

/// Returns the elements of `source`, in their row-major order, in the shape that another tensor holds.
///
/// ```mlir
/// func.func @as_matrix(%flat: tensor<?xf32>, %shape: tensor<2xi32>) -> tensor<?x?xf32> {
///   %matrix = tensor.reshape %flat(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
///   return %matrix : tensor<?x?xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable],
    result_name = "reshape",
    format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
)]
pub struct ReshapeOp {
    source: Operand<AnyTensor>,
    /// The size of each dimension. Its length is static if the result is ranked.
    shape: Operand<TensorRankOf<AnyTypeOf<AnySignlessInteger, Index>, 1>>,
    result: OpResult<AnyTensor>,
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.source_type(ir).shaped();
        let result = self.result_type(ir).shaped();
        let elements_match = source.element() == result.element();
        ensure!(elements_match, self, ir, "element types of source and destination tensor types should be the same");
        let counts_match = source.num_elements().zip(result.num_elements()).is_none_or(|(from, to)| from == to);
        ensure!(counts_match, self, ir, "source and destination tensor should have the same number of elements");
        verify_shape_length(ir, *self, "tensor", self.shape_type(ir).shape()[0], result)
    }
}

impl Fold for ReshapeOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let result = self.result_type(ir).shaped();
        if let Some(inner) = source.defined_by::<Self>(ir).filter(|&inner| inner != self) {
            let counts = inner.source_type(ir).shaped().num_elements().zip(result.num_elements());
            let bypass = Folded::in_place(move |ir| self.set_source(ir, inner.source(ir)));
            return counts.is_none_or(|(from, to)| from == to).then_some(bypass);
        }
        fold_splat(ir, source, self.result(ir)).or_else(|| self.keeps_shape(ir).then(|| source.into()))
    }
}

impl ReshapeOp {
    fn keeps_shape(self, ir: &Ir) -> bool {
        let ty = Some(self.source_type(ir)).filter(|&ty| ty == self.result_type(ir));
        let Some(shape) = ty.and_then(|ty| ty.shaped().ranked_shape()) else { return false };
        let is_own_size = |(dim, (size, &own)): (i64, (&Value, &i64))| match size.defined_by::<DimOp>(ir) {
            Some(query) => query.source(ir) == self.source(ir) && query.index(ir).constant_i64(ir) == Some(dim),
            None => size.constant_i64(ir) == Some(own),
        };
        let list = self.shape(ir).defined_by::<FromElementsOp>(ir);
        shape.len() <= 1 || list.is_some_and(|list| (0..).zip(list.elements(ir).iter().zip(shape)).all(is_own_size))
    }
}
