use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", types = [BoxType], ops = [OpenOp])]
struct Toy;

#[derive(Type)]
#[type_def(mnemonc = "box")]
struct BoxType {
    size: u32,
}

#[op(format = "$input attr-dict `:` type($input)")]
struct OpenOp {
    input: Operand<BoxType>,
}

fn main() {}
