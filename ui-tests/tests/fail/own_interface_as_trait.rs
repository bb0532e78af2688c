use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[interface]
trait Cost {}

#[op(traits = [dyn Cost])]
struct AddOp;

fn main() {}
