use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", ops = [ShowOp])]
struct Toy;

struct Annotated;

#[op(format = "custom<Annotated>($input, type($input)) attr-dict")]
struct ShowOp {
    input: Operand<AnyType>,
}

fn main() {}
