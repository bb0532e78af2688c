use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "demo", types = [AddOp])]
pub struct Demo;

#[op]
pub struct AddOp {
    lhs: Operand<I32>,
}

fn main() {}
