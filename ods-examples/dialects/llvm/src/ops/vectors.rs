//! Reading, replacing and rearranging the elements of vectors.

use opdef::prelude::*;
use opdef::types::VectorType;

use crate::constraints::{LlvmType, Primitive, Vector};
use crate::types::is_vector;

/// An element of a vector. Past the end, the result is poison.
#[op(
    name = "extractelement",
    traits = [Pure, TypesMatchWith<vector, res, ResultElement>],
    format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
)]
pub struct ExtractElementOp {
    vector: Operand<Vector>,
    position: Operand<AnySignlessInteger>,
    res: OpResult<LlvmType>,
}

/// A copy of a vector with one element replaced. Past the end, the result is poison.
#[op(
    name = "insertelement",
    traits = [Pure, TypesMatchWith<vector, value, ArgumentElement>, AllTypesMatch<res, vector>],
    format = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
)]
pub struct InsertElementOp {
    vector: Operand<Vector>,
    value: Operand<Primitive>,
    position: Operand<AnySignlessInteger>,
    res: OpResult<Vector>,
}

type_transforms! {
    ResultElement: "result type matches vector element type" = |ty| Some(ty.element_type_or_self());
    ArgumentElement: "argument type matches vector element type" = |ty| Some(ty.element_type_or_self());
}

/// Picks elements from two vectors, which are numbered as if they were joined.
///
/// ```mlir
/// %v = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<2xi8>
/// %w = llvm.shufflevector %v, %v [1, 0, 3] : vector<2xi8> // 2, 1, 2
/// ```
#[op(
    name = "shufflevector",
    traits = [Pure, AllTypesMatch<v1, v2>],
    format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<Shuffled>(ref(type($v1)), type($res), ref($mask))"
)]
pub struct ShuffleVectorOp {
    v1: Operand<Vector>,
    v2: Operand<Vector>,
    /// The number of each element of the result, or -1 for poison.
    mask: Attr<DenseI32ArrayAttr>,
    res: OpResult<Vector>,
}

/// Spells nothing: the result has an element for each entry of the mask.
struct Shuffled;

impl DirectiveWithRefs for Shuffled {
    type Refs = (Type, DenseI32ArrayAttr);
    type Params = Type;

    fn parse(p: &mut OpParser<'_>, (input, mask): Self::Refs) -> Result<Type> {
        let Some(input) = input.cast::<VectorType>().filter(|_| is_vector(input)) else {
            return Err(p.error("expected an LLVM compatible vector type"));
        };
        match i64::try_from(mask.values().len()) {
            Ok(len @ 1..) => Ok(VectorType::with_scalable_dims(&[len], &[input.is_scalable()], input.element()).into()),
            _ => Err(p.error("expected a mask with at least one element")),
        }
    }

    fn print(_: &mut OpPrinter<'_>, _: Printed<'_, Self::Refs>, _: Type) {}
}

impl Verify for ShuffleVectorOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.mask(ir).is_empty() {
            return Err(self.error(ir, "expected a mask with at least one element"));
        }
        if self.v1_type(ir).is_scalable() && self.mask(ir).iter().any(|&index| index != 0) {
            return Err(self.error(ir, "expected a splat operation for scalable vectors"));
        }
        Ok(())
    }
}

impl Fold for ShuffleVectorOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let ty = self.v1_type(ir);
        if ty.is_scalable() || ty.shape() != [1] || ty != self.res_type(ir) {
            return None;
        }
        match self.mask(ir) {
            [0] => Some(self.v1(ir).into()),
            [1] => Some(self.v2(ir).into()),
            _ => None,
        }
    }
}
