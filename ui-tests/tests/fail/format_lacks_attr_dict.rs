use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op(format = "$lhs `,` $rhs")]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
