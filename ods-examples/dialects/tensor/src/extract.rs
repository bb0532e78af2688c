//! `tensor.extract`

use opdef::ensure;
use opdef::prelude::*;
use opdef::types::RankedTensorType;
use opdef_arith::IndexCastOp;

use crate::{CastOp, FromElementsOp, InsertOp, rules};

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
