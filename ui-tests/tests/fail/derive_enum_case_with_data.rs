use opdef::prelude::*;

#[derive(Clone, Copy, Enum)]
enum Size {
    Small,
    Exactly(u32),
}

fn main() {}
