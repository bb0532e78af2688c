use opdef::prelude::*;

#[derive(Type)]
struct BoxType {
    size: u32,
}

fn main() {}
