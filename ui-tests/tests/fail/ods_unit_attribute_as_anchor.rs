use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op(format = "(`exact` $exact^)? attr-dict")]
struct AddOp {
    exact: Attr<UnitAttr>,
}

fn main() {}
