//! The meanings of the `index` dialect, for indices of 64 bits.

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_index::*;
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};

use crate::arith::{on_integers, or_poison};

pub(crate) fn add(meanings: &mut Meanings) {
    meanings
        .add(|op: ConstantOp, ir, _| Ok(Datum::index(op.value(ir)).into()))
        .add(|op: BoolConstantOp, ir, _| Ok(ApInt::from_bool(op.value(ir)).into()))
        .add(|_: SizeOfOp, _, _| Ok(Datum::index(64).into()))
        .add(|op: CastSOp, ir, machine| cast(*op, ir, machine, ApInt::sext))
        .add(|op: CastUOp, ir, machine| cast(*op, ir, machine, ApInt::zext))
        .add(compare);

    binary::<AddOp>(meanings, |a, b| Some(a.wrapping_add(b)));
    binary::<SubOp>(meanings, |a, b| Some(a.wrapping_sub(b)));
    binary::<MulOp>(meanings, |a, b| Some(a.wrapping_mul(b)));
    binary::<MaxSOp>(meanings, |a, b| Some(a.cast_signed().max(b.cast_signed()).cast_unsigned()));
    binary::<MinSOp>(meanings, |a, b| Some(a.cast_signed().min(b.cast_signed()).cast_unsigned()));
    binary::<MaxUOp>(meanings, |a, b| Some(a.max(b)));
    binary::<MinUOp>(meanings, |a, b| Some(a.min(b)));
    binary::<ShlOp>(meanings, |a, b| a.checked_shl(b.try_into().ok()?));
    binary::<ShrUOp>(meanings, |a, b| a.checked_shr(b.try_into().ok()?));
    binary::<ShrSOp>(meanings, |a, b| a.cast_signed().checked_shr(b.try_into().ok()?).map(i64::cast_unsigned));
    binary::<AndOp>(meanings, |a, b| Some(a & b));
    binary::<OrOp>(meanings, |a, b| Some(a | b));
    binary::<XOrOp>(meanings, |a, b| Some(a ^ b));

    division::<DivSOp>(meanings, signed, |a, b| a / b);
    division::<DivUOp>(meanings, unsigned, |a, b| a / b);
    division::<CeilDivSOp>(meanings, signed, |a, b| -floor(-a, b));
    division::<CeilDivUOp>(meanings, unsigned, |a, b| -floor(-a, b));
    division::<FloorDivSOp>(meanings, signed, floor);
    division::<RemSOp>(meanings, signed, |a, b| a % b);
    division::<RemUOp>(meanings, unsigned, |a, b| a % b);
}

fn signed(index: &ApInt) -> i128 {
    index.low_i64().into()
}

fn unsigned(index: &ApInt) -> i128 {
    index.low_u64().into()
}

fn floor(dividend: i128, divisor: i128) -> i128 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

/// Gives `O` the meaning of `compute`, whose `None` is poison.
fn binary<O: TypedOp>(meanings: &mut Meanings, compute: fn(u64, u64) -> Option<u64>) {
    meanings.add(move |op: O, ir, machine| {
        let operands = [op.operands(ir)[0], op.operands(ir)[1]];
        let result = |a: &ApInt, b: &ApInt| Some(ApInt::from_u64(64, compute(a.low_u64(), b.low_u64())?));
        on_integers(machine, operands, result).map(Flow::from)
    });
}

/// Poison could be any value, so it is undefined behaviour wherever some value would be.
fn division<O: TypedOp>(meanings: &mut Meanings, read: fn(&ApInt) -> i128, compute: fn(i128, i128) -> i128) {
    meanings.add(move |op: O, ir, machine| {
        let dividend = machine.get(op.operands(ir)[0])?;
        let divisor = read(machine.get(op.operands(ir)[1])?.as_int()?);
        if divisor == 0 {
            return Err(Fault::undefined("division by zero"));
        }
        if divisor == -1 && dividend.as_int()?.is_signed_min() {
            return Err(Fault::undefined("the least value is divided by -1"));
        }
        let Datum::Int(dividend) = dividend else { return Ok(Datum::Poison.into()) };
        Ok(ApInt::from_i128(64, compute(read(&dividend), divisor)).into())
    });
}

fn cast(op: Op, ir: &Ir, machine: &mut Machine<'_>, extend: fn(&ApInt, u32) -> ApInt) -> Outcome<Flow> {
    let Datum::Int(input) = machine.get(op.operands(ir)[0])? else { return Ok(Datum::Poison.into()) };
    let width = op.results(ir)[0].ty(ir).storage_width();
    Ok(or_poison(width.map(|width| extend(&input, width.max(input.width())).trunc(width))).into())
}

fn compare(op: CmpOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let holds = |a: &ApInt, b: &ApInt| match op.pred(ir) {
        CmpPredicate::Eq => a == b,
        CmpPredicate::Ne => a != b,
        CmpPredicate::Slt => signed(a) < signed(b),
        CmpPredicate::Sle => signed(a) <= signed(b),
        CmpPredicate::Sgt => signed(a) > signed(b),
        CmpPredicate::Sge => signed(a) >= signed(b),
        CmpPredicate::Ult => unsigned(a) < unsigned(b),
        CmpPredicate::Ule => unsigned(a) <= unsigned(b),
        CmpPredicate::Ugt => unsigned(a) > unsigned(b),
        CmpPredicate::Uge => unsigned(a) >= unsigned(b),
    };
    on_integers(machine, [op.lhs(ir), op.rhs(ir)], |a, b| Some(ApInt::from_bool(holds(a, b)))).map(Flow::from)
}
