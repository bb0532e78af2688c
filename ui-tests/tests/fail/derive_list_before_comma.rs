use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", attrs = [TileAttr])]
struct Toy;

#[derive(Attribute)]
#[attr_def(format = "`<` $sizes `,` $step `>`")]
struct TileAttr {
    sizes: Vec<i64>,
    step: i64,
}

fn main() {}
