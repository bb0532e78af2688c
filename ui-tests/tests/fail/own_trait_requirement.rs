use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

trait Weight {}

#[derive(OpTrait)]
#[op_trait(requires = [Weight])]
struct Weighed;

#[op(traits = [Weighed])]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
