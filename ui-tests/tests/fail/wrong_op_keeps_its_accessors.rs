use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op(format = "$lhs attr-dict")]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn swap(builder: &mut Builder, add: AddOp) -> Value {
    let swapped = builder.create(AddOp::build(add.rhs(builder), add.lhs(builder)));
    swapped.sum(builder)
}

fn main() {}
