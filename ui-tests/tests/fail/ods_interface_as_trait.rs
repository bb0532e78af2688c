use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [CallOp])]
struct Test;

#[op(traits = [Pure, SymbolUser])]
struct CallOp;

fn main() {}
