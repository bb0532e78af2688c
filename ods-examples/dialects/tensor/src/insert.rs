//! `tensor.insert`

use std::ops::Range;

use opdef::ensure;
use opdef::prelude::*;

use crate::rules;

/// The rule that the result of a `tensor.insert` has the type of its destination.
#[derive(Debug)]
pub struct SameAsDest;

impl TypeTransform for SameAsDest {
    const SUMMARY: &'static str = "result type matches type of dest";

    fn apply(ty: Type) -> Option<Type> {
        Some(ty)
    }
}

/// Returns a copy of `dest` with one element replaced. The indices must be within bounds.
///
/// ```mlir
/// func.func @set(%vector: tensor<8xf32>, %i: index, %value: f32) -> tensor<8xf32> {
///   %updated = tensor.insert %value into %vector[%i] : tensor<8xf32>
///   return %updated : tensor<8xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect, TypesMatchWith<dest, result, SameAsDest>, TypesMatchWith<dest, scalar, rules::Inserted>],
    interfaces = [ConditionallySpeculatable, DestinationStyle],
    result_name = "inserted",
    format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"
)]
pub struct InsertOp {
    scalar: Operand<AnyType>,
    dest: Operand<AnyRankedTensor>,
    indices: Variadic<Operand<Index>>,
    result: OpResult<AnyRankedTensor>,
}

impl DestinationStyle for InsertOp {
    fn destination_range(&self, _: &Ir) -> Range<usize> {
        1..2
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(self.indices(ir).len() == self.dest_type(ir).rank(), self, ir, "incorrect number of indices");
        Ok(())
    }
}

impl Fold for InsertOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let scalar = self.scalar(ir).constant(ir)?;
        let dest = self.dest(ir).constant_as::<DenseElementsAttr>(ir)?;
        (dest.splat_value()? == scalar).then(|| dest.into())
    }
}
