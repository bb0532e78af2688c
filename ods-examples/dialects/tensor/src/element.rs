//! Reading and updating one element.

use std::ops::Range;

use opdef::ensure;
use opdef::prelude::*;
use opdef::types::RankedTensorType;
use opdef_arith::IndexCastOp;

use crate::{CastOp, FromElementsOp, rules};

/// Returns one element. The indices must be within bounds, and the op is speculatable only if they are known to be.
///
/// ```mlir
/// func.func @diagonal(%matrix: tensor<8x8xf32>, %i: index) -> f32 {
///   %element = tensor.extract %matrix[%i, %i] : tensor<8x8xf32>
///   return %element : f32
/// }
/// ```
#[op(
    traits = [NoMemoryEffect, TypesMatchWith<tensor, result, rules::Extracted>],
    interfaces = [ConditionallySpeculatable],
    result_name = "extracted",
    format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)"
)]
pub struct ExtractOp {
    tensor: Operand<AnyRankedTensor>,
    indices: Variadic<Operand<Index>>,
    result: OpResult<AnyType>,
}

impl ExtractOp {
    /// Which element is read, counting in row-major order, if the indices are known to be within bounds.
    pub fn position(self, ir: &Ir) -> Option<u64> {
        let mut dims = self.indices(ir).iter().zip(self.tensor_type(ir).shape());
        dims.try_fold(0, |outer: u64, (index, &size)| {
            let index = index.constant_i64(ir).filter(|index| (0..size).contains(index))?;
            outer.checked_mul(size as u64)?.checked_add(index as u64)
        })
    }
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let rank = self.tensor_type(ir).rank();
        ensure!(self.indices(ir).len() == rank, self, ir, "incorrect number of indices for extract_element");
        Ok(())
    }
}

impl Fold for ExtractOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let tensor = self.tensor(ir);
        if let Some(constant) = tensor.constant_as::<ElementsAttr>(ir) {
            let splat = tensor.constant_as::<DenseElementsAttr>(ir).and_then(DenseElementsAttr::splat_value);
            let only = || self.position(ir).and_then(|position| constant.to_dense()?.get(position));
            return splat.or_else(only).map(Folded::from);
        }
        if let Some(list) = tensor.defined_by::<FromElementsOp>(ir) {
            return list.elements(ir).get(usize::try_from(self.position(ir)?).ok()?).map(|&element| element.into());
        }
        let insert = tensor.defined_by::<InsertOp>(ir)?;
        let is_same = |(a, b): (&Value, &Value)| a.constant_i64(ir).is_some_and(|a| b.constant_i64(ir) == Some(a));
        self.indices(ir).iter().zip(insert.indices(ir)).all(is_same).then(|| insert.scalar(ir).into())
    }
}

impl Canonicalize for ExtractOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(extract_before_cast).add(extract_before_index_cast);
    }
}

fn extract_before_cast(op: ExtractOp, rewriter: &mut Rewriter) -> Option<()> {
    let source = op.tensor(rewriter).defined_by::<CastOp>(rewriter)?.source(rewriter);
    source.ty(rewriter).cast::<RankedTensorType>()?;
    rewriter.replace(op, ExtractOp::build(source, op.indices(rewriter)))
}

/// Converts the one element that is read, and not all of them.
fn extract_before_index_cast(op: ExtractOp, rewriter: &mut Rewriter) -> Option<()> {
    let input = op.tensor(rewriter).defined_by::<IndexCastOp>(rewriter)?.input(rewriter);
    input.ty(rewriter).cast::<RankedTensorType>()?;
    let element = rewriter.create_value(ExtractOp::build(input, op.indices(rewriter)));
    rewriter.replace(op, IndexCastOp::build(element))
}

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
        let (scalar, dest) = (self.scalar(ir).constant(ir)?, self.dest(ir).constant_as::<DenseElementsAttr>(ir)?);
        (dest.splat_value()? == scalar).then(|| dest.into())
    }
}
