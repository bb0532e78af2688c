//! Comparing and choosing.

use std::cmp::Ordering;

use opdef::num::{ApFloat, ApInt};
use opdef::{Ir, Type};
use opdef_arith::{CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, SelectOp};
use opdef_interpret::{Datum, Flow, Machine, Meanings, Outcome};

use super::{fast_math, on_floats, on_integers};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(compare_integers).add(compare_floats).add(select);
}

fn compare_integers(op: CmpIOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let predicate = op.predicate(ir);
    on_integers(machine, [op.lhs(ir), op.rhs(ir)], |a, b| Some(holds_for_integers(predicate, a, b))).map(Flow::from)
}

fn holds_for_integers(predicate: CmpIPredicate, a: &ApInt, b: &ApInt) -> bool {
    match predicate {
        CmpIPredicate::Eq => a == b,
        CmpIPredicate::Ne => a != b,
        CmpIPredicate::Slt => a.cmp_signed(b).is_lt(),
        CmpIPredicate::Sle => a.cmp_signed(b).is_le(),
        CmpIPredicate::Sgt => a.cmp_signed(b).is_gt(),
        CmpIPredicate::Sge => a.cmp_signed(b).is_ge(),
        CmpIPredicate::Ult => a.cmp_unsigned(b).is_lt(),
        CmpIPredicate::Ule => a.cmp_unsigned(b).is_le(),
        CmpIPredicate::Ugt => a.cmp_unsigned(b).is_gt(),
        CmpIPredicate::Uge => a.cmp_unsigned(b).is_ge(),
    }
}

fn compare_floats(op: CmpFOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let answers = on_floats(machine, [op.lhs(ir), op.rhs(ir)], |_, a, b| {
        fast_math::admits(op.fastmath(ir), &[a, b]).then(|| holds_for_floats(op.predicate(ir), a, b))
    });
    answers.map(Flow::from)
}

fn holds_for_floats(predicate: CmpFPredicate, a: ApFloat, b: ApFloat) -> bool {
    let order = a.compare(b);
    match predicate {
        CmpFPredicate::False => false,
        CmpFPredicate::Oeq => order.is_some_and(Ordering::is_eq),
        CmpFPredicate::Ogt => order.is_some_and(Ordering::is_gt),
        CmpFPredicate::Oge => order.is_some_and(Ordering::is_ge),
        CmpFPredicate::Olt => order.is_some_and(Ordering::is_lt),
        CmpFPredicate::Ole => order.is_some_and(Ordering::is_le),
        CmpFPredicate::One => order.is_some_and(Ordering::is_ne),
        CmpFPredicate::Ord => order.is_some(),
        CmpFPredicate::Ueq => order.is_none_or(Ordering::is_eq),
        CmpFPredicate::Ugt => order.is_none_or(Ordering::is_gt),
        CmpFPredicate::Uge => order.is_none_or(Ordering::is_ge),
        CmpFPredicate::Ult => order.is_none_or(Ordering::is_lt),
        CmpFPredicate::Ule => order.is_none_or(Ordering::is_le),
        CmpFPredicate::Une => order.is_none_or(Ordering::is_ne),
        CmpFPredicate::Uno => order.is_none(),
        CmpFPredicate::True => true,
    }
}

fn select(op: SelectOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if op.condition_type(ir) == Type::I1 {
        let picked = match machine.get(op.condition(ir))? {
            Datum::Poison => machine.poison(op.result_type(ir))?,
            condition if condition.as_bool()? => machine.get(op.true_value(ir))?,
            _ => machine.get(op.false_value(ir))?,
        };
        return Ok(picked.into());
    }
    let operands = [op.condition(ir), op.true_value(ir), op.false_value(ir)];
    let picked = machine.elementwise(operands, |_, [condition, yes, no]| match condition {
        Datum::Poison => Ok(Datum::Poison),
        _ if condition.as_bool()? => Ok(yes.clone()),
        _ => Ok(no.clone()),
    });
    picked.map(Flow::from)
}
