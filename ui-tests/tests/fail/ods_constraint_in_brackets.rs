use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op]
struct AddOp {
    lhs: Operand<TensorOf<[F32]>>,
}

fn main() {}
