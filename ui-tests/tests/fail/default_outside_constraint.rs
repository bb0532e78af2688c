use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [PadOp])]
struct Test;

#[op]
struct PadOp {
    #[default = 0]
    width: Attr<ConfinedAttr<I32Attr, IntMinValue<1>>>,
}

fn main() {}
