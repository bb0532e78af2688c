use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[op(traits = [Pure, AllTypesMatch<["lhs", "sum"]>])]
struct AddOp {
    lhs: Operand<AnyType>,
    sum: OpResult<AnyType>,
}

fn main() {}
