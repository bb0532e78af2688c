//! Folders, patterns, drivers and conversions, on a small dialect.

mod conversion;
mod folding;
mod greedy;
mod patterns;

use opdef::prelude::*;
use opdef::rewrite::{Greedy, Outcome};

#[derive(Dialect)]
#[dialect(
    name = "r",
    ops = [NumberOp, InputOp, AddOp, SubOp, NegOp, AbsOp, PairOp, PackOp, WrapOp, SinkOp, LoopOp, FaultyOp],
    interfaces = [MaterializeConstant],
)]
struct Rewriting;

impl MaterializeConstant for Rewriting {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, _: Type) -> Option<Op> {
        Some(*builder.create(NumberOp::build(value.as_i64()?)))
    }
}

#[op(traits = [Pure, ConstantLike], format = "$value attr-dict")]
struct NumberOp {
    value: Attr<I64Attr>,
    result: OpResult<I64>,
}

impl Fold for NumberOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Attribute::integer(Type::I64, self.value(ir)).into())
    }
}

#[op(format = "attr-dict")]
struct InputOp {
    result: OpResult<I64>,
}

#[op(traits = [Pure, Commutative], format = "$lhs `,` $rhs attr-dict")]
struct AddOp {
    lhs: Operand<I64>,
    rhs: Operand<I64>,
    result: OpResult<I64>,
}

impl Fold for AddOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        match self.rhs(ir).constant_i64(ir)? {
            0 => Some(self.lhs(ir).into()),
            rhs => Some(Attribute::integer(Type::I64, self.lhs(ir).constant_i64(ir)? + rhs).into()),
        }
    }
}

#[op(traits = [Pure], format = "$lhs `,` $rhs attr-dict")]
struct SubOp {
    lhs: Operand<I64>,
    rhs: Operand<I64>,
    result: OpResult<I64>,
}

#[op(traits = [Pure, Involution, SameOperandsAndResultType], format = "$input attr-dict")]
struct NegOp {
    input: Operand<I64>,
    result: OpResult<I64>,
}

#[op(traits = [Pure, Idempotent, SameOperandsAndResultType], format = "$input attr-dict")]
struct AbsOp {
    input: Operand<I64>,
    result: OpResult<I64>,
}

/// Folds to 1 and its attribute, which the dialect may have no constant for.
#[op(traits = [Pure], format = "$second attr-dict")]
struct PairOp {
    second: Attr<AnyAttr>,
    low: OpResult<I64>,
    high: OpResult<I64>,
}

impl Fold for PairOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::each([Attribute::integer(Type::I64, 1), self.second(ir)]))
    }
}

#[op(traits = [Pure, AttrSizedOperandSegments], format = "`(` $items `)` (`or` $fallback^)? attr-dict")]
struct PackOp {
    items: Variadic<Operand<I64>>,
    fallback: Option<Operand<I64>>,
    result: OpResult<I64>,
}

#[op(traits = [Pure], format = "$input attr-dict `:` type($input) `to` type($result)")]
struct WrapOp {
    input: Operand<AnyType>,
    result: OpResult<AnyType>,
}

#[op(format = "$values attr-dict `:` type($values)")]
struct SinkOp {
    values: Variadic<Operand<AnyType>>,
}

#[op(traits = [RecursiveMemoryEffects, SingleBlock, NoTerminator], format = "attr-dict-with-keyword $body")]
struct LoopOp {
    body: Region,
}

/// Folds to a value of the wrong type.
#[op(traits = [Pure], format = "$input attr-dict")]
struct FaultyOp {
    input: Operand<I64>,
    result: OpResult<F32>,
}

impl Fold for FaultyOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.input(ir).into())
    }
}

fn parse(source: &str) -> (Ir, Op) {
    let mut context = Context::new();
    context.register(Rewriting).allow_unregistered_dialects(true);
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "test.mlir").unwrap();
    module.verify(&ir).unwrap();
    (ir, module)
}

#[track_caller]
fn assert_ir(ir: &Ir, module: Op, expected: &str) {
    module.verify(ir).unwrap();
    let (other, other_module) = parse(expected);
    assert_eq!(module.display(ir).to_string(), other_module.display(&other).to_string());
}

/// Runs the greedy driver on `source`, and compares the result with `expected`.
#[track_caller]
fn check(patterns: &Patterns, source: &str, expected: &str) -> Outcome {
    let (mut ir, module) = parse(source);
    let outcome = Greedy::new(patterns).top_down(true).run(&mut ir, module).unwrap();
    assert_ir(&ir, module, expected);
    outcome
}

fn only<Kind>(pattern: impl opdef::rewrite::IntoPattern<Kind>) -> Patterns {
    let mut patterns = Patterns::new();
    patterns.add(pattern);
    patterns
}
