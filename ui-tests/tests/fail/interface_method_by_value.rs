use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t")]
struct Test;

#[interface]
trait Cost {
    fn cost(self, ir: &Ir) -> u32;
}

fn main() {}
