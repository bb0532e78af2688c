use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ConstOp])]
struct Test;

#[op(traits = [ConstantLike])]
struct ConstOp {
    lhs: Operand<I32>,
    value: Attr<I32Attr>,
    sum: OpResult<I32>,
}

impl Fold for ConstOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value_attr(ir).into())
    }
}

fn main() {}
