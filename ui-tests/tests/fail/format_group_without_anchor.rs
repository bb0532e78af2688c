use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [CountOp])]
struct Test;

#[op(format = "(`to` $limit)? attr-dict")]
struct CountOp {
    limit: Option<Operand<I32>>,
}

fn main() {}
