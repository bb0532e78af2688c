//! Loops and conditions as those of `scf`.

use opdef::prelude::*;
use opdef_arith::{AndIOp, CmpIOp, CmpIPredicate, ConstantOp};
use opdef_scf as scf;

use super::expand::{expand, expand_extremum};
use crate::value_map::Extremum;
use crate::{ForOp, IfOp, ValueMap, YieldOp};

/// Replaces `old` with `new`, which gets its regions.
pub(super) fn hand_over(rw: &mut Rewriter, old: Op, new: Op) -> Option<()> {
    rw.move_regions(old, new)?;
    rw.replace(old, new)
}

fn result_types(ir: &Ir, op: Op) -> Vec<Type> {
    op.result_types(ir).collect()
}

pub(super) fn lower_for(op: ForOp, rw: &mut Rewriter) -> Option<()> {
    let [lower, upper] = op.bound_maps(rw);
    let lower = expand_extremum(&lower, Extremum::Max, rw)?;
    let upper = expand_extremum(&upper, Extremum::Min, rw)?;
    let step = rw.create_value(ConstantOp::index(op.step(rw)));
    let new = rw.create(scf::ForOp::build(lower, upper, step, op.inits(rw)).returning(result_types(rw, *op)));
    hand_over(rw, *op, *new)
}

pub(super) fn lower_if(op: IfOp, rw: &mut Rewriter) -> Option<()> {
    let set = op.condition(rw);
    let applied = ValueMap::of(set.to_map(), op.inputs(rw));
    let zero = rw.create_value(ConstantOp::index(0));
    let mut all = None;
    for constraint in set.constraints() {
        let value = expand(&applied, constraint.expr, rw)?;
        let predicate = if constraint.is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        let holds = rw.create_value(CmpIOp::build(predicate, value, zero));
        all = Some(all.map_or(holds, |earlier| rw.create_value(AndIOp::build(earlier, holds))));
    }
    let condition = all.unwrap_or_else(|| rw.create_value(ConstantOp::integer(Type::I1, 1)));
    let new = rw.create(scf::IfOp::build(condition).returning(result_types(rw, *op)));
    hand_over(rw, *op, *new)
}

pub(super) fn lower_yield(op: YieldOp, rw: &mut Rewriter) -> Option<()> {
    rw.replace(op, scf::YieldOp::build(op.values(rw)))
}
