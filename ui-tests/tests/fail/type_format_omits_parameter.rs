use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", types = [PairType])]
struct Test;

#[derive(Type)]
#[type_def(format = "`<` $first `>`")]
struct PairType {
    first: Type,
    second: Type,
}

fn main() {}
