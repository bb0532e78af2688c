use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [SumOp])]
struct Test;

#[op(format = "$items `,` $last attr-dict")]
struct SumOp {
    items: Variadic<Operand<I32>>,
    last: Operand<I32>,
}

fn main() {}
