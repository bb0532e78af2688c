use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op]
struct AddOp {
    hint: OptionalAttr<I32Attr>,
}

fn main() {}
