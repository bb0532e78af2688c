//! Affine expressions as arithmetic on indices.

use opdef::affine::{AffineExpr, AffineExprKind, AffineOp};
use opdef::prelude::*;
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

pub(super) fn expand(applied: &ValueMap, expr: AffineExpr, rw: &mut Rewriter) -> Option<Value> {
    let (op, lhs, rhs) = match expr.kind() {
        AffineExprKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        AffineExprKind::Constant(value) => return Some(rw.create_value(ConstantOp::index(value))),
        _ => return applied.operand(expr),
    };
    if !matches!(op, AffineOp::Add | AffineOp::Mul) && rhs.as_constant().is_some_and(|divisor| divisor <= 0) {
        let noun = if op == AffineOp::Mod { "modulo" } else { "division" };
        return rw
            .fail(Diagnostic::error(rw.location(), format_args!("{noun} by non-positive value is not supported")));
    }
    let (lhs, rhs) = (expand(applied, lhs, rw)?, expand(applied, rhs, rw)?);
    Some(match op {
        AffineOp::Add => rw.create_value(AddIOp::build(lhs, rhs)),
        AffineOp::Mul => rw.create_value(MulIOp::build(lhs, rhs).overflow(Overflow::Nsw)),
        AffineOp::Mod => modulo(rw, lhs, rhs),
        AffineOp::FloorDiv => floor_divide(rw, lhs, rhs),
        AffineOp::CeilDiv => ceil_divide(rw, lhs, rhs),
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

/// `a <= 0 ? -(-a / b) : (a - 1) / b + 1`, with one division.
fn ceil_divide(b: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let [zero, one] = [0, 1].map(|value| b.create_value(ConstantOp::index(value)));
    let is_low = b.create_value(CmpIOp::build(CmpIPredicate::Sle, dividend, zero));
    let [negated, lowered] = [(zero, dividend), (dividend, one)].map(|(x, y)| b.create_value(SubIOp::build(x, y)));
    let magnitude = b.create_value(SelectOp::build(is_low, negated, lowered));
    let quotient = b.create_value(DivSIOp::build(magnitude, divisor));
    let negated = b.create_value(SubIOp::build(zero, quotient));
    let raised = b.create_value(AddIOp::build(quotient, one));
    b.create_value(SelectOp::build(is_low, negated, raised))
}
