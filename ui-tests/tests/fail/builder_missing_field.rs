use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn double(builder: &mut Builder, x: Value) {
    builder.create(AddOp::build(x));
}

fn main() {}
