use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [EndOp, ScopeOp])]
struct Test;

#[op]
struct EndOp;

#[op(traits = [SingleBlockImplicitTerminator<EndOp>])]
struct ScopeOp {
    body: Region,
}

fn main() {}
