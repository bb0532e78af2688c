use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [SumOp])]
struct Test;

#[op(format = "$a (`,` $b^)? `,` $c attr-dict")]
struct SumOp {
    a: Operand<I32>,
    b: Option<Operand<I32>>,
    c: Operand<I32>,
}

fn main() {}
