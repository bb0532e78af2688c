//! How an atomic update or a reduction combines two scalars.

use std::cmp::{max_by, min_by};

use opdef::num::{ApFloat, ApInt};
use opdef_arith::AtomicRmwKind::{self, *};
use opdef_interpret::{Datum, Machine, Outcome};

/// What `old` becomes when it is combined with `new`.
pub(crate) fn combine(kind: AtomicRmwKind, old: &Datum, new: &Datum, machine: &mut Machine<'_>) -> Outcome<Datum> {
    Ok(match (old, new) {
        _ if kind == Assign => new.clone(),
        (Datum::Poison, _) | (_, Datum::Poison) => Datum::Poison,
        (Datum::Float(old), _) => floats(kind, *old, new.as_float()?, machine).into(),
        _ => integers(kind, old.as_int()?, new.as_int()?).into(),
    })
}

fn integers(kind: AtomicRmwKind, a: &ApInt, b: &ApInt) -> ApInt {
    match kind {
        Muli => a * b,
        Andi => a & b,
        Ori => a | b,
        Xori => a ^ b,
        Maxs => max_by(a, b, |a, b| a.cmp_signed(b)).clone(),
        Mins => min_by(a, b, |a, b| a.cmp_signed(b)).clone(),
        Maxu => max_by(a, b, |a, b| a.cmp_unsigned(b)).clone(),
        Minu => min_by(a, b, |a, b| a.cmp_unsigned(b)).clone(),
        _ => a + b,
    }
}

fn floats(kind: AtomicRmwKind, a: ApFloat, b: ApFloat, machine: &mut Machine<'_>) -> ApFloat {
    let are_opposite_zeros = a.is_zero() && b.is_zero() && a != b;
    match kind {
        Mulf => a * b,
        Maximumf => a.maximum(b),
        Minimumf => a.minimum(b),
        // Either zero may be chosen.
        Maxnumf if are_opposite_zeros && machine.deviates() => a.minimum(b),
        Minnumf if are_opposite_zeros && machine.deviates() => a.maximum(b),
        Maxnumf => a.max_num(b),
        Minnumf => a.min_num(b),
        _ => a + b,
    }
}
