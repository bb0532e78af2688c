use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [RangeOp])]
struct Test;

#[op(format = "($low^)? $high attr-dict")]
struct RangeOp {
    low: Option<Attr<I32Attr>>,
    high: Attr<I32Attr>,
}

fn main() {}
