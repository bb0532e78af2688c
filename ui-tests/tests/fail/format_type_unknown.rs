use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [CastOp])]
struct Test;

#[op(format = "$input attr-dict `:` type($input)")]
struct CastOp {
    input: Operand<AnyType>,
    output: OpResult<AnyType>,
}

fn main() {}
