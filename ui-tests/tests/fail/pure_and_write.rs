use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [LogOp])]
struct Test;

#[op(traits = [Pure, MemWrite])]
struct LogOp {
    lhs: Operand<I32>,
}

fn main() {}
