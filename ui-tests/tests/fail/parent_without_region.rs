use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [LeafOp, ChildOp])]
struct Test;

#[op]
struct LeafOp;

#[op(traits = [HasParent<LeafOp>])]
struct ChildOp;

fn main() {}
