use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", attrs = [TileAttr])]
struct Toy;

struct Sizes;

#[derive(Attribute)]
#[attr_def(format = "custom<Sizes>($sizes)")]
struct TileAttr {
    sizes: Vec<i64>,
}

fn main() {}
