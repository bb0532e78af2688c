use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [CallOp])]
struct Test;

#[op(traits = [DeclareOpInterfaceMethods<SymbolUserOpInterface>])]
struct CallOp;

fn main() {}
