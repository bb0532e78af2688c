use opdef::prelude::*;

#[derive(Clone, Copy, Enum)]
#[enum_def(width = 8)]
enum Size {
    Small,
    Large = 256,
}

fn main() {}
