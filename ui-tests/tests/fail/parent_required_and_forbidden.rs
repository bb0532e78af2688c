use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ScopeOp, ChildOp])]
struct Test;

#[op]
struct ScopeOp {
    body: Region,
}

#[op(traits = [HasParent<ScopeOp>, HasParentNotOf<ScopeOp>])]
struct ChildOp;

fn main() {}
