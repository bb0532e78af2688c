use opdef::prelude::*;
use opdef_transform::{MatchSingleOp, OpHandle, Outcome, SingleOpMatcher, State, Transform};

#[derive(Dialect)]
#[dialect(extends = Transform, ops = [MatchAnyOp])]
struct Test;

#[op(traits = [SingleOpMatcher])]
struct MatchAnyOp {
    target: Operand<OpHandle>,
}

impl MatchSingleOp for MatchAnyOp {
    fn match_op(self, _: &Ir, _: Op, _: &mut State) -> Outcome {
        Ok(())
    }
}

fn main() {}
