//! `arith.truncf` as integer arithmetic.
//!
//! The encodings of the positive floats are in the order of their values, and a carry out of the fraction steps the
//! exponent. So once the exponent has the bias of the narrow format, to round is to add an increment and shift right.
//! A result that is subnormal shifts further. The encodings of zeros, infinities, NaNs and overflows come from
//! [`ApFloat`], so every format is treated alike.

use opdef::num::{ApFloat, FloatKind};
use opdef::prelude::*;

use super::bits::{Bits, bias_difference, fraction_bits, largest, magnitude_mask, sign_bit};
use crate::CmpIPredicate::{Eq, Uge, Ugt};
use crate::elements::format;
use crate::{
    AddIOp, AndIOp, MaxUIOp, MinUIOp, OrIOp, RoundingMode, SelectOp, ShLIOp, ShRUIOp, SubIOp, TruncFOp, TruncIOp,
};

/// A number that is being rounded.
#[derive(Clone, Copy)]
struct Operand {
    wide: FloatKind,
    narrow: FloatKind,
    mode: RoundingMode,
    magnitude: Value,
    is_negative: Value,
}

pub(super) fn expand(op: TruncFOp, mode: RoundingMode, rw: &mut Rewriter<'_>) -> Option<()> {
    let input = op.input(rw);
    let from = format(rw, input)?;
    // An `f80` stores its leading bit, so its carry does not step the exponent.
    let narrow = format(rw, op.out(rw)).filter(|&narrow| narrow != FloatKind::F80)?;
    let wide = match from.width() {
        ..=32 if narrow.has_zero() => FloatKind::F32,
        ..=64 => FloatKind::F64,
        _ => FloatKind::F128,
    };
    let mut b = Bits::new(rw, input, wide.width())?;
    let widened = b.convert(input, from, wide, None);
    let bits = b.encode(widened, wide);
    let magnitude = b.create(AndIOp::build(bits, b.int(magnitude_mask(wide))));
    let is_negative = b.compare(Uge, bits, sign_bit(wide));

    let encoded = encode(&mut b, Operand { wide, narrow, mode, magnitude, is_negative });
    let encoded = b.create(TruncIOp::build(encoded).returning(b.integers(narrow.width())));
    let result = b.decode(encoded, narrow);
    rw.replace(op, result)
}

/// The narrow encoding, in the low bits of a wide integer.
fn encode(b: &mut Bits<'_, '_>, operand: Operand) -> Value {
    let Operand { wide, narrow, magnitude, .. } = operand;
    let rounded = if narrow.has_zero() { round(b, operand) } else { round_to_power_of_two(b, operand) };
    let sign = b.create(SelectOp::build(operand.is_negative, b.int(sign_bit(narrow)), b.int(0)));
    let mut result = b.create(OrIOp::build(rounded, sign));

    // Each case overrides those before it.
    let infinity = largest(wide) + 1;
    let cases = [
        (b.compare(Eq, rounded, 0), 0),
        (b.compare(Ugt, rounded, largest(narrow)), largest(wide)),
        (b.compare(Eq, magnitude, infinity), infinity),
        (b.compare(Ugt, magnitude, infinity), ApFloat::from_f64(wide, f64::NAN).to_bits()),
    ];
    for (applies, example) in cases {
        let example = ApFloat::from_bits(wide, example);
        let [negative, positive] = [-example, example].map(|it| it.convert(narrow, operand.mode.into()).0.to_bits());
        let special = SelectOp::build(operand.is_negative, b.int(negative), b.int(positive));
        result = b.create(SelectOp::build(applies, special, result));
    }
    result
}

/// The narrow magnitude, which may be out of range.
fn round(b: &mut Bits<'_, '_>, operand: Operand) -> Value {
    let Operand { wide, narrow, magnitude, .. } = operand;
    let fraction = u128::from(fraction_bits(wide));
    let least_normal = bias_difference(wide, narrow) + 1;

    // Taking the exponent down to 1 leaves the leading bit in its place.
    let exponent = MaxUIOp::build(ShRUIOp::build(magnitude, b.int(fraction)), b.int(1));
    let exponent = b.create(MinUIOp::build(exponent, b.int(least_normal)));
    let excess = ShLIOp::build(SubIOp::build(exponent, b.int(1)), b.int(fraction));
    let rebiased = b.create(SubIOp::build(magnitude, excess));

    // Two places past the leading bit, all numbers round alike.
    let shift = SubIOp::build(b.int(fraction - u128::from(fraction_bits(narrow)) + least_normal), exponent);
    let shift = b.create(MinUIOp::build(shift, b.int(fraction + 2)));
    shift_rounding(b, operand, rebiased, shift)
}

/// The encoding in a format that has only an exponent.
fn round_to_power_of_two(b: &mut Bits<'_, '_>, mut operand: Operand) -> Value {
    // The only bit of the significand is odd, so a tie goes up.
    if operand.mode == RoundingMode::ToNearestEven {
        operand.mode = RoundingMode::ToNearestAway;
    }
    let shift = b.create(b.int(fraction_bits(operand.wide).into()));
    let exponent = shift_rounding(b, operand, operand.magnitude, shift);
    let least = b.create(b.int(bias_difference(operand.wide, operand.narrow)));
    b.create(SubIOp::build(MaxUIOp::build(exponent, least), least))
}

/// `value` divided by two to the power `shift`, and rounded.
fn shift_rounding(b: &mut Bits<'_, '_>, operand: Operand, value: Value, shift: Value) -> Value {
    if operand.mode == RoundingMode::TowardZero {
        return b.create(ShRUIOp::build(value, shift));
    }
    let one = b.create(b.int(1));
    let dropped = b.create(SubIOp::build(ShLIOp::build(one, shift), one));
    let below_half = ShRUIOp::build(dropped, one);
    let increment = match operand.mode {
        RoundingMode::Upward => b.create(SelectOp::build(operand.is_negative, b.int(0), dropped)),
        RoundingMode::Downward => b.create(SelectOp::build(operand.is_negative, dropped, b.int(0))),
        RoundingMode::ToNearestAway => b.create(AddIOp::build(below_half, one)),
        _ => b.create(AddIOp::build(below_half, AndIOp::build(ShRUIOp::build(value, shift), one))),
    };
    b.create(ShRUIOp::build(AddIOp::build(value, increment), shift))
}
