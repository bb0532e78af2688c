use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [LibraryOp])]
struct Test;

#[op(traits = [SymbolTable])]
struct LibraryOp {
    public: Region,
    hidden: Region,
}

fn main() {}
