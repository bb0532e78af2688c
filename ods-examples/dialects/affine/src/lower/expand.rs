//! Affine expressions as arithmetic on indices.
//!
//! Sums and products wrap, which gives the exact value wherever that [fits](opdef::affine#overflow) in 64 bits.

use opdef::affine::{AffineExpr, AffineExprKind, AffineOp};
use opdef::prelude::*;
use opdef::stack;
use opdef_arith::{
    AddIOp, CmpIOp, CmpIPredicate, ConstantOp, DivSIOp, MaxSIOp, MinSIOp, MulIOp, Overflow, RemSIOp, SelectOp, SubIOp,
};

use crate::ValueMap;
use crate::value_map::Extremum;

/// Creates the ops that compute each result.
pub(super) fn expand_all(applied: &ValueMap, rw: &mut Rewriter) -> Option<Vec<Value>> {
    applied.map.results().iter().map(|&result| expand(applied, result, rw)).collect()
}

/// Creates the ops that compute the least or the greatest result.
pub(super) fn expand_extremum(applied: &ValueMap, extremum: Extremum, rw: &mut Rewriter) -> Option<Value> {
    expand_all(applied, rw)?.into_iter().reduce(|best, next| match extremum {
        Extremum::Min => rw.create_value(MinSIOp::build(best, next)),
        Extremum::Max => rw.create_value(MaxSIOp::build(best, next)),
    })
}

/// Creates the ops that compute a value that must fit in 64 bits: a result, a dividend or a divisor.
pub(super) fn expand(applied: &ValueMap, expr: AffineExpr, rw: &mut Rewriter) -> Option<Value> {
    expand_part(applied, expr, true, rw)
}

fn expand_part(applied: &ValueMap, expr: AffineExpr, must_fit: bool, rw: &mut Rewriter) -> Option<Value> {
    let (op, lhs, rhs) = match expr.kind() {
        AffineExprKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        AffineExprKind::Constant(value) => return Some(rw.create_value(ConstantOp::index(value))),
        _ => return applied.operand(expr),
    };
    if op.is_division() && rhs.as_constant().is_some_and(|divisor| divisor <= 0) {
        let noun = if op == AffineOp::Mod { "modulo" } else { "division" };
        return rw
            .fail(Diagnostic::error(rw.location(), format_args!("{noun} by non-positive value is not supported")));
    }
    let left = stack::grow(|| expand_part(applied, lhs, op.is_division(), rw))?;
    let right = stack::grow(|| expand_part(applied, rhs, op.is_division(), rw))?;
    Some(match op {
        AffineOp::Add => rw.create_value(AddIOp::build(left, right)),
        AffineOp::Mul => {
            let fits = |part| applied.range(rw, part).is_some();
            // A factor of a product that fits can itself overflow only as 2^63 times -1.
            let factors_fit = || rhs.as_constant().is_some_and(|factor| factor != -1) || fits(lhs) && fits(rhs);
            let never_wraps = must_fit && factors_fit() || fits(expr);
            let product = MulIOp::build(left, right);
            rw.create_value(if never_wraps { product.overflow(Overflow::Nsw) } else { product })
        }
        AffineOp::Mod => modulo(rw, left, right),
        AffineOp::FloorDiv => floor_divide(rw, left, right),
        AffineOp::CeilDiv => {
            let can_negate = applied.range(rw, lhs).is_some_and(|range| !range.contains(&i64::MIN));
            if can_negate { ceil_divide_magnitude(rw, left, right) } else { ceil_divide(rw, left, right) }
        }
    })
}

/// `remsi` has the sign of the dividend, so a negative remainder gets the divisor added.
fn modulo(b: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let remainder = b.create_value(RemSIOp::build(dividend, divisor));
    let zero = b.create_value(ConstantOp::index(0));
    let is_negative = b.create_value(CmpIOp::build(CmpIPredicate::Slt, remainder, zero));
    let raised = b.create_value(AddIOp::build(remainder, divisor));
    b.create_value(SelectOp::build(is_negative, raised, remainder))
}

/// `a < 0 ? -1 - (-1 - a) / b : a / b`, with one division.
fn floor_divide(b: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let [zero, minus_one] = [0, -1].map(|value| b.create_value(ConstantOp::index(value)));
    let is_negative = b.create_value(CmpIOp::build(CmpIPredicate::Slt, dividend, zero));
    let mirror = |b: &mut Builder, value| {
        let mirrored = b.create_value(SubIOp::build(minus_one, value));
        b.create_value(SelectOp::build(is_negative, mirrored, value))
    };
    let magnitude = mirror(b, dividend);
    let quotient = b.create_value(DivSIOp::build(magnitude, divisor));
    mirror(b, quotient)
}

/// `a <= 0 ? a / b : (a - 1) / b + 1`, with one division.
fn ceil_divide(b: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let [zero, one] = [0, 1].map(|value| b.create_value(ConstantOp::index(value)));
    let is_low = b.create_value(CmpIOp::build(CmpIPredicate::Sle, dividend, zero));
    let carry = b.create_value(SelectOp::build(is_low, zero, one));
    let lowered = b.create_value(SubIOp::build(dividend, carry));
    let quotient = b.create_value(DivSIOp::build(lowered, divisor));
    b.create_value(AddIOp::build(quotient, carry))
}

/// `a <= 0 ? -(-a / b) : (a - 1) / b + 1`, which is MLIR's form. It is wrong for the least index.
fn ceil_divide_magnitude(b: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let [zero, one] = [0, 1].map(|value| b.create_value(ConstantOp::index(value)));
    let is_low = b.create_value(CmpIOp::build(CmpIPredicate::Sle, dividend, zero));
    let [negated, lowered] = [(zero, dividend), (dividend, one)].map(|(x, y)| b.create_value(SubIOp::build(x, y)));
    let magnitude = b.create_value(SelectOp::build(is_low, negated, lowered));
    let quotient = b.create_value(DivSIOp::build(magnitude, divisor));
    let negated = b.create_value(SubIOp::build(zero, quotient));
    let raised = b.create_value(AddIOp::build(quotient, one));
    b.create_value(SelectOp::build(is_low, negated, raised))
}
