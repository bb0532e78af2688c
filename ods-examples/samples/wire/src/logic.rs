//! Ops without state.

use opdef::num::ApInt;
use opdef::prelude::*;

use crate::Bits;

/// An op that takes time to settle.
#[interface]
pub trait Delay {
    /// How many gates a signal passes.
    fn gates(&self, ir: &Ir) -> u32;
}

/// The op combines the bits of its operand in a balanced tree of gates.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [Pure], provides = [Delay for Tree])]
pub struct TreeOfGates;

impl Delay for Tree {
    fn gates(&self, ir: &Ir) -> u32 {
        let width = self.0.operand_types(ir).next().and_then(|ty| Bits::DEF.look_through(ty).int_width());
        width.unwrap_or(1).next_power_of_two().ilog2()
    }
}

/// The constant that `bits` are, if they have the type of the op's result. An alias has no constants.
fn folded(ir: &Ir, op: Op, bits: ApInt) -> Option<Folded> {
    let ty = op.result_types(ir).next().filter(|ty| ty.int_width() == Some(bits.width()))?;
    Some(Attribute::from(IntegerAttr::new(ty, bits)).into())
}

/// A fixed signal.
#[op(traits = [Pure, ConstantLike, AllTypesMatch<value, result>], format = "attr-dict $value")]
pub struct ConstantOp {
    value: Attr<IntegerAttr>,
    result: OpResult<AnySignlessInteger>,
}

impl Fold for ConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value_attr(ir).into())
    }
}

/// Puts two words side by side.
#[op(traits = [Pure], format = "$high `,` $low attr-dict `:` type($high) `,` type($low)")]
pub struct JoinOp {
    high: Operand<Bits>,
    low: Operand<Bits>,
    result: OpResult<AnySignlessInteger>,
}

impl InferResultTypes for JoinOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Vec<Type>> {
        Ok(vec![Type::integer(self.high_type(ir).width() + self.low_type(ir).width())])
    }
}

impl Fold for JoinOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        folded(ir, *self, self.high(ir).constant_int(ir)?.concat(self.low(ir).constant_int(ir)?))
    }
}

/// Takes some neighbouring bits of a word.
#[op(traits = [Pure], format = "$input `from` $low attr-dict `:` type($input) `to` type($result)")]
pub struct SliceOp {
    input: Operand<Bits>,
    /// The position of the lowest of them.
    low: Attr<UI32Attr>,
    result: OpResult<Bits>,
}

impl Verify for SliceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let width = self.input_type(ir).width();
        if self.low(ir).saturating_add(self.result_type(ir).width()) > width {
            return Err(self.error(ir, format_args!("reaches past the {width} bits of its input")));
        }
        Ok(())
    }
}

impl Fold for SliceOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        folded(ir, *self, self.input(ir).constant_int(ir)?.extract(self.low(ir), self.result_type(ir).width())?)
    }
}

/// Takes one bit of a word. One past its width is 0.
#[op(traits = [Pure], format = "$input `[` $position `]` attr-dict `:` type($input)")]
pub struct BitOp {
    input: Operand<Bits>,
    position: Attr<UI32Attr>,
    result: OpResult<I1>,
}

impl Fold for BitOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        folded(ir, *self, ApInt::from_bool(self.input(ir).constant_int(ir)?.bit(self.position(ir))))
    }
}

#[op_family(traits = [TreeOfGates], format = "$input attr-dict `:` type($input)")]
struct Count {
    input: Operand<Bits>,
    count: OpResult<I32>,
}

/// Counts the bits that are 1.
#[op(extends = Count)]
pub struct OnesOp;

impl Fold for OnesOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        folded(ir, *self, ApInt::from_u64(32, self.input(ir).constant_int(ir)?.count_ones().into()))
    }
}

/// Gives the position of the lowest bit that is 1, or else the width.
#[op(extends = Count)]
pub struct LowestOp;

impl Fold for LowestOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        folded(ir, *self, ApInt::from_u64(32, self.input(ir).constant_int(ir)?.trailing_zeros().into()))
    }
}
