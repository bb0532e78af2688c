//! The ranges of the integer ops.

use opdef::prelude::*;
use opdef_dataflow::Sign::{Signed, Unsigned};
use opdef_dataflow::{InferIntRange, IntRange, Ranges};

use crate::*;

/// Narrows the range of a result that wraps by what `flags` promise. `exact` computes the result without wrapping.
fn promised(
    wrapped: IntRange,
    [lhs, rhs]: [IntRange; 2],
    flags: Flags<Overflow>,
    exact: fn(i128, i128) -> Option<i128>,
) -> IntRange {
    let signs =
        [(Overflow::Nsw, Signed), (Overflow::Nuw, Unsigned)].into_iter().filter(|&(flag, _)| flags.contains(flag));
    signs.fold(wrapped, |range, (_, sign)| range.intersect(lhs.without_overflow(rhs, sign, exact)))
}

macro_rules! wrapping {
    ($($op:ident: $method:ident, $exact:ident;)*) => {$(
        impl InferIntRange for $op {
            fn infer_range(&self, ir: &Ir, _: Value, ranges: &mut Ranges<'_>) -> Option<IntRange> {
                let lhs = ranges.get(self.lhs(ir))?;
                let rhs = ranges.get(self.rhs(ir))?;
                Some(promised(lhs.$method(rhs), [lhs, rhs], self.overflow(ir), i128::$exact))
            }
        }
    )*};
}

wrapping! {
    AddIOp: add, checked_add;
    SubIOp: sub, checked_sub;
    MulIOp: mul, checked_mul;
}

opdef_dataflow::int_ranges! {
    DivUIOp: div(Unsigned);
    DivSIOp: div(Signed);
    CeilDivUIOp: ceil_div(Unsigned);
    CeilDivSIOp: ceil_div(Signed);
    FloorDivSIOp: floor_div(Signed);
    RemUIOp: rem(Unsigned);
    RemSIOp: rem(Signed);
    AndIOp: and();
    OrIOp: or();
    XOrIOp: xor();
    ShLIOp: shl();
    ShRUIOp: shr(Unsigned);
    ShRSIOp: shr(Signed);
    MaxUIOp: max(Unsigned);
    MaxSIOp: max(Signed);
    MinUIOp: min(Unsigned);
    MinSIOp: min(Signed);
    ExtUIOp: resize(Unsigned);
    ExtSIOp: resize(Signed);
    TruncIOp: resize(Signed);
    IndexCastUIOp: resize(Unsigned);
    IndexCastOp: resize(Signed);
}

impl InferIntRange for CmpIOp {
    fn infer_range(&self, ir: &Ir, _: Value, ranges: &mut Ranges<'_>) -> Option<IntRange> {
        use CmpIPredicate::{Sge, Sgt, Sle, Slt};
        let predicate = self.predicate(ir);
        let sign = if matches!(predicate, Slt | Sle | Sgt | Sge) { Signed } else { Unsigned };
        Some(ranges.get(self.lhs(ir))?.compare(ranges.get(self.rhs(ir))?, sign, |order| predicate.accepts(order)))
    }
}
