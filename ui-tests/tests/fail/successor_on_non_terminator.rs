use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [JumpOp])]
struct Test;

#[op]
struct JumpOp {
    target: Successor,
}

fn main() {}
