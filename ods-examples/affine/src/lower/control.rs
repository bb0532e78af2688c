//! Loops and conditions as those of `scf`.

use opdef::prelude::*;
use opdef_arith::{self as arith, AndIOp, AtomicRmwKind, CmpIOp, CmpIPredicate, ConstantOp};
use opdef_scf as scf;

use super::expand::{expand, expand_extremum};
use crate::value_map::Extremum;
use crate::{ForOp, IfOp, ParallelOp, ValueMap, YieldOp};

/// Replaces `old` with `new`, which gets its regions.
fn hand_over(rw: &mut Rewriter, old: Op, new: Op) -> Option<()> {
    rw.move_regions(old, new)?;
    rw.replace(old, new)
}

fn result_types(ir: &Ir, op: Op) -> Vec<Type> {
    op.result_types(ir).collect()
}

pub(super) fn lower_for(op: ForOp, rw: &mut Rewriter) -> Option<()> {
    let [lower, upper] = op.bound_maps(rw);
    let (lower, upper) = (expand_extremum(&lower, Extremum::Max, rw)?, expand_extremum(&upper, Extremum::Min, rw)?);
    let step = rw.create_value(ConstantOp::index(op.step(rw)));
    let new = rw.create(scf::ForOp::build(lower, upper, step, op.inits(rw)).returning(result_types(rw, *op)));
    hand_over(rw, *op, *new)
}

pub(super) fn lower_if(op: IfOp, rw: &mut Rewriter) -> Option<()> {
    let set = op.condition(rw);
    let applied = ValueMap::of(set.to_map(), op.inputs(rw));
    let (zero, mut all) = (rw.create_value(ConstantOp::index(0)), None);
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

pub(super) fn lower_parallel(op: ParallelOp, rw: &mut Rewriter) -> Option<()> {
    let (types, kinds) = (result_types(rw, *op), op.reductions(rw));
    let identities: Option<Vec<_>> = kinds.iter().zip(&types).map(|(kind, &ty)| identity(kind, ty)).collect();
    let (identities, terminator) = (identities?, op.region(rw).entry(rw)?.last_op(rw)?);

    let ([lower_map, upper_map], [lower_groups, upper_groups]) = (op.bound_maps(rw), op.bound_groups(rw));
    let (mut lower, mut upper) = (Vec::new(), Vec::new());
    for (starts, ends) in lower_groups.into_iter().zip(upper_groups) {
        lower.push(expand_extremum(&lower_map.with_results(starts.iter().copied()), Extremum::Max, rw)?);
        upper.push(expand_extremum(&upper_map.with_results(ends.iter().copied()), Extremum::Min, rw)?);
    }
    let steps: Vec<_> = op.steps(rw).iter().map(|step| rw.create_value(ConstantOp::index(step))).collect();
    let inits: Vec<_> = identities.into_iter().map(|identity| rw.create_value(ConstantOp::build(identity))).collect();
    let new = rw.create(scf::ParallelOp::build(lower, upper, steps, inits).returning(&types));

    rw.set_point(InsertPoint::Before(terminator));
    let reduce = rw.create(scf::ReduceOp::build(terminator.operands(rw), types.len()).located(terminator.location(rw)));
    for ((region, kind), ty) in reduce.reductions(rw).to_vec().into_iter().zip(kinds).zip(types) {
        let (block, mut inside) = rw.fill(region, [ty; 2]);
        let mut state = OpState::new(combiner(kind)?, inside.location());
        state.add_operands(block.arguments(&inside).iter().copied()).add_result_types([ty]);
        let combined = inside.create_from(state).results(&inside)[0];
        inside.create(scf::ReduceReturnOp::build(combined));
    }
    rw.erase(terminator)?;
    hand_over(rw, *op, *new)
}

/// The value that a reduction starts from, if `arith` can compute in `ty`.
fn identity(kind: AtomicRmwKind, ty: Type) -> Option<Attribute> {
    match kind {
        _ if !ty.is_float() && !ty.is_signless_integer() => None,
        AtomicRmwKind::Addf | AtomicRmwKind::Addi | AtomicRmwKind::Ori => arith::splat(ty, 0),
        AtomicRmwKind::Mulf | AtomicRmwKind::Muli => arith::splat(ty, 1),
        AtomicRmwKind::Andi => arith::splat(ty, -1),
        AtomicRmwKind::Maximumf => Some(Attribute::float(ty, f64::NEG_INFINITY)),
        AtomicRmwKind::Minimumf => Some(Attribute::float(ty, f64::INFINITY)),
        _ => None,
    }
}

fn combiner(kind: AtomicRmwKind) -> Option<OpName> {
    Some(match kind {
        AtomicRmwKind::Addf => arith::AddFOp::NAME,
        AtomicRmwKind::Addi => arith::AddIOp::NAME,
        AtomicRmwKind::Ori => arith::OrIOp::NAME,
        AtomicRmwKind::Mulf => arith::MulFOp::NAME,
        AtomicRmwKind::Muli => arith::MulIOp::NAME,
        AtomicRmwKind::Andi => arith::AndIOp::NAME,
        AtomicRmwKind::Maximumf => arith::MaximumFOp::NAME,
        AtomicRmwKind::Minimumf => arith::MinimumFOp::NAME,
        _ => return None,
    })
}
