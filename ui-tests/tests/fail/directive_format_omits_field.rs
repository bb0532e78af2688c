use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [])]
struct Test;

#[derive(Directive)]
#[directive(format = "$value")]
struct Annotated {
    value: OperandName,
    ty: Type,
}

fn main() {}
