use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp, PlusOp])]
struct Test;

#[op]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

#[op(name = "add")]
struct PlusOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
