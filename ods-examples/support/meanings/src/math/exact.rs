//! The float ops that need no math library, and work in every format.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use opdef::num::{ApFloat, ApInt, FloatKind, Rounding};
use opdef::prelude::*;
use opdef_interpret::{Datum, Flow, Meanings};
use opdef_math::{
    AbsFOp, CeilOp, ClampFOp, CopySignOp, FloorOp, IsFiniteOp, IsInfOp, IsNaNOp, IsNormalOp, RoundEvenOp, RoundOp,
    TruncOp,
};

use super::{flags, on_floats};
use crate::arith::fast_math;
use crate::arith::float::round;

/// What a number with a fraction is rounded by.
struct Fraction {
    is_negative: bool,
    /// How the magnitude of the fraction compares with a half.
    against_half: Ordering,
    /// Whether the whole part is odd.
    is_odd: bool,
}

pub(super) fn add(meanings: &mut Meanings) {
    exact::<AbsFOp, 1>(meanings, |[number]| with_sign(number, false));
    exact::<CopySignOp, 2>(meanings, |[magnitude, sign]| with_sign(magnitude, sign.is_negative()));
    exact::<ClampFOp, 3>(meanings, |[value, min, max]| Some(value.minimum(max).maximum(min)));

    exact::<TruncOp, 1>(meanings, |[number]| whole(number, |_| false));
    exact::<CeilOp, 1>(meanings, |[number]| whole(number, |it| !it.is_negative));
    exact::<FloorOp, 1>(meanings, |[number]| whole(number, |it| it.is_negative));
    exact::<RoundOp, 1>(meanings, |[number]| whole(number, |it| it.against_half != Less));
    exact::<RoundEvenOp, 1>(meanings, |[number]| {
        whole(number, |it| it.against_half == Greater || it.against_half == Equal && it.is_odd)
    });

    test::<IsFiniteOp>(meanings, |number| number.is_zero() || number.exponent().is_some());
    test::<IsInfOp>(meanings, ApFloat::is_infinite);
    test::<IsNaNOp>(meanings, ApFloat::is_nan);
    test::<IsNormalOp>(meanings, is_normal);
}

fn exact<O: TypedOp, const N: usize>(meanings: &mut Meanings, compute: fn([ApFloat; N]) -> Option<ApFloat>) {
    meanings.add(move |op: O, ir, machine| on_floats(*op, ir, machine, |_, all| Ok(compute(all))).map(Flow::from));
}

fn test<O: TypedOp>(meanings: &mut Meanings, holds: fn(ApFloat) -> bool) {
    meanings.add(move |op: O, ir, machine| {
        let results = machine.elementwise([op.operands(ir)[0]], |_, [operand]| match *operand {
            Datum::Float(number) if fast_math::admits(flags(*op, ir), &[number]) => {
                Ok(ApInt::from_bool(holds(number)).into())
            }
            _ => Ok(Datum::Poison),
        });
        results.map(Flow::from)
    });
}

/// A subnormal has only zeros between its sign and its fraction. A format with no zero has no subnormals.
fn is_normal(number: ApFloat) -> bool {
    let kind = number.kind();
    let unsigned = number.to_bits() & !(1 << (kind.width() - 1));
    number.exponent().is_some() && (!kind.has_zero() || unsigned >> (kind.precision() - 1) != 0)
}

fn with_sign(number: ApFloat, is_negative: bool) -> Option<ApFloat> {
    if number.is_negative() == is_negative {
        return Some(number);
    }
    // A format without a zero has no negative numbers.
    if !number.kind().has_zero() && !number.is_nan() {
        return None;
    }
    Some(-number)
}

/// The whole number next to `number`: the one further from zero if `goes_outward`, and else the nearer.
fn whole(number: ApFloat, goes_outward: fn(Fraction) -> bool) -> Option<ApFloat> {
    let wide = |value| ApFloat::from_f64(FloatKind::F128, value);
    let is_negative = number.is_negative();
    let magnitude = with_sign(number.convert(FloatKind::F128, Rounding::NearestEven).0, false)?;
    let Some(inner) = magnitude.to_int(128, false) else { return Some(number) };
    let mut result = ApFloat::from_int(FloatKind::F128, &inner, false);
    let fraction = magnitude - result;
    let against_half = fraction.compare(wide(0.5))?;
    if !fraction.is_zero() && goes_outward(Fraction { is_negative, against_half, is_odd: inner.low_u64() % 2 == 1 }) {
        result = result + wide(1.0);
    }
    round(with_sign(result, is_negative)?, number.kind(), Rounding::NearestEven)
}
