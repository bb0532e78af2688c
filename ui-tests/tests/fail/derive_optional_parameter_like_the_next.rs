use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", attrs = [TileAttr])]
struct Toy;

#[derive(Attribute)]
struct TileAttr {
    offset: Option<i64>,
    size: i64,
}

fn main() {}
