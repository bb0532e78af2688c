use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [NegOp])]
struct Test;

#[op]
struct NegOp {
    input: Operant<I32>,
    sum: OpResult<I32>,
}

fn main() {}
