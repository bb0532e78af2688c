use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [])]
struct Test;

#[derive(Parameter)]
#[param_def(format = "$name `of` $sizes")]
struct Member {
    name: Str,
    sizes: Vec<u32>,
}

fn main() {}
