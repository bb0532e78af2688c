use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [SubOp])]
struct Test;

#[derive(OpTrait)]
#[op_trait(conflicts = [Commutative])]
struct Ordered;

#[op(traits = [Commutative, Ordered])]
struct SubOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
