use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op]
struct AddOp {
    #[default = []]
    count: Attr<I32Attr>,
}

fn main() {}
