use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[interface]
trait Cost {
    fn cost(&self, ir: &Ir) -> u32;
}

#[op]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    sum: OpResult<I32>,
}

fn weigh(_: impl Cost) {}

fn weigh_add(add: AddOp) {
    weigh(add);
}

fn main() {}
