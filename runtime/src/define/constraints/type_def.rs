//! The descriptor of a type constraint.
//!
//! A constraint is a tree of forms, with two bounds that are computed bottom-up as sets of type kinds: `certain` is an
//! under-approximation of the accepted types, and `possible` an over-approximation. Most tests are decided by these two
//! masks without walking the tree. `is_disjoint_from` is conservative: `false` means only that no proof was found.

use std::fmt;

use super::matching::Bindings;
use super::wording::{Wording, join};
use super::{AttrConstraintDef, TypeClass};
use crate::Type;
use crate::define::const_fn::same_text;
use crate::num::FloatKind;
use crate::parametric::{ParametricDef, ParametricRef};
use crate::types::{ComplexType, IntegerType, ShapedType, Signedness, TypeKind};

/// A builtin type with nothing inside it, in a form that constants can compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scalar {
    /// An integer type of this width.
    Integer(u32, Signedness),
    /// `index`
    Index,
    /// A float type.
    Float(FloatKind),
    /// `none`
    None,
}

impl Scalar {
    /// The type itself.
    pub(crate) fn to_type(self) -> Type {
        match self {
            Self::Integer(width, signedness) => IntegerType::new(width, signedness).into(),
            Self::Index => Type::INDEX,
            Self::Float(kind) => Type::float(kind),
            Self::None => Type::NONE,
        }
    }

    const fn class(self) -> TypeClass {
        match self {
            Self::Integer(_, signedness) => TypeClass::of_integers(signedness),
            Self::Index => TypeClass::INDEX,
            Self::Float(_) => TypeClass::FLOAT,
            Self::None => TypeClass::NONE,
        }
    }

    /// A number that distinguishes this scalar from the others of its class.
    const fn rank_in_class(self) -> u32 {
        match self {
            Self::Integer(width, _) => width,
            Self::Float(kind) => kind as u32,
            Self::Index | Self::None => 0,
        }
    }
}

