use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "demo", ops = [AddOp, AdOp])]
pub struct Demo;

#[op]
pub struct AddOp;

fn main() {}
