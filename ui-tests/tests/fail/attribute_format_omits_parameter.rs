use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", attrs = [RangeAttr])]
struct Test;

#[derive(Attribute)]
#[attr_def(format = "`<` $low `>`")]
struct RangeAttr {
    low: i64,
    high: i64,
}

fn main() {}
