use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ShiftOp])]
struct Test;

#[op]
struct ShiftOp {
    lhs: Operand<I32>,
    amount: Attr<I32Attr>,
    sum: OpResult<I32>,
}

fn shift(builder: &mut Builder, x: Value) {
    builder.create(ShiftOp::build(x, x));
}

fn main() {}
