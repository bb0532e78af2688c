use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op(hasVerifier = 1)]
struct AddOp;

fn main() {}
