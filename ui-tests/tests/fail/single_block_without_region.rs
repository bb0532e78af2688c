use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [EmptyOp])]
struct Test;

#[op(traits = [SingleBlock])]
struct EmptyOp;

fn main() {}
