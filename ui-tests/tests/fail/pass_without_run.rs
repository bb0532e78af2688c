use opdef::prelude::*;

#[derive(Pass)]
struct Tidy;

fn main() {}
