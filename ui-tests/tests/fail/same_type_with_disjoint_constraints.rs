use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ScaleOp])]
struct Test;

#[op(traits = [SameOperandsAndResultType])]
struct ScaleOp {
    lhs: Operand<I32>,
    rhs: Operand<F32>,
    result: OpResult<AnyType>,
}

fn main() {}
