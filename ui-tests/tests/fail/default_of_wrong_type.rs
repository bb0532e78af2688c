use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [PadOp])]
struct Test;

#[op]
struct PadOp {
    #[default = "four"]
    width: Attr<I32Attr>,
}

fn main() {}
