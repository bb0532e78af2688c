use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [NegOp])]
struct Test;

#[op(traits = [Commutative])]
struct NegOp {
    lhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
