use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

type Logs = opdef::effects::MemWrite;

#[derive(OpTrait)]
#[op_trait(implies = [Pure, Commutative])]
struct Arithmetic;

#[op(traits = [Arithmetic, Logs])]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn main() {}
