//! What the code of derived types and attributes calls.

use std::fmt;

pub use super::{
    DialectAttr, DialectType, DirectiveUse, Enum, Flags, ParamDef, ParamDirective, Parameter, Parametric,
    ParametricDef, ParametricRef, Presence,
};
use crate::attributes::ArrayAttr;
pub use crate::constraints::widths::{describe_widths, has_width};
pub use crate::constraints::{
    AnyAttr, AnyType, AttrConstraintDef, AttrForm, AttrSyntax, EnumCase, EnumDef, Starts, Stores, TypeConstraintDef,
    TypeForm,
};
use crate::constraints::{AttrConstraint, TypeAttrOf, TypeConstraint};
pub use crate::syntax::{Parser, Printer};
pub use crate::{AttrView, TypeView};
use crate::{Attribute, Diagnostic, Location, Result, Type};

/// The conversions of one field. Generated code names the bound `T: Parameter` only where it makes this, so a
/// wrong field gives one error.
pub struct Codec<T> {
    /// The constraint on a value.
    pub def: &'static AttrConstraintDef,
    /// From the field to what an instance holds.
    pub encode: fn(T) -> Attribute,
    /// From what an instance holds to the field.
    pub decode: fn(Attribute) -> Option<T>,
    /// A harmless value.
    pub placeholder: fn() -> T,
}

impl<T> Codec<T> {
    /// The field in `held[index]`, or a harmless value.
    pub fn read(&self, held: &[Attribute], index: usize) -> T {
        self.try_read(held, index).unwrap_or_else(self.placeholder)
    }

    /// The field in `held[index]`.
    pub fn try_read(&self, held: &[Attribute], index: usize) -> Option<T> {
        (self.decode)(*held.get(index)?)
    }
}

/// Runs a definition's own verifier on an instance.
pub fn verify_instance<T>(instance: Option<T>, verify: fn(&T) -> Result<(), String>) -> Result<()> {
    let outcome = instance.as_ref().map_or_else(|| Err("invalid kind of parameter".to_owned()), verify);
    outcome.map_err(|message| Diagnostic::error(Location::UNKNOWN, message))
}

/// Calls `hook` on an instance, if there is one.
pub fn with_instance<T, R>(instance: Option<T>, hook: fn(&T) -> R) -> Option<R> {
    instance.as_ref().map(hook)
}

/// Runs a hand-written parser. `self_type` replaces the last parameter.
pub fn parse_instance<T, const N: usize>(
    p: &mut Parser<'_>,
    self_type: Option<Type>,
    parse: fn(&mut Parser<'_>) -> Result<T>,
    encode: fn(T) -> [Attribute; N],
) -> Result<Vec<Attribute>> {
    let mut held = encode(parse(p)?).to_vec();
    if let Some(last) = held.last_mut()
        && let Some(ty) = self_type
    {
        *last = ty.into();
    }
    Ok(held)
}

/// Runs a hand-written printer.
pub fn print_instance<T>(p: &mut Printer, instance: Option<T>, print: fn(&T, &mut Printer)) {
    match instance {
        Some(instance) => print(&instance, p),
        None => _ = p.text("<<INVALID PARAMETERS>>"),
    }
}

/// The parser and the printer of a directive.
pub type DirectiveHooks<V, R> = (fn(&mut Parser<'_>, R) -> Result<V>, fn(&mut Printer, V, R));

/// The constraint on the attribute that holds a record.
pub const ANY_RECORD: &AttrConstraintDef = <ArrayAttr as Parameter>::DEF;

/// What the attribute of a record holds, or nothing if it is no array.
pub fn record_fields(attr: Attribute) -> &'static [Attribute] {
    attr.cast().map_or(&[], ArrayAttr::elements)
}

/// The constraint on a parameter that is a type.
pub const fn type_parameter<T: TypeConstraint>() -> AttrConstraintDef {
    TypeAttrOf::<T>::DEF.spelled(AttrSyntax::Type(T::DEF))
}

/// Whether there is a value and it passes the `check` of a derived constraint.
pub fn passes<T>(value: Option<T>, check: fn(T) -> bool) -> bool {
    value.is_some_and(check)
}

impl<T> fmt::Debug for Codec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Codec").field(self.def).finish()
    }
}
