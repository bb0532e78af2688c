use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", ops = [ScanOp])]
struct Test;

#[derive(Directive)]
#[directive(format = "$start (`to` $end^)?")]
struct Span {
    start: OperandName,
    end: Option<OperandName>,
}

#[op(format = "custom<Span>($start, $end) `to` type($result) attr-dict")]
struct ScanOp {
    start: Operand<Index>,
    end: Option<Operand<Index>>,
    result: OpResult<AnyType>,
}

fn main() {}
