use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [GlobalOp])]
struct Test;

#[op(traits = [Symbol])]
struct GlobalOp {
    name: Attr<StrAttr>,
}

fn main() {}
