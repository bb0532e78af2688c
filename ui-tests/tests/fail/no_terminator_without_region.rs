use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [EmptyOp])]
struct Test;

#[op(traits = [NoTerminator])]
struct EmptyOp;

fn main() {}
