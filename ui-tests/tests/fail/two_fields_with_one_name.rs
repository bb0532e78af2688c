use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op]
struct AddOp {
    lhs: Operand<I32>,
    lhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
