//! Conversions of what was converted.

use opdef::prelude::*;

use crate::elements::{format, spans_integers, width};
use crate::{
    BitcastOp, ConstantOp, ExtSIOp, ExtUIOp, IndexCastOp, IndexCastUIOp, Overflow, SIToFPOp, ShRSIOp, ShRUIOp,
    TruncFOp, TruncIOp, UIToFPOp,
};

/// Whether converting `integer` to the type of `out` by way of that of `wide` gives what one conversion does.
fn rounds_once(ir: &Ir, integer: Value, is_signed: bool, wide: Value, out: Value) -> bool {
    let (Some(wide), Some(narrow)) = (format(ir, wide), format(ir, out)) else { return false };
    let value_bits = i64::from(width(ir, integer)) - i64::from(is_signed);
    // An integer of more bits overflows the narrow format, however it is rounded first.
    let bits = value_bits.min(i64::from(narrow.max_exponent()) + 1);
    bits <= wide.precision().into() && spans_integers(wide, bits)
}

/// The promises of a truncation that still hold when the shift before it fills with zeros and not with the sign.
fn after_unsigned_shift(promises: Flags<Overflow>) -> Flags<Overflow> {
    // `nuw` rules out a negative value, and on any other the two shifts agree.
    if promises.contains(Overflow::Nuw) { promises } else { Flags::default() }
}

/// Whether casting `input` to the type of `between` and on to that of `out` gives `input` back.
fn is_round_trip(ir: &Ir, input: Value, between: Value, out: Value) -> bool {
    input.ty(ir) == out.ty(ir) && width(ir, between) >= width(ir, input)
}

pattern! {
    /// What was extended with zeros has the sign zero.
    pub(super) fn extend_zeros(ir) {
        ExtSIOp { input: ExtUIOp { input } } => ExtUIOp::build(input),
    }

    /// A truncation that drops only some of the new bits leaves a shorter extension.
    pub(super) fn truncate_extension(ir) {
        TruncIOp { input: ExtSIOp { input }, out } if width(ir, out) > width(ir, input) => ExtSIOp::build(input),
        TruncIOp { input: ExtUIOp { input }, out } if width(ir, out) > width(ir, input) => ExtUIOp::build(input),
    }

    /// It does not matter what a shift fills with if exactly those bits are dropped.
    pub(super) fn truncate_signed_shift(ir) {
        TruncIOp { input: ShRSIOp { lhs, rhs: bits @ const amount, is_exact }, overflow, out }
            if bits.constant_i64(ir) == Some((width(ir, lhs) - width(ir, out)).into())
            => TruncIOp::build(ShRUIOp::build(lhs, ConstantOp::build(amount)).is_exact(is_exact))
                .overflow(after_unsigned_shift(overflow)),
    }

    /// An integer is converted straight to the narrow float, if the step between does not round it.
    pub(super) fn truncate_converted_integer(ir) {
        TruncFOp { input: wide @ SIToFPOp { input }, rounding_mode: None, out } if rounds_once(ir, input, true, wide, out)
            => SIToFPOp::build(input),
        TruncFOp { input: wide @ UIToFPOp { input }, rounding_mode: None, out } if rounds_once(ir, input, false, wide, out)
            => UIToFPOp::build(input),
    }

    /// A cast that loses no bits and its reverse cancel, and a cast to `index` extends by itself.
    pub(super) fn signed_index_cast(ir) {
        IndexCastOp { input: between @ IndexCastOp { input }, out } if is_round_trip(ir, input, between, out) => input,
        IndexCastOp { input: ExtSIOp { input } } => IndexCastOp::build(input),
    }

    /// The same, for unsigned integers.
    pub(super) fn unsigned_index_cast(ir) {
        IndexCastUIOp { input: between @ IndexCastUIOp { input }, out } if is_round_trip(ir, input, between, out) => input,
        IndexCastUIOp { input: ExtUIOp { input } } => IndexCastUIOp::build(input),
    }

    /// Only the last reading of the bits counts.
    pub(super) fn bitcast_twice(ir) {
        BitcastOp { input: BitcastOp { input } } => BitcastOp::build(input),
    }
}
