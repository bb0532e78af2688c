use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", types = [BoxType])]
struct Toy;

#[derive(Type)]
struct BoxType {
    size: usize,
}

fn main() {}
