//! Making and cutting vectors, of which the length need not be constant.

use opdef::prelude::*;
use opdef::types::VectorType;

use super::Function;
use crate::constraints::{IntVector, LlvmType, Vector};
use crate::layout::bit_size;

/// The factor in the length of every scalable vector.
#[op(name = "intr.vscale")]
pub struct VScaleOp {
    res: OpResult<LlvmType>,
}

/// The vector 0, 1, 2 and so on.
#[op(name = "intr.stepvector", traits = [Pure], format = "attr-dict `:` type($res)")]
pub struct StepVectorOp {
    res: OpResult<IntVector>,
}

/// A copy of `dstvec`, with `srcvec` in place of its elements from `pos` on.
#[op(
    name = "intr.vector.insert",
    traits = [Pure, AllTypesMatch<dstvec, res>],
    format = "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)"
)]
pub struct VectorInsertOp {
    dstvec: Operand<Vector>,
    srcvec: Operand<Vector>,
    pos: Attr<I64Attr>,
    res: OpResult<Vector>,
}

/// The elements of a vector from `pos` on.
#[op(
    name = "intr.vector.extract",
    traits = [Pure],
    format = "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)"
)]
pub struct VectorExtractOp {
    srcvec: Operand<Vector>,
    pos: Attr<I64Attr>,
    res: OpResult<Vector>,
}

impl Verify for VectorInsertOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_part(ir, *self, self.srcvec_type(ir), self.dstvec_type(ir), "inserting scalable into")
    }
}

impl Verify for VectorExtractOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_part(ir, *self, self.res_type(ir), self.srcvec_type(ir), "extracting scalable from")
    }
}

fn verify_part(ir: &Ir, op: Op, part: VectorType, whole: VectorType, action: &str) -> Result<()> {
    let is_small =
        |ty: VectorType| bit_size(VectorType::new(ty.shape(), ty.element()).into()).is_some_and(|bits| bits <= 1 << 17);
    if !is_small(part) || !is_small(whole) {
        return Err(op.error(ir, "failed to verify that vectors are not bigger than 2^17 bits."));
    }
    if part.is_scalable() && !whole.is_scalable() {
        return Err(op.error(ir, format_args!("failed to verify that it is not {action} fixed-length vectors.")));
    }
    Ok(())
}

/// Takes elements from two vectors by turns.
#[op(name = "intr.vector.interleave2", extends = Function, traits = [AllTypesMatch<vec1, vec2>])]
pub struct VectorInterleave2Op {
    vec1: Operand<Vector>,
    vec2: Operand<Vector>,
}

impl Verify for VectorInterleave2Op {
    fn verify(self, ir: &Ir) -> Result<()> {
        let half = self.vec1_type(ir);
        let doubled: Vec<_> = half.shape().iter().map(|len| len.saturating_mul(2)).collect();
        if self.res_type(ir) != VectorType::with_scalable_dims(&doubled, &[half.is_scalable()], half.element()).into() {
            return Err(self.error(ir, "failed to verify that result has twice as many elements as 'vec1'"));
        }
        Ok(())
    }
}

/// A struct of the elements at even positions, and of those at odd ones.
#[op(name = "intr.vector.deinterleave2", extends = Function)]
pub struct VectorDeinterleave2Op {
    vec: Operand<Vector>,
}
