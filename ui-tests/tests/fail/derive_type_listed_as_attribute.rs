use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "toy", attrs = [BoxType])]
struct Toy;

#[derive(Type)]
struct BoxType;

fn main() {}
