use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ScopeOp])]
struct Test;

#[op(traits = [AlwaysSpeculatable, RecursivelySpeculatable])]
struct ScopeOp {
    body: Region,
}

fn main() {}
