use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ChildOp])]
struct Test;

#[op(traits = [HasParent<Test>])]
struct ChildOp;

fn main() {}
