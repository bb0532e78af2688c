use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [RangeOp])]
struct Test;

#[op(traits = [AttrSizedOperandSegments], format = "($low^)? ($high^)? attr-dict")]
struct RangeOp {
    low: Option<Operand<I32>>,
    high: Option<Operand<I32>>,
}

fn main() {}
