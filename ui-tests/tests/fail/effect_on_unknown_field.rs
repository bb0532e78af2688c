use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [LoadOp])]
struct Test;

#[op(traits = [MemRead<soruce>])]
struct LoadOp {
    source: Operand<AnyMemRef>,
    sum: OpResult<I32>,
}

fn main() {}
