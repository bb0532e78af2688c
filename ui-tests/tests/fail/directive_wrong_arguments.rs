use opdef::format::{Directive, Printed};
use opdef::prelude::*;
use opdef::syntax::{OpParser, OpPrinter, OperandName};

#[derive(Dialect)]
#[dialect(name = "toy", ops = [ShowOp])]
struct Toy;

pub struct Annotated;

impl Directive for Annotated {
    type Params = (OperandName, Type);

    fn parse(p: &mut OpParser) -> Result<Self::Params> {
        Ok((p.operand()?, p.ty()?))
    }

    fn print(p: &mut OpPrinter, (value, ty): Printed<Self::Params>) {
        p.value(value).text(" ").ty(ty);
    }
}

#[op(format = "custom<Annotated>($input) attr-dict `:` type($input)")]
struct ShowOp {
    input: Operand<AnyType>,
}

fn main() {}
