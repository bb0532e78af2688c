//! Divisions that round up or down, as one that rounds toward zero and a correction.
//!
//! Only the division can trap, and it does for the same operands as the op that it comes from.

use opdef::prelude::*;

use crate::CmpIPredicate::{Ne, Sge, Slt};
use crate::{
    AddIOp, AndIOp, CeilDivSIOp, CeilDivUIOp, CmpIOp, ConstantOp, DivSIOp, DivUIOp, FloorDivSIOp, MulIOp, SelectOp,
    XOrIOp, splat,
};

pub(super) fn add(patterns: &mut Patterns) {
    patterns.add(expand_ceildivui).add(expand_ceildivsi).add(expand_floordivsi);
}

fn expand_ceildivui(op: CeilDivUIOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let one = splat(op.result_type(rw), 1)?;
    let quotient = rw.create_value(DivUIOp::build(op.lhs(rw), op.rhs(rw)));
    let is_inexact = CmpIOp::build(Ne, MulIOp::build(quotient, op.rhs(rw)), op.lhs(rw));
    rw.replace(op, SelectOp::build(is_inexact, AddIOp::build(quotient, ConstantOp::build(one)), quotient))
}

fn expand_ceildivsi(op: CeilDivSIOp, rw: &mut Rewriter<'_>) -> Option<()> {
    expand_signed(*op, 1, rw)
}

fn expand_floordivsi(op: FloorDivSIOp, rw: &mut Rewriter<'_>) -> Option<()> {
    expand_signed(*op, -1, rw)
}

/// Adds `step` to an inexact quotient that has the sign of `step`.
fn expand_signed(op: Op, step: i64, rw: &mut Rewriter<'_>) -> Option<()> {
    let &[lhs, rhs] = op.operands(rw) else { return None };
    let [zero, correction] = [splat(lhs.ty(rw), 0)?, splat(lhs.ty(rw), step)?].map(ConstantOp::build);
    let quotient = rw.create_value(DivSIOp::build(lhs, rhs));
    let is_inexact = CmpIOp::build(Ne, MulIOp::build(quotient, rhs), lhs);
    let has_sign_of_step = CmpIOp::build(if step < 0 { Slt } else { Sge }, XOrIOp::build(lhs, rhs), zero);
    let is_short = AndIOp::build(is_inexact, has_sign_of_step);
    rw.replace(op, SelectOp::build(is_short, AddIOp::build(quotient, correction), quotient))
}
