use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ZipOp])]
struct Test;

#[op]
struct ZipOp {
    left: Variadic<Operand<I32>>,
    right: Variadic<Operand<I32>>,
}

fn main() {}
