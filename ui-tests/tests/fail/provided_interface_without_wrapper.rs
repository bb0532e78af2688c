use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [])]
struct Test;

#[interface]
trait Cost {}

#[derive(OpTrait)]
#[op_trait(provides = [Cost])]
struct Free;

fn main() {}
