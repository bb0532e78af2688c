//! The parameters of types and attributes.

use std::fmt;

use super::generated::Codec;
use crate::constraints::AttrConstraintDef;
use crate::constraints::matching::{Bindings, Mismatch};
use crate::{Attribute, Diagnostic, Location, Result};

/// A Rust type that a field of a derived `Type` or `Attribute` may have, alone or in an `Option`.
///
/// Numbers, `bool`, strings, types, attributes and their views are parameters. So are a `Vec` or a tuple of
/// parameters, and whatever derives `Type`, `Attribute`, `Enum` or [`Parameter`](macro@super::Parameter).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a type or attribute",
    label = "use a number, `bool`, `Str`, `Type`, `Attribute`, a derived enum, type or attribute, or a `Vec` or tuple of them",
    note = "for a struct of parameters, derive `opdef::parametric::Parameter`"
)]
pub trait Parameter: Sized {
    /// The attributes that hold a value, and how a format spells them.
    const DEF: &'static AttrConstraintDef;

    #[doc(hidden)]
    const CODEC: Codec<Self> =
        Codec { def: Self::DEF, encode: Self::encode, decode: Self::decode, placeholder: Self::placeholder };

    #[doc(hidden)]
    const OPTIONAL_CODEC: Codec<Option<Self>> = Codec {
        def: Self::DEF,
        encode: |value| Attribute::array(value.map(Self::encode).as_slice()),
        decode: |held| unwrap_optional(held)?.map_or(Some(None), |value| Self::decode(value).map(Some)),
        placeholder: || None,
    };

    /// The attribute that holds this value.
    fn encode(self) -> Attribute;

    /// The value that `attr` holds.
    fn decode(attr: Attribute) -> Option<Self>;

    /// A harmless value, for the placeholder of what holds the parameter.
    fn placeholder() -> Self;
}

/// The description of one parameter.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ParamDef {
    /// The name in formats.
    pub name: &'static str,
    /// The doc comment.
    pub docs: &'static str,
    /// What diagnostics call its type.
    pub type_name: &'static str,
    /// What a value may be, and its syntax.
    pub constraint: &'static AttrConstraintDef,
    /// Further conditions on a value.
    pub conditions: &'static [&'static AttrConstraintDef],
    /// Whether it may be left out.
    pub presence: Presence,
}

impl ParamDef {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        docs: &'static str,
        type_name: &'static str,
        constraint: &'static AttrConstraintDef,
        conditions: &'static [&'static AttrConstraintDef],
        presence: Presence,
    ) -> Self {
        Self { name, docs, type_name, constraint, conditions, presence }
    }
}

/// Whether a parameter may be left out.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Presence {
    /// It may not.
    Required,
    /// It may. An instance holds it as an array of no or one element.
    Optional,
    /// It may, and then has the value that this function makes.
    Default(&'static (dyn Fn() -> Attribute + Sync)),
}

impl ParamDef {
    /// Whether a format may leave it out.
    pub const fn is_optional(&self) -> bool {
        !matches!(self.presence, Presence::Required)
    }

    /// The parameter as the format language sees it.
    pub(crate) fn described(&self, is_self_type: bool) -> opdef_format::Param<'static> {
        let presence = match self.presence {
            _ if is_self_type => opdef_format::Presence::SelfType,
            Presence::Required => opdef_format::Presence::Required,
            Presence::Optional => opdef_format::Presence::Optional,
            Presence::Default(_) => opdef_format::Presence::Default,
        };
        opdef_format::Param { name: self.name, presence }
    }

    /// The value in what an instance holds.
    pub fn value(&self, held: Attribute) -> Option<Attribute> {
        match self.presence {
            Presence::Optional => unwrap_optional(held)?,
            _ => Some(held),
        }
    }

    /// What an instance holds for a value, or for none.
    pub fn hold(&self, value: Option<Attribute>) -> Option<Attribute> {
        match self.presence {
            Presence::Required => value,
            Presence::Optional => Some(Attribute::array(value.as_slice())),
            Presence::Default(make) => value.or_else(|| Some(make())),
        }
    }

    /// Whether what an instance holds differs from what leaving the parameter out gives.
    pub(crate) fn is_present(&self, held: Attribute) -> bool {
        self.hold(None) != Some(held)
    }

    /// Checks what an instance holds against the descriptions of its parameters. The error has no location.
    #[doc(hidden)]
    pub fn verify_all(params: &[Self], held: &[Attribute]) -> Result<()> {
        if params.len() != held.len() {
            let message = format!("expected {} parameters, but got {}", params.len(), held.len());
            return Err(Diagnostic::error(Location::UNKNOWN, message));
        }
        let Some((param, broken, mismatch)) = Self::first_mismatch(params, held) else { return Ok(()) };
        let reason = if mismatch.is_of_variable { mismatch.message } else { broken.summary() };
        Err(Diagnostic::error(Location::UNKNOWN, format_args!("failed to verify '{}': {reason}", param.name)))
    }

    /// The first parameter whose value breaks one of its constraints, with that constraint.
    pub(crate) fn first_mismatch<'a>(
        params: &'a [Self],
        held: &[Attribute],
    ) -> Option<(&'a Self, &'static AttrConstraintDef, Mismatch)> {
        let mut bindings = Bindings::default();
        for (param, &held) in params.iter().zip(held) {
            let Some(value) = param.value(held) else { continue };
            for &constraint in [&param.constraint].into_iter().chain(param.conditions) {
                if let Err(mismatch) = constraint.check(value, &mut bindings) {
                    return Some((param, constraint, mismatch));
                }
            }
        }
        None
    }
}

/// The contents of an array of no or one element.
fn unwrap_optional(held: Attribute) -> Option<Option<Attribute>> {
    held.cast().map(|array: crate::attributes::ArrayAttr| array.elements().first().copied())
}

impl fmt::Debug for ParamDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.type_name)
    }
}

impl fmt::Debug for Presence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Required => f.write_str("Required"),
            Self::Optional => f.write_str("Optional"),
            Self::Default(make) => f.debug_tuple("Default").field(&make()).finish(),
        }
    }
}
