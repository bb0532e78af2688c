//! The canonicalization patterns.

mod casts;
mod compare;
mod float;
mod logic;
mod sums;

use opdef::prelude::*;

use crate::*;

/// Lists each op's patterns. Of two that match as many ops, the first is tried first.
macro_rules! canonical {
    ($($op:ident: $($pattern:path),+;)*) => {$(
        impl Canonicalize for $op {
            fn canonicalize(patterns: &mut Patterns) {
                $(patterns.add($pattern);)+
            }
        }
    )*};
}

canonical! {
    AddIOp: sums::add_constants, sums::add_negation;
    SubIOp: sums::subtract_constants, sums::subtract_minuend;
    MulIOp: sums::multiply_constants;
    AddUIExtendedOp: sums::unused_carry;
    MulSIExtendedOp: sums::unused_signed_high_half, sums::signed_product_with_one;
    MulUIExtendedOp: sums::unused_unsigned_high_half;
    AndIOp: logic::and_before_extension;
    OrIOp: logic::or_before_extension;
    XOrIOp: logic::invert_comparison, logic::xor_before_extension;
    MulFOp: float::multiply_negations;
    DivFOp: float::divide_negations;
    ExtSIOp: casts::extend_zeros;
    TruncIOp: casts::truncate_extension, casts::truncate_signed_shift;
    TruncFOp: casts::truncate_converted_integer;
    IndexCastOp: casts::signed_index_cast;
    IndexCastUIOp: casts::unsigned_index_cast;
    BitcastOp: casts::bitcast_twice;
    CmpIOp: compare::equate_before_extension;
    CmpFOp: float::compare_as_integers;
    SelectOp: compare::nested_select, compare::select_on_negation, compare::select_as_logic;
}
