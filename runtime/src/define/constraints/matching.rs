//! Matching a value against a constraint that may have variables, and saying why it fails.
//!
//! Matching walks the constraint depth first, from left to right, and threads one stack of variable bindings through all
//! the fields of an op, or all the parameters of a type or attribute.
//!
//! - A variable is bound by the first value that meets its bound. Every later occurrence must equal that value.
//! - `AnyOf` is an ordered choice with local backtracking. The bindings of a failed alternative are undone. The first
//!   alternative that matches is final, even if its bindings make a later field fail.
//! - A part without variables is decided by `accepts`, and is only walked to explain a failure.

use super::{AttrConstraintDef, AttrForm, TypeConstraintDef, TypeForm, base};
use crate::{Attribute, Type};

/// The variables that are bound so far, in the order of binding. A type counts as the attribute that holds it.
#[derive(Default)]
pub(crate) struct Bindings(Vec<(&'static str, Attribute)>);

/// Why a value does not meet a constraint.
pub(crate) struct Mismatch {
    /// In the words of IRDL.
    pub(crate) message: String,
    /// Whether the value differs from an earlier one of the same variable. No summary of one field can say that.
    pub(crate) is_of_variable: bool,
}

pub(super) type Outcome = Result<(), Mismatch>;

impl Mismatch {
    pub(super) fn new(message: String) -> Self {
        Self { message, is_of_variable: false }
    }

    fn unequal(expected: Attribute, found: Attribute) -> Self {
        Self::new(format!("expected '{expected}' but got '{found}'"))
    }

    fn unsatisfied(value: Attribute) -> Self {
        Self::new(format!("'{value}' does not satisfy the constraint"))
    }
}

impl Bindings {
    fn variable(&mut self, name: &'static str, value: Attribute, bound: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        match self.0.iter().find(|(other, _)| *other == name) {
            Some(&(_, expected)) if expected == value => Ok(()),
            Some(&(_, expected)) => Err(Mismatch { is_of_variable: true, ..Mismatch::unequal(expected, value) }),
            None => {
                bound(self)?;
                self.0.push((name, value));
                Ok(())
            }
        }
    }

    fn first_match<C>(&mut self, choices: &[C], value: Attribute, check: impl Fn(&C, &mut Self) -> Outcome) -> Outcome {
        let checkpoint = self.0.len();
        for choice in choices {
            if check(choice, self).is_ok() {
                return Ok(());
            }
            self.0.truncate(checkpoint);
        }
        Err(Mismatch::unsatisfied(value))
    }
}

impl TypeConstraintDef {
    /// Matches `ty`. A failed match may leave bindings behind, which a caller that backtracks must undo.
    #[inline]
    pub(crate) fn check(&self, ty: Type, bindings: &mut Bindings) -> Outcome {
        if !self.has_variables && self.accepts(ty) { Ok(()) } else { self.check_form(ty, bindings) }
    }

    fn check_form(&self, ty: Type, bindings: &mut Bindings) -> Outcome {
        let value = ty.into();
        match self.form() {
            TypeForm::Variable(name, bound) => bindings.variable(name, value, |bindings| bound.check(ty, bindings)),
            TypeForm::AnyOf(choices) => bindings.first_match(choices, value, |it, bindings| it.check(ty, bindings)),
            TypeForm::AllOf(parts) => parts.iter().try_for_each(|part| part.check(ty, bindings)),
            TypeForm::AsAttr(constraint) => constraint.check(value, bindings),
            _ if let Some(expected) = self.exact() => Err(Mismatch::unequal(expected.into(), value)),
            _ => Err(Mismatch::unsatisfied(value)),
        }
    }
}

impl AttrConstraintDef {
    /// Matches `attr`. A failed match may leave bindings behind, which a caller that backtracks must undo.
    #[inline]
    pub(crate) fn check(&self, attr: Attribute, bindings: &mut Bindings) -> Outcome {
        if !self.has_variables && self.accepts(attr) { Ok(()) } else { self.check_form(attr, bindings) }
    }

    fn check_form(&self, attr: Attribute, bindings: &mut Bindings) -> Outcome {
        match self.form() {
            AttrForm::Variable(name, bound) => bindings.variable(name, attr, |bindings| bound.check(attr, bindings)),
            AttrForm::AnyOf(choices) => bindings.first_match(choices, attr, |it, bindings| it.check(attr, bindings)),
            AttrForm::AllOf(parts) => parts.iter().try_for_each(|part| part.check(attr, bindings)),
            AttrForm::Instance(name, constraints) => check_instance(name, constraints, attr, bindings),
            AttrForm::Base(name) => Err(Mismatch::new(base::complaint(name, attr))),
            AttrForm::Is(expected) => Err(Mismatch::unequal(expected, attr)),
            _ => Err(Mismatch::unsatisfied(attr)),
        }
    }
}

fn check_instance(name: &str, constraints: &[&AttrConstraintDef], attr: Attribute, bindings: &mut Bindings) -> Outcome {
    let params = base::params_if_of(name, attr).ok_or_else(|| Mismatch::new(base::complaint(name, attr)))?;
    if params.len() != constraints.len() {
        let message = format!("'{}' expects {} parameters but got {}", &name[1..], params.len(), constraints.len());
        return Err(Mismatch::new(message));
    }
    constraints.iter().zip(params).try_for_each(|(constraint, &param)| constraint.check(param, bindings))
}
