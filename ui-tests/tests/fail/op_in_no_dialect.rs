use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t")]
struct Test;

#[op]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
