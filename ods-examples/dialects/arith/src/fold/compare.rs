//! Comparing and choosing.

use std::cmp::Ordering;

use opdef::num::{ApFloat, ApInt};
use opdef::prelude::*;

use super::constants::{elementwise, poison};
use super::filled;
use crate::{CmpFOp, CmpIOp, CmpIPredicate, ExtSIOp, ExtUIOp, SelectOp};

impl Fold for CmpIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let predicate = self.predicate(ir);
        let lhs = self.lhs(ir);
        let rhs = self.rhs(ir);
        if lhs == rhs {
            return filled(ir, self.result(ir), predicate.accepts(Ordering::Equal).into());
        }
        if let Some(tested) = self.tested_bool(ir) {
            return Some(tested.into());
        }
        if lhs.constant(ir).is_some() && rhs.constant(ir).is_none() {
            return Some(Folded::in_place(move |ir| {
                self.set_predicate(ir, predicate.swapped());
                ir.set_operands(*self, [rhs, lhs]);
            }));
        }
        let compare = |[a, b]: [ApInt; 2]| Some(ApInt::from_bool(predicate.holds(&a, &b)));
        elementwise(ir, [lhs, rhs], self.result(ir), compare).map(Folded::from)
    }
}

impl CmpIOp {
    /// The boolean of which the op only asks whether it is true.
    fn tested_bool(self, ir: &Ir) -> Option<Value> {
        let lhs = self.lhs(ir);
        let tested = match (self.predicate(ir), self.rhs(ir).constant_int(ir)?.to_u64()?) {
            (CmpIPredicate::Ne, 0) => {
                let extension = lhs.defining_op(ir).filter(|op| op.is::<ExtSIOp>(ir) || op.is::<ExtUIOp>(ir));
                extension.and_then(|op| op.operands(ir).first().copied()).unwrap_or(lhs)
            }
            (CmpIPredicate::Eq, 1) => lhs,
            _ => return None,
        };
        (tested.ty(ir) == self.result_type(ir)).then_some(tested)
    }
}

impl Fold for CmpFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let [lhs, rhs] = [self.lhs(ir), self.rhs(ir)].map(|it| it.constant_as(ir).map(FloatAttr::value));
        let is_unordered = lhs.is_some_and(ApFloat::is_nan) || rhs.is_some_and(ApFloat::is_nan);
        let order = if is_unordered { None } else { lhs?.compare(rhs?) };
        Some(self.predicate(ir).accepts(order).into())
    }
}

impl Fold for SelectOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let condition = self.condition(ir);
        let yes = self.true_value(ir);
        let no = self.false_value(ir);
        let is_poison = |value| poison(ir, &[value]).is_some();
        let picked = match condition.constant_int(ir) {
            _ if yes == no => yes,
            Some(bit) => {
                if bit.is_zero() {
                    no
                } else {
                    yes
                }
            }
            None if is_poison(yes) => no,
            None if is_poison(no) => yes,
            None if yes.constant_as(ir) == Some(true) && no.constant_as(ir) == Some(false) => condition,
            None => match condition.defined_by::<CmpIOp>(ir) {
                // Where the comparison finds the two equal, either will do.
                Some(test) if test.operands(ir) == [yes, no] || test.operands(ir) == [no, yes] => {
                    match test.predicate(ir) {
                        CmpIPredicate::Eq => no,
                        CmpIPredicate::Ne => yes,
                        _ => return None,
                    }
                }
                _ => return self.blend(ir).map(Folded::from),
            },
        };
        Some(picked.into())
    }
}

impl SelectOp {
    /// The result, if all three operands are dense constants.
    fn blend(self, ir: &Ir) -> Option<DenseElementsAttr> {
        let dense = |value: Value| value.constant_as::<DenseElementsAttr>(ir);
        let mask = dense(self.condition(ir))?;
        let yes = dense(self.true_value(ir))?;
        let no = dense(self.false_value(ir))?;
        let picks = mask.stored_values::<bool>()?;
        if !yes.ty().element().is_int_or_index_or_float() {
            let elements = picks.zip(0..).map(|(pick, index)| if pick { yes } else { no }.get(index));
            return DenseElementsAttr::new(yes.ty(), &elements.collect::<Option<Vec<_>>>()?);
        }
        let [yes_bits, no_bits] = [yes, no].map(|choice| choice.stored_bits().collect::<Vec<_>>());
        let element = |(index, pick): (usize, bool)| {
            let stored = if pick { &yes_bits } else { &no_bits };
            // A splat stores one element for all.
            stored.get(index).or(stored.first()).cloned()
        };
        DenseElementsAttr::from_bits(yes.ty(), &picks.enumerate().map(element).collect::<Option<Vec<_>>>()?)
    }
}
