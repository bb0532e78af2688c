use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", attrs = [TileAttr])]
struct Toy;

#[derive(Attribute)]
struct TileAttr {
    #[param(default = 0, meets = [IntPositive])]
    size: i64,
}

fn main() {}
