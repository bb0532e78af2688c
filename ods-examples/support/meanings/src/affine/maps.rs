//! The values of affine maps, as [`opdef::affine`] defines them. `None` stands for poison.

use num_bigint::BigInt;
use opdef::affine::{AffineExpr, AffineExprKind, AffineOp};
use opdef::{Ir, Value};
use opdef_affine::{AppliesMap, ApplyOp, MaxOp, MinOp, ValueMap};
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome};

pub(super) fn apply(op: ApplyOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    choose(&op.value_map(ir), machine, |values| values.first())
}

pub(super) fn min(op: MinOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    choose(&op.value_map(ir), machine, |values| values.iter().min())
}

pub(super) fn max(op: MaxOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    choose(&op.value_map(ir), machine, |values| values.iter().max())
}

/// One of the results of a map, which is poison if any of them is.
fn choose(applied: &ValueMap, machine: &mut Machine<'_>, pick: fn(&[i64]) -> Option<&i64>) -> Outcome<Flow> {
    let values: Option<Vec<i64>> = results(applied, machine)?.into_iter().collect();
    Ok(to_datum(values.and_then(|values| pick(&values).copied())).into())
}

/// The results of a map that an op depends on, such as subscripts or bounds.
pub(super) fn defined_results(applied: &ValueMap, machine: &mut Machine<'_>) -> Outcome<Vec<i64>> {
    let values: Option<Vec<i64>> = results(applied, machine)?.into_iter().collect();
    values.ok_or_else(|| Fault::undefined("its map overflows, or depends on poison"))
}

pub(super) fn results(applied: &ValueMap, machine: &mut Machine<'_>) -> Outcome<Vec<Option<i64>>> {
    let inputs = get_indices(machine, &applied.operands)?;
    let (dims, symbols) = inputs.split_at(applied.map.num_dims() as usize);
    applied.map.results().iter().map(|&expr| evaluate(expr, dims, symbols, machine)).collect()
}

fn evaluate(
    expr: AffineExpr,
    dims: &[Option<i64>],
    symbols: &[Option<i64>],
    machine: &mut Machine<'_>,
) -> Outcome<Option<i64>> {
    let parts: Vec<AffineExpr> = expr.walk().collect();
    machine.take_steps(parts.len() as u64)?;
    // Backwards, each operator comes after its operands, and finds the left one on top.
    let mut stack: Vec<Option<BigInt>> = Vec::new();
    for part in parts.into_iter().rev() {
        let value = match part.kind() {
            AffineExprKind::Constant(value) => Some(value.into()),
            AffineExprKind::Dim(position) => dims[position as usize].map(BigInt::from),
            AffineExprKind::Symbol(position) => symbols[position as usize].map(BigInt::from),
            AffineExprKind::Binary(op, ..) => {
                let lhs = stack.pop().flatten();
                let rhs = stack.pop().flatten();
                operate(op, lhs, rhs)?
            }
        };
        stack.push(value);
    }
    Ok(narrow(stack.pop().flatten()))
}

fn operate(op: AffineOp, lhs: Option<BigInt>, rhs: Option<BigInt>) -> Outcome<Option<BigInt>> {
    let divide: fn(i64, i64) -> i64 = match op {
        AffineOp::Add => return Ok(lhs.zip(rhs).map(|(lhs, rhs)| lhs + rhs)),
        AffineOp::Mul => return Ok(lhs.zip(rhs).map(|(lhs, rhs)| lhs * rhs)),
        AffineOp::Mod => i64::rem_euclid,
        AffineOp::FloorDiv => i64::div_euclid,
        AffineOp::CeilDiv => |a, b| a.div_euclid(b) + i64::from(a % b != 0),
    };
    match narrow(rhs) {
        Some(divisor @ 1..) => Ok(narrow(lhs).map(|dividend| divide(dividend, divisor).into())),
        Some(divisor) => Err(Fault::undefined(format_args!("`{}` by {divisor}, which is not positive", op.spelling()))),
        None => Err(Fault::undefined("a divisor overflows, or depends on poison")),
    }
}

fn narrow(value: Option<BigInt>) -> Option<i64> {
    value?.try_into().ok()
}

pub(super) fn get_indices(machine: &Machine<'_>, values: &[Value]) -> Outcome<Vec<Option<i64>>> {
    values.iter().map(|&value| get_index(machine, value)).collect()
}

pub(super) fn get_index(machine: &Machine<'_>, value: Value) -> Outcome<Option<i64>> {
    match machine.get(value)? {
        Datum::Poison => Ok(None),
        index => index.as_i64().map(Some),
    }
}

pub(super) fn to_datum(index: Option<i64>) -> Datum {
    index.map_or(Datum::Poison, Datum::index)
}
