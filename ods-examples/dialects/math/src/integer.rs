//! Functions of integers.

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_arith::{IntBinary, fold};
use opdef_ub::CreatesPoison;

/// A power takes a multiplication for each bit of its exponent, which is too slow to fold for longer ones.
const MAX_EXPONENT_BITS: u32 = 1024;

/// An op on one integer of its result's type.
#[op_family(traits = [Pure, SameOperandsAndResultType, Elementwise], format = "$operand attr-dict `:` type($result)")]
struct IntUnary {
    operand: Operand<SignlessIntegerOrIndexLike>,
    result: OpResult<SignlessIntegerOrIndexLike>,
}

/// Gives the magnitude of a signed integer. The least value stays as it is.
///
/// ```mlir
/// %a = arith.constant -5 : i8
/// %b = math.absi %a : i8 // 5
/// ```
#[op(name = "absi", extends = IntUnary)]
pub struct AbsIOp;

/// Counts the zeros above the highest set bit. Zero gives the width.
///
/// ```mlir
/// %a = arith.constant 12 : i8
/// %b = math.ctlz %a : i8 // 4
/// ```
#[op(name = "ctlz", extends = IntUnary)]
pub struct CountLeadingZerosOp;

/// Counts the zeros below the lowest set bit. Zero gives the width.
///
/// ```mlir
/// %a = arith.constant 12 : i8
/// %b = math.cttz %a : i8 // 2
/// ```
#[op(name = "cttz", extends = IntUnary)]
pub struct CountTrailingZerosOp;

/// Counts the bits that are set.
///
/// ```mlir
/// %a = arith.constant 13 : i8
/// %b = math.ctpop %a : i8 // 3
/// ```
#[op(name = "ctpop", extends = IntUnary)]
pub struct CtPopOp;

/// Raises a signed integer to a signed power, and wraps around.
///
/// A negative power is rounded toward zero, and that of zero is poison.
///
/// ```mlir
/// %a = arith.constant -3 : i8
/// %b = arith.constant 3 : i8
/// %c = math.ipowi %a, %b : i8 // -27
/// ```
#[op(name = "ipowi", extends = IntBinary, traits = [Pure], interfaces = [CreatesPoison])]
pub struct IPowIOp;

impl CreatesPoison for IPowIOp {
    fn may_create_poison(&self, ir: &Ir) -> bool {
        self.lhs(ir).constant_int(ir).is_none_or(ApInt::is_zero)
            && self.rhs(ir).constant_int(ir).is_none_or(ApInt::is_negative)
    }
}

/// Folds an op that counts some of the bits of its operand.
fn count(ir: &Ir, op: Op, count: fn(&ApInt) -> u32) -> Option<Folded> {
    fold::unary(ir, op, |bits: ApInt| Some(ApInt::from_u64(bits.width(), count(&bits).into())))
}

impl Fold for AbsIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold::unary(ir, *self, |number: ApInt| Some(if number.is_negative() { -&number } else { number }))
    }
}

impl Fold for CountLeadingZerosOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        count(ir, *self, |bits| bits.width() - bits.active_bits())
    }
}

impl Fold for CountTrailingZerosOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // Subtracting one sets exactly the trailing zeros.
        count(ir, *self, |bits| (&(bits - &ApInt::one(bits.width())) & &!bits).active_bits())
    }
}

impl Fold for CtPopOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        count(ir, *self, |bits| {
            let words = (0..bits.width()).step_by(64).map(|start| bits.shift_right_unsigned(start).low_u64());
            words.map(u64::count_ones).sum()
        })
    }
}

impl Fold for IPowIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold::integers(ir, *self, power)
    }
}

fn power(base: &ApInt, exponent: &ApInt) -> Option<ApInt> {
    let one = ApInt::one(base.width());
    let has_bit = |position| exponent.shift_right_unsigned(position).low_u64() & 1 == 1;
    if *base == one || base.is_all_ones() {
        return Some(if has_bit(0) { base.clone() } else { one });
    }
    if exponent.is_negative() {
        return (!base.is_zero()).then(|| ApInt::zero(base.width()));
    }
    if exponent.active_bits() > MAX_EXPONENT_BITS {
        return None;
    }
    let mut result = one;
    for position in (0..exponent.active_bits()).rev() {
        result = &result * &result;
        if has_bit(position) {
            result = &result * base;
        }
    }
    Some(result)
}
