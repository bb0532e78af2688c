use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [EmptyOp])]
struct Test;

#[op(fromat = "attr-dict")]
struct EmptyOp;

fn main() {}
