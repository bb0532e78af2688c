use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [LogOp])]
struct Test;

#[op(format = "$tag `[` $level `]` attr-dict")]
struct LogOp {
    tag: Option<Attr<AnyAttr>>,
    level: Attr<I32Attr>,
}

fn main() {}