/// The structure of a type constraint.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum TypeForm {
    /// Every type of these kinds.
    Class(TypeClass),
    /// One simple builtin type.
    Scalar(Scalar),
    /// The one type that the function makes.
    Exact(&'static (dyn Fn() -> Type + Sync)),
    /// Every instance of a dialect's type.
    Parametric(ParametricRef),
    /// Shaped and complex types whose elements meet a constraint.
    Elements(&'static TypeConstraintDef),
    /// What meets at least one of these.
    AnyOf(&'static [&'static TypeConstraintDef]),
    /// What meets all of these. They are tried in order.
    AllOf(&'static [&'static TypeConstraintDef]),
    /// What passes a test.
    Predicate(&'static (dyn Fn(Type) -> bool + Sync)),
    /// What stands for a type that meets a constraint, as an alias does. The function gives that type.
    Through(fn(Type) -> Type, &'static TypeConstraintDef),
    /// What meets the bound, and is the same wherever the name recurs in one op, type or attribute.
    Variable(&'static str, &'static TypeConstraintDef),
    /// What meets an attribute constraint, once an attribute holds it.
    AsAttr(&'static AttrConstraintDef),
}

/// A set of types, with the words that describe it in diagnostics.
///
/// ```
/// use opdef::Type;
/// use opdef::constraints::{AnyFloat, AnyTypeOf, I32, TypeConstraint};
///
/// let def = AnyTypeOf::<I32, AnyFloat>::DEF;
/// assert!(def.accepts(Type::F16) && !def.accepts(Type::I8));
/// assert_eq!(def.summary(), "32-bit signless integer or floating-point");
/// ```
#[derive(Clone, Copy)]
pub struct TypeConstraintDef {
    form: TypeForm,
    wording: Wording,
    /// The constraint accepts every type of these kinds.
    pub(crate) certain: TypeClass,
    /// The constraint accepts no type outside these kinds.
    pub(crate) possible: TypeClass,
    is_kind: bool,
    /// Whether the constraint is a [kind](Self::as_kind), or narrows one.
    has_kind: bool,
    /// Whether [`look_through`](Self::look_through) can give another type.
    sees_aliases: bool,
    pub(crate) has_variables: bool,
    /// The type of a field for which the text or the builder gives none.
    pub(crate) default: Option<&'static (dyn Fn() -> Type + Sync)>,
}

impl TypeConstraintDef {
    /// A constraint whose summary is composed from those of its parts.
    pub const fn new(form: TypeForm) -> Self {
        let (certain, possible) = match form {
            TypeForm::Class(class) => (class, class),
            TypeForm::Scalar(scalar @ (Scalar::Index | Scalar::None)) => (scalar.class(), scalar.class()),
            TypeForm::Scalar(scalar) => (TypeClass::EMPTY, scalar.class()),
            TypeForm::Exact(_) | TypeForm::Predicate(_) | TypeForm::Through(..) | TypeForm::AsAttr(_) => {
                (TypeClass::EMPTY, TypeClass::ALL)
            }
            TypeForm::Variable(_, bound) => (TypeClass::EMPTY, bound.possible),
            TypeForm::Parametric(_) => (TypeClass::EMPTY, TypeClass::PARAMETRIC),
            TypeForm::Elements(element) => {
                let containers = TypeClass::SHAPED.or(TypeClass::COMPLEX);
                (if element.accepts_everything() { containers } else { TypeClass::EMPTY }, containers)
            }
            TypeForm::AnyOf(mut parts) => {
                let mut certain = TypeClass::EMPTY;
                let mut possible = TypeClass::EMPTY;
                while let [part, rest @ ..] = parts {
                    certain = certain.or(part.certain);
                    possible = possible.or(part.possible);
                    parts = rest;
                }
                (certain, possible)
            }
            TypeForm::AllOf(mut parts) => {
                let mut certain = TypeClass::ALL;
                let mut possible = TypeClass::ALL;
                while let [part, rest @ ..] = parts {
                    certain = certain.and(part.certain);
                    possible = possible.and(part.possible);
                    parts = rest;
                }
                (certain, possible)
            }
        };
        let has_kind = match form {
            TypeForm::AllOf(parts) => any!(part in parts => part.has_kind),
            TypeForm::Variable(_, bound) => bound.has_kind,
            _ => false,
        };
        let sees_aliases = match form {
            TypeForm::AllOf([first, ..]) => first.sees_aliases,
            _ => matches!(form, TypeForm::Through(..)),
        };
        let has_variables = match form {
            TypeForm::AnyOf(parts) | TypeForm::AllOf(parts) => any!(part in parts => part.has_variables),
            TypeForm::AsAttr(constraint) => constraint.has_variables,
            _ => matches!(form, TypeForm::Variable(..)),
        };
        let wording = Wording::Composed;
        Self { form, wording, certain, possible, is_kind: false, has_kind, sees_aliases, has_variables, default: None }
    }

    /// The same constraint as a kind of type: a format refuses any other type as soon as it reads it.
    #[must_use]
    #[doc(hidden)]
    pub const fn as_kind(self) -> Self {
        Self { is_kind: true, has_kind: true, ..self }
    }

    /// The same constraint, with a type that formats and builders infer although the set has others.
    #[must_use]
    #[doc(hidden)]
    pub const fn with_default(self, make: &'static (dyn Fn() -> Type + Sync)) -> Self {
        Self { default: Some(make), ..self }
    }

    /// Whether `ty` is of every [kind](Self::as_kind) that this narrows.
    #[inline]
    pub(crate) fn kind_accepts(&self, ty: Type) -> bool {
        match self.form {
            _ if self.is_kind => self.accepts(ty),
            TypeForm::AllOf(parts) if self.has_kind => parts.iter().all(|part| part.kind_accepts(ty)),
            TypeForm::Variable(_, bound) if self.has_kind => bound.kind_accepts(ty),
            _ => true,
        }
    }

    /// The same constraint with this summary.
    #[must_use]
    pub const fn described(self, summary: &'static str) -> Self {
        Self { wording: Wording::Text(summary), ..self }
    }

    /// The same constraint with a summary that is computed when needed.
    #[must_use]
    pub const fn described_by(self, summary: &'static (dyn Fn() -> String + Sync)) -> Self {
        Self { wording: Wording::Computed(summary), ..self }
    }

    /// The structure.
    pub const fn form(&self) -> TypeForm {
        self.form
    }

    /// Whether a [variable](TypeForm::Variable) occurs in the constraint.
    pub const fn has_variables(&self) -> bool {
        self.has_variables
    }

    /// Whether `ty` is in the set.
    #[inline]
    pub fn accepts(&self, ty: Type) -> bool {
        let class = TypeClass::of(ty);
        self.certain.meets(class) || (self.possible.meets(class) && self.form_accepts(ty))
    }

    fn form_accepts(&self, ty: Type) -> bool {
        match self.form {
            _ if self.has_variables => self.check(ty, &mut Bindings::default()).is_ok(),
            TypeForm::Class(class) => class.meets(TypeClass::of(ty)),
            TypeForm::Scalar(scalar) => scalar.to_type() == ty,
            TypeForm::Exact(make) => make() == ty,
            TypeForm::Parametric(own) => matches!(ty.kind(), TypeKind::Parametric { def, .. } if def == own.def()),
            TypeForm::Elements(element) => {
                let inner = ty.cast().map(ShapedType::element).or_else(|| ty.cast().map(ComplexType::element));
                inner.is_some_and(|inner| element.accepts(inner))
            }
            TypeForm::AnyOf(parts) => parts.iter().any(|part| part.accepts(ty)),
            TypeForm::AllOf(parts) => parts.iter().all(|part| part.accepts(ty)),
            TypeForm::Predicate(test) => test(ty),
            TypeForm::Through(resolve, inner) => inner.accepts(resolve(ty)),
            TypeForm::Variable(_, bound) => bound.accepts(ty),
            TypeForm::AsAttr(constraint) => constraint.accepts(ty.into()),
        }
    }

    /// The type that `ty` stands for, if the constraint looks [through](TypeForm::Through) aliases, and else `ty`.
    #[inline]
    pub fn look_through(&self, ty: Type) -> Type {
        match self.form {
            _ if !self.sees_aliases => ty,
            TypeForm::Through(resolve, inner) => inner.look_through(resolve(ty)),
            TypeForm::AllOf([first, ..]) => first.look_through(ty),
            _ => ty,
        }
    }

    /// What follows "must be" in a diagnostic.
    pub fn summary(&self) -> String {
        self.wording.or_else(|| match self.form {
            TypeForm::Scalar(scalar) => scalar.to_type().to_string(),
            TypeForm::Exact(make) => make().to_string(),
            TypeForm::Parametric(own) => format!("!{own:?}"),
            TypeForm::AnyOf(parts) => join(parts.iter().map(|part| part.summary()), " or "),
            TypeForm::AllOf(parts) => join(parts.iter().map(|part| part.summary()), " and "),
            TypeForm::Through(_, inner) | TypeForm::Variable(_, inner) => inner.summary(),
            TypeForm::AsAttr(constraint) => constraint.summary(),
            TypeForm::Class(_) | TypeForm::Elements(_) | TypeForm::Predicate(_) => String::new(),
        })
    }

    /// The only type in the set, which a format then need not spell.
    pub fn exact(&self) -> Option<Type> {
        match self.form {
            TypeForm::Scalar(scalar) => Some(scalar.to_type()),
            TypeForm::Exact(make) => Some(make()),
            TypeForm::AllOf(parts) | TypeForm::AnyOf(parts @ [_]) => parts.iter().find_map(|part| part.exact()),
            TypeForm::Variable(_, bound) => bound.exact(),
            _ => None,
        }
    }

    /// Whether there is an [`exact`](Self::exact) type.
    pub const fn is_exact(&self) -> bool {
        match self.form {
            TypeForm::Scalar(_) | TypeForm::Exact(_) => true,
            TypeForm::AllOf(parts) | TypeForm::AnyOf(parts @ [_]) => any!(part in parts => part.is_exact()),
            TypeForm::Variable(_, bound) => bound.is_exact(),
            _ => false,
        }
    }

    /// The dialect's type of which all in the set are instances. Formats leave its name out.
    pub fn parametric(&self) -> Option<&'static ParametricDef> {
        match self.form {
            TypeForm::Parametric(own) => Some(own.def()),
            TypeForm::AllOf(parts) => parts.iter().find_map(|part| part.parametric()),
            TypeForm::Variable(_, bound) => bound.parametric(),
            _ => None,
        }
    }

    /// Whether every type is in the set.
    pub const fn accepts_everything(&self) -> bool {
        matches!(self.certain, TypeClass::ALL)
    }

    /// Whether it is certain that no type is in both sets.
    pub const fn is_disjoint_from(&self, other: &Self) -> bool {
        if !self.possible.meets(other.possible) {
            return true;
        }
        match (self.form, other.form) {
            (TypeForm::Variable(_, bound), _) => bound.is_disjoint_from(other),
            (_, TypeForm::Variable(_, bound)) => bound.is_disjoint_from(self),
            (TypeForm::AnyOf(parts), _) => !any!(part in parts => !part.is_disjoint_from(other)),
            (_, TypeForm::AnyOf(parts)) => !any!(part in parts => !part.is_disjoint_from(self)),
            (TypeForm::AllOf(parts), _) => any!(part in parts => part.is_disjoint_from(other)),
            (_, TypeForm::AllOf(parts)) => any!(part in parts => part.is_disjoint_from(self)),
            (TypeForm::Scalar(a), TypeForm::Scalar(b)) => a.rank_in_class() != b.rank_in_class(),
            (TypeForm::Elements(a), TypeForm::Elements(b)) => a.is_disjoint_from(b),
            (TypeForm::Parametric(a), TypeForm::Parametric(b)) => {
                !(same_text(a.dialect, b.dialect) && same_text(a.mnemonic, b.mnemonic))
            }
            _ => false,
        }
    }
}

impl fmt::Debug for TypeConstraintDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TypeConstraintDef").field(&self.summary()).finish()
    }
}

impl fmt::Debug for TypeForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class(class) => class.fmt(f),
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Exact(make) => make().fmt(f),
            Self::Parametric(own) => own.fmt(f),
            Self::Elements(element) => f.debug_tuple("Elements").field(element).finish(),
            Self::AnyOf(parts) => f.debug_tuple("AnyOf").field(parts).finish(),
            Self::AllOf(parts) => f.debug_tuple("AllOf").field(parts).finish(),
            Self::Predicate(_) => f.write_str("Predicate"),
            Self::Through(_, inner) => f.debug_tuple("Through").field(inner).finish(),
            Self::Variable(name, bound) => f.debug_tuple("Variable").field(name).field(bound).finish(),
            Self::AsAttr(constraint) => constraint.fmt(f),
        }
    }
}
