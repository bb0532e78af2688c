//! The types and ops of Slate.

use opdef::ensure;
use opdef::prelude::*;
use opdef_affine::Affine;
use opdef_arith::Arith;
use opdef_func::Func;

use crate::shapes::InferShape;

/// Computations on matrices of `f64`.
#[derive(Dialect)]
#[dialect(
    name = "slate",
    types = [MatrixType, UnsizedType],
    ops = [AddOp, LiteralOp, ProductOp, RepeatOp, RowOp, ShowOp, TransposeOp, YieldOp],
    interfaces = [Inliner, MaterializeConstant],
    depends = [Affine, Arith, Func],
)]
pub(crate) struct Slate;

impl Inliner for Slate {}

/// A matrix of a known shape.
#[derive(Clone, Copy, PartialEq, Type)]
#[type_def(format = "`<` $rows `,` $columns `>`")]
pub(crate) struct MatrixType {
    #[param(meets = [IntPositive])]
    pub(crate) rows: i64,
    #[param(meets = [IntPositive])]
    pub(crate) columns: i64,
}

/// A matrix whose shape is yet to be inferred.
#[derive(Type)]
pub(crate) struct UnsizedType;

type AnyMatrix = AnyTypeOf<MatrixType, UnsizedType>;

/// An op that computes a matrix from its operands.
#[op_family(interfaces = [InferShape], format = "operands attr-dict `:` functional-type(operands, results)")]
struct Computation {
    result: OpResult<AnyMatrix>,
}

/// Swaps rows and columns.
#[op(extends = Computation, traits = [Pure])]
pub(crate) struct TransposeOp {
    input: Operand<AnyMatrix>,
}

/// Adds two matrices of one shape.
#[op(extends = Computation, traits = [Pure, Commutative])]
pub(crate) struct AddOp {
    lhs: Operand<AnyMatrix>,
    rhs: Operand<AnyMatrix>,
}

/// Gives the matrix product.
#[op(extends = Computation, traits = [Pure])]
pub(crate) struct ProductOp {
    lhs: Operand<AnyMatrix>,
    rhs: Operand<AnyMatrix>,
}

#[derive(AttrConstraint)]
#[constraint(summary = "matrix of f64", check = |it| it.ty().rank() == Some(2) && !it.is_empty())]
pub(crate) struct Elements(F64ElementsAttr);

/// Gives a constant matrix.
#[op(traits = [Pure, ConstantLike], interfaces = [InferShape], format = "$value attr-dict `->` type($result)")]
pub(crate) struct LiteralOp {
    value: Attr<Elements>,
    result: OpResult<AnyMatrix>,
}

/// Prints a matrix. It declares no effects, so passes assume the worst and leave it in place.
#[op(format = "$input attr-dict `:` type($input)")]
pub(crate) struct ShowOp {
    input: Operand<AnyMatrix>,
}

/// Gives one row, counted from 0. The program stops if there is no such row.
#[op(extends = Computation, traits = [NoMemoryEffect], interfaces = [ConditionallySpeculatable])]
pub(crate) struct RowOp {
    input: Operand<AnyMatrix>,
    index: Operand<Index>,
}

impl ConditionallySpeculatable for RowOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        let rows = self.input_type(ir).cast::<MatrixType>().map_or(0, |matrix| matrix.rows);
        let exists = self.index(ir).constant_i64(ir).is_some_and(|index| (0..rows).contains(&index));
        Speculatability::Speculatable.only_if(exists)
    }
}

/// Runs its body `count` times. The body takes a counter and a matrix, and yields the next matrix.
#[op(
    traits = [RecursivelyPure, AllTypesMatch<initial, result>, SingleBlockImplicitTerminator<YieldOp>],
    interfaces = [InferShape, LoopLike],
    format = "$count `from` $initial $body attr-dict `:` type($result)"
)]
pub(crate) struct RepeatOp {
    count: Attr<I64Attr>,
    initial: Operand<AnyMatrix>,
    result: OpResult<AnyMatrix>,
    body: Region<SizedRegion<1>>,
}

impl LoopLike for RepeatOp {}

impl Verify for RepeatOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let fits = ir.types_of(self.body(ir).arguments(ir)).eq([Type::INDEX, self.result_type(ir)]);
        ensure!(fits, self, ir, "needs a body that takes an index and a {}", self.result_type(ir));
        Ok(())
    }
}

/// Ends one round of a `slate.repeat`.
#[op(traits = [Pure, Terminator, HasParent<RepeatOp>], format = "$value attr-dict `:` type($value)")]
pub(crate) struct YieldOp {
    value: Operand<AnyMatrix>,
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(repeat) = self.enclosing::<RepeatOp>(ir) else { return Ok(()) };
        let (before, after) = (repeat.result_type(ir), self.value_type(ir));
        ensure!(before == after, self, ir, plain "the loop starts with a {before}, but goes on with a {after}");
        Ok(())
    }
}
