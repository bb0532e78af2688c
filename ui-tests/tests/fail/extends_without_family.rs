use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op(extends =)]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
}

fn operands(ir: &Ir, add: AddOp) -> [Value; 2] {
    [add.lhs(ir), add.rhs(ir)]
}

fn main() {}
