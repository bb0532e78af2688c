use opdef::prelude::*;
use opdef_transform::{SingleValueMatcher, Transform, ValueHandle};

#[derive(Dialect)]
#[dialect(extends = Transform, ops = [MatchAnyOp])]
struct Test;

#[op(traits = [SingleValueMatcher])]
struct MatchAnyOp {
    operand_handle: Operand<ValueHandle>,
}

fn main() {}
