//! Rounding a float to a whole number of the same format. A zero result has the sign of the operand.

use std::cmp::Ordering;

use opdef::num::{ApFloat, FloatKind, Rounding};
use opdef::prelude::*;
use opdef_arith::{FloatUnary, fold};

use crate::float::with_sign;
use crate::host::fold_on_host;

/// Rounds up to a whole number.
///
/// ```mlir
/// %a = arith.constant -2.5 : f32
/// %b = math.ceil %a : f32 // -2.0
/// ```
#[op(name = "ceil", extends = FloatUnary)]
pub struct CeilOp;

/// Rounds down to a whole number.
///
/// ```mlir
/// %a = arith.constant -2.5 : f32
/// %b = math.floor %a : f32 // -3.0
/// ```
#[op(name = "floor", extends = FloatUnary)]
pub struct FloorOp;

/// Rounds to the nearest whole number; from halfway, away from zero.
///
/// ```mlir
/// %a = arith.constant 2.5 : f32
/// %b = math.round %a : f32 // 3.0
/// ```
#[op(name = "round", extends = FloatUnary)]
pub struct RoundOp;

/// Rounds to the nearest whole number; from halfway, to the even one.
///
/// ```mlir
/// %a = arith.constant 2.5 : f32
/// %b = math.roundeven %a : f32 // 2.0
/// ```
#[op(name = "roundeven", extends = FloatUnary)]
pub struct RoundEvenOp;

/// Rounds toward zero, to a whole number.
///
/// ```mlir
/// %a = arith.constant -2.5 : f32
/// %b = math.trunc %a : f32 // -2.0
/// ```
#[op(name = "trunc", extends = FloatUnary)]
pub struct TruncOp;

fold_on_host! {
    RoundOp: f32::round, f64::round;
    TruncOp: f32::trunc, f64::trunc;
}

impl Fold for CeilOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold::unary(ir, *self, |number| whole(number, Some(Ordering::Greater)))
    }
}

impl Fold for FloorOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold::unary(ir, *self, |number| whole(number, Some(Ordering::Less)))
    }
}

impl Fold for RoundEvenOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold::unary(ir, *self, |number| whole(number, None))
    }
}

/// The whole number next to `number` on one `side` of it, or else the nearest, if the format has that number.
fn whole(number: ApFloat, side: Option<Ordering>) -> Option<ApFloat> {
    const FRACTION_BITS: i32 = 112;
    if number.exponent().is_none_or(|exponent| exponent >= FRACTION_BITS) {
        return Some(number);
    }
    let wide = |value| ApFloat::from_f64(FloatKind::F128, value);
    let exact = number.convert(FloatKind::F128, Rounding::NearestEven).0;

    // The sum has no bits left for a fraction, so the addition rounds to the nearest even whole number.
    let shift = with_sign(wide(2f64.powi(FRACTION_BITS)), number.is_negative())?;
    let nearest = exact + shift - shift;
    let result = match (side, nearest.compare(exact)?) {
        (Some(Ordering::Greater), Ordering::Less) => nearest + wide(1.0),
        (Some(Ordering::Less), Ordering::Greater) => nearest - wide(1.0),
        _ => nearest,
    };
    let narrow = with_sign(result, number.is_negative())?.convert(number.kind(), Rounding::NearestEven).0;
    (narrow.compare(result) == Some(Ordering::Equal)).then_some(narrow)
}
