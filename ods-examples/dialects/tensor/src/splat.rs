//! `tensor.splat`

use opdef::prelude::*;
use opdef_shaped::sizes::verify_dynamic_sizes;

use crate::rules;

/// Returns a tensor whose elements are all `input`.
///
/// ```mlir
/// func.func @fill(%value: f32, %rows: index) -> tensor<?x8xf32> {
///   %filled = tensor.splat %value[%rows] : tensor<?x8xf32>
///   return %filled : tensor<?x8xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect, TypesMatchWith<aggregate, input, rules::Repeated>],
    interfaces = [ConditionallySpeculatable],
    result_name = "splat",
    format = "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($aggregate)"
)]
pub struct SplatOp {
    input: Operand<AnyType>,
    /// One for each `?` in the result's shape.
    dynamic_sizes: Variadic<Operand<Index>>,
    aggregate: OpResult<AnyRankedTensor>,
}

impl Verify for SplatOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_dynamic_sizes(ir, *self, self.aggregate_type(ir).shaped(), self.dynamic_sizes(ir))
    }
}

impl Fold for SplatOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(DenseElementsAttr::splat(self.aggregate_type(ir).shaped(), self.input(ir).constant(ir)?)?.into())
    }
}
