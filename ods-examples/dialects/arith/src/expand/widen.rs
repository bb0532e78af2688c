//! `arith.extf` as integer arithmetic.
//!
//! An `f32` holds every value of the narrower formats, so the operand is decoded to that, and converted from there.

use opdef::num::{ApFloat, FloatKind};
use opdef::prelude::*;

use super::bits::{Bits, bias_difference, fraction_bits, largest, magnitude_mask, sign_bit};
use crate::CmpIPredicate::{Eq, Ugt, Ult};
use crate::elements::format;
use crate::{AddIOp, AndIOp, ExtFOp, ExtUIOp, MulFOp, OrIOp, SelectOp, ShLIOp, UIToFPOp};

const SINGLE: FloatKind = FloatKind::F32;

pub(super) fn expand(op: ExtFOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let input = op.input(rw);
    let from = format(rw, input).filter(|from| from.width() < SINGLE.width())?;
    let to = format(rw, op.out(rw))?;
    let mut b = Bits::new(rw, input, SINGLE.width())?;
    let single = decode(&mut b, input, from);
    let result = b.convert(single, SINGLE, to, None);
    rw.replace(op, result)
}

/// The `f32` that equals `input`.
fn decode(b: &mut Bits<'_, '_>, input: Value, from: FloatKind) -> Value {
    let narrow = b.encode(input, from);
    let bits = b.create(ExtUIOp::build(narrow).returning(b.integers(SINGLE.width())));
    let magnitude = b.create(AndIOp::build(bits, b.int(magnitude_mask(from))));
    let aligned = b.create(ShLIOp::build(magnitude, b.int((fraction_bits(SINGLE) - fraction_bits(from)).into())));
    let normal = b.create(AddIOp::build(aligned, b.int(bias_difference(SINGLE, from) << fraction_bits(SINGLE))));

    let mut result = with_least_exponent(b, magnitude, normal, from);
    let nan = ApFloat::from_f64(SINGLE, f64::NAN).to_bits();
    if from.has_infinity() {
        let is_special = b.compare(Ugt, magnitude, largest(from));
        let special = b.create(OrIOp::build(aligned, b.int(f32::INFINITY.to_bits().into())));
        result = b.create(SelectOp::build(is_special, special, result));
    } else if largest(from) < magnitude_mask(from) {
        let is_nan = b.compare(Ugt, magnitude, largest(from));
        result = b.unless(result, is_nan, nan);
    } else if from.has_nan() {
        // This format's NaN takes the place of the negative zero.
        let is_nan = b.compare(Eq, bits, sign_bit(from));
        result = b.unless(result, is_nan, nan);
    }

    let sign = AndIOp::build(bits, b.int(sign_bit(from)));
    let sign = ShLIOp::build(sign, b.int((SINGLE.width() - from.width()).into()));
    let signed = b.create(OrIOp::build(result, sign));
    b.decode(signed, SINGLE)
}

/// `normal`, put right where the exponent field of `magnitude` is zero.
fn with_least_exponent(b: &mut Bits<'_, '_>, magnitude: Value, normal: Value, from: FloatKind) -> Value {
    let is_least = b.compare(Ult, magnitude, 1 << fraction_bits(from));
    let least_positive = ApFloat::from_f64(SINGLE, ApFloat::from_bits(from, from.has_zero().into()).to_f64());
    if !from.has_zero() {
        return b.unless(normal, is_least, least_positive.to_bits());
    }
    let count = UIToFPOp::build(magnitude).returning(b.floats(SINGLE));
    let subnormal = b.create(MulFOp::build(count, b.float(least_positive)));
    let subnormal = b.encode(subnormal, SINGLE);
    b.create(SelectOp::build(is_least, subnormal, normal))
}
