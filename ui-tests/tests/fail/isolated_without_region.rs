use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [EmptyOp])]
struct Test;

#[op(traits = [IsolatedFromAbove])]
struct EmptyOp;

fn main() {}
