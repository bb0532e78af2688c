use opdef::prelude::*;

#[derive(AttrConstraint)]
struct Count(I32);

fn main() {}
