//! The integer ops that cannot trap.

use std::cmp::{max_by, min_by};

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_arith::{
    AddIOp, AddUIExtendedOp, AndIOp, MaxSIOp, MaxUIOp, MinSIOp, MinUIOp, MulIOp, MulSIExtendedOp, MulUIExtendedOp,
    OrIOp, Overflow, ShLIOp, ShRSIOp, ShRUIOp, SubIOp, XOrIOp,
};
use opdef_interpret::{Flow, Machine, Meanings, Outcome};

use super::on_integers;

/// Reads an integer as signed or as unsigned, in more bits.
type Extend = fn(&ApInt, u32) -> ApInt;

pub(super) fn add(meanings: &mut Meanings) {
    meanings
        .add(|op: AddIOp, ir, machine| binary(*op, ir, machine, |a, b| wrapped(a, b, op.overflow(ir), |a, b| a + b)))
        .add(|op: SubIOp, ir, machine| binary(*op, ir, machine, |a, b| wrapped(a, b, op.overflow(ir), |a, b| a - b)))
        .add(|op: MulIOp, ir, machine| binary(*op, ir, machine, |a, b| wrapped(a, b, op.overflow(ir), |a, b| a * b)))
        .add(|op: AndIOp, ir, machine| binary(*op, ir, machine, |a, b| Some(a & b)))
        .add(|op: OrIOp, ir, machine| binary(*op, ir, machine, |a, b| Some(a | b)))
        .add(|op: XOrIOp, ir, machine| binary(*op, ir, machine, |a, b| Some(a ^ b)))
        .add(|op: MaxSIOp, ir, machine| pick(*op, ir, machine, |a, b| max_by(a, b, ApInt::cmp_signed)))
        .add(|op: MaxUIOp, ir, machine| pick(*op, ir, machine, |a, b| max_by(a, b, ApInt::cmp_unsigned)))
        .add(|op: MinSIOp, ir, machine| pick(*op, ir, machine, |a, b| min_by(a, b, ApInt::cmp_signed)))
        .add(|op: MinUIOp, ir, machine| pick(*op, ir, machine, |a, b| min_by(a, b, ApInt::cmp_unsigned)))
        .add(|op: ShLIOp, ir, machine| binary(*op, ir, machine, |a, b| shift_left(a, b, op.overflow(ir))))
        .add(|op: ShRSIOp, ir, machine| {
            binary(*op, ir, machine, |a, b| shift_right(a, b, op.is_exact(ir), ApInt::shift_right_signed))
        })
        .add(|op: ShRUIOp, ir, machine| {
            binary(*op, ir, machine, |a, b| shift_right(a, b, op.is_exact(ir), ApInt::shift_right_unsigned))
        })
        .add(|op: AddUIExtendedOp, ir, machine| extended(*op, ir, machine, |a, b| a + b, carry))
        .add(|op: MulSIExtendedOp, ir, machine| {
            extended(*op, ir, machine, |a, b| a * b, |a, b| high_half(a, b, ApInt::sext))
        })
        .add(|op: MulUIExtendedOp, ir, machine| {
            extended(*op, ir, machine, |a, b| a * b, |a, b| high_half(a, b, ApInt::zext))
        });
}

fn binary(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    compute: impl Fn(&ApInt, &ApInt) -> Option<ApInt>,
) -> Outcome<Flow> {
    let operands = op.operands(ir);
    on_integers(machine, [operands[0], operands[1]], compute).map(Flow::from)
}

fn pick(op: Op, ir: &Ir, machine: &mut Machine<'_>, choose: fn(ApInt, ApInt) -> ApInt) -> Outcome<Flow> {
    binary(op, ir, machine, |a, b| Some(choose(a.clone(), b.clone())))
}

/// Runs an op whose first result wraps, and whose second tells what was lost.
fn extended(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    low: fn(&ApInt, &ApInt) -> ApInt,
    high: fn(&ApInt, &ApInt) -> ApInt,
) -> Outcome<Flow> {
    let operands = [op.operands(ir)[0], op.operands(ir)[1]];
    let low = on_integers(machine, operands, |a, b| Some(low(a, b)))?;
    let high = on_integers(machine, operands, |a, b| Some(high(a, b)))?;
    Ok(Flow::Results(vec![low, high]))
}

/// Whether `holds` for each reading in which `promises` rule out wrapping.
pub(super) fn keeps(promises: Flags<Overflow>, holds: impl Fn(Extend) -> bool) -> bool {
    (!promises.contains(Overflow::Nsw) || holds(ApInt::sext))
        && (!promises.contains(Overflow::Nuw) || holds(ApInt::zext))
}

/// The low bits of what `compute` gives, unless that breaks a promise.
fn wrapped(a: &ApInt, b: &ApInt, promises: Flags<Overflow>, compute: fn(&ApInt, &ApInt) -> ApInt) -> Option<ApInt> {
    let result = compute(a, b);
    let wide = 2 * a.width() + 1;
    keeps(promises, |extend| compute(&extend(a, wide), &extend(b, wide)) == extend(&result, wide)).then_some(result)
}

fn carry(a: &ApInt, b: &ApInt) -> ApInt {
    let wide = a.width() + 1;
    (&a.zext(wide) + &b.zext(wide)).shift_right_unsigned(a.width()).trunc(1)
}

fn high_half(a: &ApInt, b: &ApInt, extend: Extend) -> ApInt {
    let wide = 2 * a.width();
    (&extend(a, wide) * &extend(b, wide)).shift_right_unsigned(a.width()).trunc(a.width())
}

/// `amount` as a number, if it is less than its own width.
fn shift_amount(amount: &ApInt) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&bits| bits < amount.width())
}

fn shift_left(value: &ApInt, amount: &ApInt, promises: Flags<Overflow>) -> Option<ApInt> {
    let bits = shift_amount(amount)?;
    let result = value.shift_left(bits);
    let wide = 2 * value.width();
    keeps(promises, |extend| extend(value, wide).shift_left(bits) == extend(&result, wide)).then_some(result)
}

fn shift_right(value: &ApInt, amount: &ApInt, is_exact: bool, shift: fn(&ApInt, u32) -> ApInt) -> Option<ApInt> {
    let bits = shift_amount(amount)?;
    if is_exact && !value.trunc(bits).is_zero() {
        return None;
    }
    Some(shift(value, bits))
}
