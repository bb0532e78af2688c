use opdef::prelude::*;

#[derive(Clone, Copy, Enum)]
#[enum_def(bits)]
enum Access {
    Read = 1,
    Write,
}

fn main() {}
