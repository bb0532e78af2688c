use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t")]
struct Test;

#[derive(Clone, Copy, Enum)]
enum Rounding {
    Nearest,
    #[keyword = "nearest"]
    NearestEven,
}

fn main() {}
