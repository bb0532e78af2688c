use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [AddOp, NegOp])]
struct Test;

#[op]
struct AddOp {
    lhs: Operand<I32>,
    rhs: Operand<I32>,
    scale: Option<Attr<I32Attr>>,
    sum: OpResult<I32>,
}

#[op]
struct NegOp {
    input: Operand<I32>,
    output: OpResult<I32>,
}

pattern! {
    fn simplify(ir) {
        AddOp { scale, rhs: const 0 } => scale,
    }
}

fn main() {
    Patterns::new().add(simplify);
}
