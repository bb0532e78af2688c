//! The ranges of the ops, for whichever width of `index` the analysis assumes.

use opdef::prelude::*;
use opdef_dataflow::Sign::{Signed, Unsigned};
use opdef_dataflow::{InferIntRange, IntRange, Ranges};

use crate::*;

opdef_dataflow::int_ranges! {
    AddOp: add();
    SubOp: sub();
    MulOp: mul();
    DivUOp: div(Unsigned);
    DivSOp: div(Signed);
    CeilDivUOp: ceil_div(Unsigned);
    CeilDivSOp: ceil_div(Signed);
    FloorDivSOp: floor_div(Signed);
    RemUOp: rem(Unsigned);
    RemSOp: rem(Signed);
    AndOp: and();
    OrOp: or();
    XOrOp: xor();
    ShlOp: shl();
    ShrUOp: shr(Unsigned);
    ShrSOp: shr(Signed);
    MaxUOp: max(Unsigned);
    MaxSOp: max(Signed);
    MinUOp: min(Unsigned);
    MinSOp: min(Signed);
    CastUOp: resize(Unsigned);
    CastSOp: resize(Signed);
}

impl InferIntRange for CmpOp {
    fn infer_range(&self, ir: &Ir, _: Value, ranges: &mut Ranges<'_>) -> Option<IntRange> {
        let predicate = self.pred(ir);
        let sign = if predicate.is_signed() { Signed } else { Unsigned };
        Some(ranges.get(self.lhs(ir))?.compare(ranges.get(self.rhs(ir))?, sign, |order| predicate.accepts(order)))
    }
}
