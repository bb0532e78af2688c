use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp, SubOp])]
struct Test;

#[op_family(trait_s = [Pure])]
struct Binary {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
}

#[op(extends = Binary)]
struct AddOp;

#[op(extends = Binary)]
struct SubOp;

fn operands(ir: &Ir, add: AddOp) -> [Value; 2] {
    [add.lhs(ir), add.rhs(ir)]
}

fn main() {}
