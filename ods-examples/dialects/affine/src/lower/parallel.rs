//! `affine.parallel` as `scf.parallel`, with a region for each reduction.

use opdef::builtin::UnrealizedConversionCastOp;
use opdef::num::{ApFloat, ApInt, FloatKind, Rounding};
use opdef::prelude::*;
use opdef_arith::{self as arith, AtomicRmwKind, ConstantOp};
use opdef_scf as scf;
use opdef_ub::PoisonOp;

use super::control::hand_over;
use super::expand::expand_extremum;
use crate::ParallelOp;
use crate::value_map::Extremum;

pub(super) fn lower_parallel(op: ParallelOp, rw: &mut Rewriter) -> Option<()> {
    let body = op.region(rw).entry(rw)?;
    let terminator = body.last_op(rw)?;
    let types: Vec<Type> = op.result_types(rw).collect();
    let reductions: Vec<_> = op.reductions(rw).iter().zip(types.iter().copied()).collect();

    let [lower, upper, steps] = grid(op, rw)?;
    let inits: Option<Vec<_>> = reductions.iter().map(|&(kind, ty)| initial_value(rw, kind, ty)).collect();
    let new = rw.create(scf::ParallelOp::build(lower, upper, steps, inits?).returning(&types));
    if body.arguments(rw).is_empty() {
        let location = op.location(rw);
        rw.add_argument(body, Type::INDEX, location);
    }

    rw.set_point(InsertPoint::Before(terminator));
    let reduce = rw.create(scf::ReduceOp::build(terminator.operands(rw), types.len()).located(terminator.location(rw)));
    for (region, (kind, ty)) in reduce.reductions(rw).to_vec().into_iter().zip(reductions) {
        let (block, mut inside) = rw.fill(region, [ty; 2]);
        let operands = block.arguments(&inside).try_into().ok()?;
        let combined = combine(&mut inside, kind, operands);
        inside.create(scf::ReduceReturnOp::build(combined));
    }
    rw.erase(terminator)?;
    hand_over(rw, *op, *new)
}

/// Creates the lower bounds, the upper bounds and the steps.
fn grid(op: ParallelOp, rw: &mut Rewriter) -> Option<[Vec<Value>; 3]> {
    if op.induction_variables(rw).is_empty() {
        // A grid of no dimensions has one point, but `scf.parallel` needs a dimension.
        return Some([0, 1, 1].map(|value| vec![rw.create_value(ConstantOp::index(value))]));
    }
    let [lower_map, upper_map] = op.bound_maps(rw);
    let [lower_groups, upper_groups] = op.bound_groups(rw);
    let mut lower = Vec::new();
    let mut upper = Vec::new();
    for (starts, ends) in lower_groups.into_iter().zip(upper_groups) {
        lower.push(expand_extremum(&lower_map.with_results(starts.iter().copied()), Extremum::Max, rw)?);
        upper.push(expand_extremum(&upper_map.with_results(ends.iter().copied()), Extremum::Min, rw)?);
    }
    let steps = op.steps(rw).iter().map(|step| rw.create_value(ConstantOp::index(step))).collect();
    Some([lower, upper, steps])
}

/// Creates the value that a reduction starts from.
fn initial_value(b: &mut Builder, kind: AtomicRmwKind, ty: Type) -> Option<Value> {
    if kind == AtomicRmwKind::Assign {
        return Some(b.create_value(PoisonOp::build().returning(ty)));
    }
    let constant = b.create_value(ConstantOp::build(identity(kind, signless(ty))?));
    Some(reinterpret(b, constant, ty))
}

/// The value that leaves any other unchanged.
fn identity(kind: AtomicRmwKind, ty: Type) -> Option<Attribute> {
    use AtomicRmwKind::*;

    let integer = |make: fn(u32) -> ApInt| Some(IntegerAttr::new(ty, make(ty.int_width()?)).into());
    let float = |make: fn(FloatKind) -> ApFloat| Some(FloatAttr::new(make(ty.float_kind()?)).into());
    match kind {
        Addf | Addi | Ori | Xori | Maxu => arith::splat(ty, 0),
        Mulf | Muli => arith::splat(ty, 1),
        Andi | Minu => integer(ApInt::all_ones),
        Maxs => integer(ApInt::signed_min),
        Mins => integer(ApInt::signed_max),
        Maximumf => float(least),
        Minimumf => float(greatest),
        Maxnumf => float(|format| nan(format).unwrap_or_else(|| least(format))),
        Minnumf => float(|format| nan(format).unwrap_or_else(|| greatest(format))),
        Assign => None,
    }
}

fn nan(format: FloatKind) -> Option<ApFloat> {
    Some(ApFloat::from_f64(format, f64::NAN)).filter(|value| value.is_nan())
}

/// Infinity, or the greatest number of a format that has none.
fn greatest(format: FloatKind) -> ApFloat {
    let infinity = ApFloat::from_f64(format, f64::INFINITY);
    if infinity.is_infinite() {
        return infinity;
    }
    ApFloat::from_f64(FloatKind::F64, f64::MAX).convert(format, Rounding::TowardZero).0
}

fn least(format: FloatKind) -> ApFloat {
    let has_sign = ApFloat::from_f64(format, -1.0).is_negative();
    if has_sign { -greatest(format) } else { ApFloat::from_bits(format, 0) }
}

/// Creates the ops that reduce two values to one.
fn combine(b: &mut Builder, kind: AtomicRmwKind, [earlier, later]: [Value; 2]) -> Value {
    let name = match kind {
        AtomicRmwKind::Assign => return later,
        AtomicRmwKind::Addf => arith::AddFOp::NAME,
        AtomicRmwKind::Addi => arith::AddIOp::NAME,
        AtomicRmwKind::Andi => arith::AndIOp::NAME,
        AtomicRmwKind::Maximumf => arith::MaximumFOp::NAME,
        AtomicRmwKind::Maxnumf => arith::MaxNumFOp::NAME,
        AtomicRmwKind::Maxs => arith::MaxSIOp::NAME,
        AtomicRmwKind::Maxu => arith::MaxUIOp::NAME,
        AtomicRmwKind::Minimumf => arith::MinimumFOp::NAME,
        AtomicRmwKind::Minnumf => arith::MinNumFOp::NAME,
        AtomicRmwKind::Mins => arith::MinSIOp::NAME,
        AtomicRmwKind::Minu => arith::MinUIOp::NAME,
        AtomicRmwKind::Mulf => arith::MulFOp::NAME,
        AtomicRmwKind::Muli => arith::MulIOp::NAME,
        AtomicRmwKind::Ori => arith::OrIOp::NAME,
        AtomicRmwKind::Xori => arith::XOrIOp::NAME,
    };
    let ty = earlier.ty(b);
    let operands = [earlier, later].map(|operand| reinterpret(b, operand, signless(ty)));
    let mut state = OpState::new(name, b.location());
    state.add_operands(operands).add_result_types([signless(ty)]);
    let combined = b.create_from(state).results(b)[0];
    reinterpret(b, combined, ty)
}

/// The type in which `arith` computes with values of `ty`.
fn signless(ty: Type) -> Type {
    ty.int_width().filter(|_| ty.is_integer()).map_or(ty, Type::integer)
}

fn reinterpret(b: &mut Builder, value: Value, ty: Type) -> Value {
    if value.ty(b) == ty {
        return value;
    }
    b.create_value(UnrealizedConversionCastOp::build([value]).returning([ty]))
}
