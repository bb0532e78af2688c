//! The scaled conversions, as a plain one and a product or a quotient.

use opdef::num::{ApFloat, FloatKind};
use opdef::prelude::*;

use super::bits::{Bits, largest};
use crate::elements::format;
use crate::{AndIOp, CmpIPredicate, DivFOp, MaxUIOp, MinUIOp, MulFOp, RoundingMode, ScalingExtFOp, ScalingTruncFOp};

const DOUBLE: FloatKind = FloatKind::F64;
/// The format whose values are the scales.
const SCALE: FloatKind = FloatKind::F8E8M0FNU;

pub(super) fn expand_scaling_extf(op: ScalingExtFOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let [input, scale] = [op.input(rw), op.scale(rw)];
    let [from, scale_format, to] = [format(rw, input)?, format(rw, scale)?, format(rw, op.out(rw))?];
    let mut b = Bits::new(rw, input, DOUBLE.width())?;
    let wide = b.convert(input, from, to, None);
    let factor = power_of_two(&mut b, scale, scale_format, to);
    rw.replace(op, MulFOp::build(wide, factor))
}

pub(super) fn expand_scaling_truncf(op: ScalingTruncFOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let [input, scale] = [op.input(rw), op.scale(rw)];
    let [from, scale_format, to] = [format(rw, input)?, format(rw, scale)?, format(rw, op.out(rw))?];
    let mode = op.rounding_mode(rw);
    let mut b = Bits::new(rw, input, DOUBLE.width())?;
    let divisor = power_of_two(&mut b, scale, scale_format, from);
    let quotient = b.create(DivFOp::build(input, divisor));
    let result = b.convert(quotient, from, to, mode);
    rw.replace(op, result)
}

/// The power of two that the exponent of `scale` stands for, in the format `to`.
fn power_of_two(b: &mut Bits<'_, '_>, scale: Value, from: FloatKind, to: FloatKind) -> Value {
    if from == SCALE {
        return b.convert(scale, from, to, None);
    }
    let double = b.convert(scale, from, DOUBLE, Some(RoundingMode::TowardZero));
    let bits = b.encode(double, DOUBLE);
    let exponent_mask = f64::INFINITY.to_bits().into();
    let exponent = b.create(AndIOp::build(bits, b.int(exponent_mask)));

    let [least, greatest] = [0, largest(SCALE)].map(|bits| ApFloat::from_bits(SCALE, bits).to_f64().to_bits().into());
    let clamped = b.create(MinUIOp::build(MaxUIOp::build(exponent, b.int(least)), b.int(greatest)));
    let is_special = b.compare(CmpIPredicate::Eq, exponent, exponent_mask);
    let power = b.unless(clamped, is_special, f64::NAN.to_bits().into());
    let power = b.decode(power, DOUBLE);
    b.convert(power, DOUBLE, to, None)
}
