use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp, SubOp])]
struct Test;

#[op_family(format = "$lhs `,` $rhs `,` $carry attr-dict")]
struct Binary {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    carry: ,
}

#[op(extends = Binary)]
struct AddOp;

#[op(extends = Binary)]
struct SubOp;

fn operands(ir: &Ir, add: AddOp) -> [Value; 2] {
    [add.lhs(ir), add.rhs(ir)]
}

fn main() {}
