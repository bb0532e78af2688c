use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [DivOp])]
struct Test;

#[op(traits = [Pure], interfaces = [ConditionallySpeculatable])]
struct DivOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

impl ConditionallySpeculatable for DivOp {
    fn speculatability(&self, _: &Ir) -> Speculatability {
        Speculatability::NotSpeculatable
    }
}

fn main() {}
