//! Folding and regrouping the ops on two indices, in a way that suits both widths of `index`.
//!
//! A constant holds 64 bits, of which a 32-bit target takes the low half. So a result may be folded if its low half
//! is what the op computes from the low halves of its operands.

use std::cmp::{max_by, min_by};

use opdef::num::ApInt;
use opdef::prelude::*;

use crate::binary::*;
use crate::constant::ConstantOp;

/// The bits of an `index` on the narrowest target.
pub(crate) const NARROW: u32 = 32;

/// An op on two indices.
trait Arithmetic: TypedOp {
    /// The right operand with which the op gives its left one, where MLIR folds that.
    const IDENTITY: Option<i64>;

    /// The result for operands of one width, unless it is undefined or poison.
    fn compute(lhs: &ApInt, rhs: &ApInt) -> Option<ApInt>;
}

/// What `O` gives for two values, if they are constants and the width does not matter.
fn evaluate<O: Arithmetic>(ir: &Ir, lhs: Value, rhs: Value) -> Option<i64> {
    let lhs = lhs.constant_int(ir)?;
    let rhs = rhs.constant_int(ir)?;
    let wide = O::compute(lhs, rhs)?;
    let narrow = O::compute(&lhs.trunc(NARROW), &rhs.trunc(NARROW))?;
    (wide.trunc(NARROW) == narrow).then(|| wide.low_i64())
}

fn fold<O: Arithmetic>(op: O, ir: &Ir) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    if let Some(result) = evaluate::<O>(ir, lhs, rhs) {
        return Some(Attribute::index(result).into());
    }
    match rhs.constant_i64(ir)? {
        0 if O::NAME == MulOp::NAME => Some(rhs.into()),
        constant if O::IDENTITY == Some(constant) => Some(lhs.into()),
        _ => None,
    }
}

macro_rules! arithmetic {
    ($($op:ident, $identity:expr, |$lhs:ident, $rhs:ident| $result:expr;)*) => {$(
        impl Arithmetic for $op {
            const IDENTITY: Option<i64> = $identity;

            fn compute($lhs: &ApInt, $rhs: &ApInt) -> Option<ApInt> {
                $result
            }
        }

        impl Fold for $op {
            fn fold(self, ir: &Ir) -> Option<Folded> {
                fold(self, ir)
            }
        }
    )*};
}

arithmetic! {
    AddOp, Some(0), |a, b| Some(a + b);
    SubOp, Some(0), |a, b| Some(a - b);
    MulOp, Some(1), |a, b| Some(a * b);
    DivSOp, None, |a, b| Some(a.div_rem_signed(b)?.0);
    DivUOp, None, |a, b| Some(a.div_rem_unsigned(b)?.0);
    CeilDivSOp, None, |a, b| Some(rounded(a.div_rem_signed(b)?, (a.is_negative() == b.is_negative()).into()));
    CeilDivUOp, None, |a, b| Some(rounded(a.div_rem_unsigned(b)?, 1));
    FloorDivSOp, None, |a, b| Some(rounded(a.div_rem_signed(b)?, -i64::from(a.is_negative() != b.is_negative())));
    RemSOp, None, |a, b| Some(a.div_rem_signed(b)?.1);
    RemUOp, None, |a, b| Some(a.div_rem_unsigned(b)?.1);
    MaxSOp, None, |a, b| Some(max_by(a, b, |a, b| a.cmp_signed(b)).clone());
    MaxUOp, None, |a, b| Some(max_by(a, b, |a, b| a.cmp_unsigned(b)).clone());
    MinSOp, None, |a, b| Some(min_by(a, b, |a, b| a.cmp_signed(b)).clone());
    MinUOp, None, |a, b| Some(min_by(a, b, |a, b| a.cmp_unsigned(b)).clone());
    ShlOp, None, |a, b| Some(a.shift_left(shift_amount(b)?));
    ShrSOp, None, |a, b| Some(a.shift_right_signed(shift_amount(b)?));
    ShrUOp, None, |a, b| Some(a.shift_right_unsigned(shift_amount(b)?));
    AndOp, None, |a, b| Some(a & b);
    OrOp, None, |a, b| Some(a | b);
    XOrOp, None, |a, b| Some(a ^ b);
}

/// The quotient, moved by `step` if there is a remainder.
fn rounded((quotient, remainder): (ApInt, ApInt), step: i64) -> ApInt {
    if remainder.is_zero() {
        return quotient;
    }
    &quotient + &ApInt::from_i64(quotient.width(), step)
}

fn shift_amount(amount: &ApInt) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&bits| bits < amount.width())
}

/// `(x + 1) + 2` is `x + 3`, and likewise for the other associative ops.
fn merge_constants<O: Arithmetic>(op: O, rw: &mut Rewriter<'_>) -> Option<()> {
    let &[inner, outer_constant] = op.operands(rw) else { return None };
    let inner = inner.defining_op(rw).filter(|inner| inner.name(rw) == O::NAME)?;
    let &[variable, inner_constant] = inner.operands(rw) else { return None };
    let merged = evaluate::<O>(rw, outer_constant, inner_constant)?;
    let merged = rw.create_value(ConstantOp::build(merged));
    let mut state = OpState::new(O::NAME, rw.location());
    state.add_operands([variable, merged]).add_result_types([Type::INDEX]);
    let new = rw.create_from(state);
    rw.replace(*op, new)
}

macro_rules! associative {
    ($($op:ident),*) => {$(
        impl Canonicalize for $op {
            fn canonicalize(patterns: &mut Patterns) {
                patterns.add(Pattern::new(merge_constants::<Self>).label("merge_constants"));
            }
        }
    )*};
}

associative!(AddOp, MulOp, MaxSOp, MaxUOp, MinSOp, MinUOp, AndOp, OrOp, XOrOp);
