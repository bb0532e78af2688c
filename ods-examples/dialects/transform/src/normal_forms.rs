//! Properties of the payload that a script can rely on.

use opdef::attributes::AttrKind;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

use crate::{Entity, Failure, HandleKind, HandleType, Outcome};

/// An attribute that stands for a property of ops.
#[interface(attr)]
pub trait NormalForm {
    /// Checks that `op` has the property.
    ///
    /// # Errors
    ///
    /// A silenceable failure if it has not, and a definite one if that cannot be decided.
    fn check_op(&self, ir: &Ir, op: Op) -> Outcome;
}

/// An op whose verifier checks normal forms on the op itself, so that a handle need not.
#[interface]
pub trait GuaranteesNormalForms {
    /// The forms.
    fn guaranteed_forms(&self, ir: &Ir) -> &'static [Attribute];
}

/// `!transform.normalized_op<#a, #b>`: ops that have some [normal forms](NormalForm).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(
    interfaces = [HandleType],
    parse = Self::parse,
    print = Self::print,
    verify = |ty| verify_forms(&ty.forms).map_err(|error| error.message().to_owned()),
)]
pub struct NormalizedOpType {
    /// The forms, each of another kind.
    pub forms: Vec<Attribute>,
}

impl NormalizedOpType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let location = p.location();
        let forms = p.collect(Delimiter::Angle, Parser::attribute)?;
        verify_forms(&forms).map_err(|error| error.or_at(location))?;
        Ok(Self { forms })
    }

    fn print(&self, p: &mut Printer) {
        p.text("<").list(&self.forms, |p, &form| p.attribute(form)).text(">");
    }
}

impl HandleType for NormalizedOpType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Op
    }

    fn check(&self, ir: &Ir, entity: Entity) -> Outcome {
        let Some(op) = entity.op() else { return Ok(()) };
        let guaranteed = op.cast::<dyn GuaranteesNormalForms>(ir).map_or(&[][..], |it| it.guaranteed_forms(ir));
        let forms = self.forms.iter().filter(|form| !guaranteed.contains(form));
        Failure::worst(forms.filter_map(|form| form.interface::<dyn NormalForm>()).map(|form| form.check_op(ir, op)))
    }
}

/// Checks that `forms` are normal forms of different kinds. The error has no location.
pub(crate) fn verify_forms(forms: &[Attribute]) -> Result<()> {
    let kind = |form: &Attribute| match form.kind() {
        AttrKind::Parametric { def, .. } => Some(std::ptr::from_ref(def)),
        _ => None,
    };
    for (index, form) in forms.iter().enumerate() {
        if form.interface::<dyn NormalForm>().is_none() {
            return Err(Diagnostic::error(Location::UNKNOWN, format_args!("expected a normal form, got {form}")));
        }
        if let Some(previous) = forms[..index].iter().find(|other| kind(other) == kind(form)) {
            let error = Diagnostic::error(Location::UNKNOWN, format_args!("duplicate normal form: {form}"));
            return Err(error.note(Location::UNKNOWN, format_args!("previous instance: {previous}")));
        }
    }
    Ok(())
}
