use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "demo", ops = [AddOp])]
pub struct Demo;

pub struct AddOp;

fn main() {}
