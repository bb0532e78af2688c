use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ScopeOp])]
struct Test;

#[op(extends = opdef_renamed::families::Sliced, traits = [MemWrite])]
struct ScopeOp;

impl opdef_renamed::Cost for ScopeOp {}

fn main() {}
