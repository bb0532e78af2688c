//! Conversions of what was converted.

use opdef::prelude::*;

use crate::{
    BitcastOp, ConstantOp, ExtSIOp, ExtUIOp, IndexCastOp, IndexCastUIOp, SIToFPOp, ShRSIOp, ShRUIOp, TruncFOp,
    TruncIOp, UIToFPOp,
};

/// The width of an element of `value`.
fn width(ir: &Ir, value: Value) -> i64 {
    value.ty(ir).element_type_or_self().bit_width().map_or(0, i64::from)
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
            if bits.constant_i64(ir) == Some(width(ir, lhs) - width(ir, out))
            => TruncIOp::build(ShRUIOp::build(lhs, ConstantOp::build(amount)).is_exact(is_exact)).overflow(overflow),
    }

    /// An integer is converted straight to the narrow float.
    pub(super) fn truncate_converted_integer(ir) {
        TruncFOp { input: SIToFPOp { input }, rounding_mode: None } => SIToFPOp::build(input),
        TruncFOp { input: UIToFPOp { input }, rounding_mode: None } => UIToFPOp::build(input),
    }

    /// A cast and its reverse cancel, and a cast to `index` extends by itself.
    pub(super) fn signed_index_cast(ir) {
        IndexCastOp { input: IndexCastOp { input }, out } if input.ty(ir) == out.ty(ir) => input,
        IndexCastOp { input: ExtSIOp { input } } => IndexCastOp::build(input),
    }

    /// The same, for unsigned integers.
    pub(super) fn unsigned_index_cast(ir) {
        IndexCastUIOp { input: IndexCastUIOp { input }, out } if input.ty(ir) == out.ty(ir) => input,
        IndexCastUIOp { input: ExtUIOp { input } } => IndexCastUIOp::build(input),
    }

    /// Only the last reading of the bits counts.
    pub(super) fn bitcast_twice(ir) {
        BitcastOp { input: BitcastOp { input } } => BitcastOp::build(input),
    }
}
