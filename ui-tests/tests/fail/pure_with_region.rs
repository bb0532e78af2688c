use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ScopeOp])]
struct Test;

#[op(traits = [Pure])]
struct ScopeOp {
    body: Region,
}

fn main() {}
