use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ChildOp])]
struct Test;

#[op(traits = [HasParentNotOf<String>])]
struct ChildOp;

fn main() {}
