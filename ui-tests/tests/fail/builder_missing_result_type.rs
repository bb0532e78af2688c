use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [CastOp])]
struct Test;

#[op]
struct CastOp {
    input: Operand<AnyType>,
    output: OpResult<AnyType>,
}

fn cast(builder: &mut Builder, x: Value) {
    builder.create(CastOp::build(x));
}

fn main() {}
