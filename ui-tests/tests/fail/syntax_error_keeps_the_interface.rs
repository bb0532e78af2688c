use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp])]
struct Test;

#[interface]
trait Cost {
    fn cost(&self) -> u32;
    fn size(&self, ir: ) -> u32;
}

#[op(interfaces = [Cost])]
struct AddOp;

impl Cost for AddOp {
    fn cost(&self) -> u32 {
        1
    }
}

fn cost(ir: &Ir, op: Op) -> Option<u32> {
    op.cast::<dyn Cost>(ir).map(|op| op.cost())
}

fn main() {}
