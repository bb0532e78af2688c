use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t")]
struct Test;

#[derive(Clone, Copy, Enum)]
enum Rounding {
    Up = 1,
    Down = 1,
}

fn main() {}
