//! Lowers matchers into the forms of compiled constraints.
//!
//! The results are hash-consed: a node is made once for its kind and the addresses of its lowered parts. So a matcher that
//! is built again, or whose definition is refused, leaks nothing more.

use super::{Matcher, MatcherKind};
use crate::attributes::bulk;
use crate::constraints::{
    AnyAttr, AnyType, AttrConstraint, AttrConstraintDef, AttrForm, AttrSyntax, Scalar, TypeConstraint,
    TypeConstraintDef, TypeForm,
};
use crate::define::pool::{Pool, address, intern, leak};
use crate::parametric::ParametricDef;
use crate::types::TypeKind;
use crate::{Attribute, Type, stack};

/// A node, with each of its parts by address.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Is(Attribute),
    Base(&'static str),
    Instance(&'static str, Vec<usize>),
    AnyOf(Vec<usize>),
    AllOf(Vec<usize>),
    Variable(&'static str, usize),
    /// A constraint on types as one on attributes, or the other way round.
    Converted(usize),
    Definition(usize),
}

fn pooled_type(key: Key, make: impl FnOnce() -> TypeConstraintDef) -> &'static TypeConstraintDef {
    static POOL: Pool<Key, TypeConstraintDef> = Pool::new();
    POOL.get(key, || leak(make()))
}

fn pooled_attr(key: Key, make: impl FnOnce() -> AttrConstraintDef) -> &'static AttrConstraintDef {
    static POOL: Pool<Key, AttrConstraintDef> = Pool::new();
    POOL.get(key, || leak(make()))
}

/// The lowered `parts`, and their addresses.
pub(super) fn each<T>(parts: &[Matcher], lower: fn(&Matcher) -> &'static T) -> (Vec<&'static T>, Vec<usize>) {
    parts.iter().map(|part| stack::grow(|| lower(part))).map(|lowered| (lowered, address(lowered))).unzip()
}

pub(super) fn to_type(matcher: &Matcher) -> &'static TypeConstraintDef {
    let new = TypeConstraintDef::new;
    match matcher.kind() {
        MatcherKind::Any => AnyType::DEF,
        MatcherKind::Type(constraint) => constraint,
        MatcherKind::Is(value) if let Some(ty) = value.cast() => pooled_type(Key::Is(*value), || new(exactly(ty))),
        MatcherKind::AnyOf(choices) => {
            let (choices, addresses) = each(choices, Matcher::type_constraint);
            pooled_type(Key::AnyOf(addresses), || new(TypeForm::AnyOf(choices.leak())))
        }
        MatcherKind::AllOf(parts) => {
            let (parts, addresses) = each(parts, Matcher::type_constraint);
            pooled_type(Key::AllOf(addresses), || new(TypeForm::AllOf(parts.leak())))
        }
        MatcherKind::Variable(name, bound) => {
            let name = intern(name);
            let bound = stack::grow(|| bound.type_constraint());
            pooled_type(Key::Variable(name, address(bound)), || new(TypeForm::Variable(name, bound)))
        }
        _ => {
            let constraint = matcher.attr_constraint();
            pooled_type(Key::Converted(address(constraint)), || new(TypeForm::AsAttr(constraint)))
        }
    }
}

/// The form that accepts `ty` alone. That of a scalar can be proved disjoint from another while a definition is checked.
fn exactly(ty: Type) -> TypeForm {
    match ty.kind() {
        TypeKind::Integer { width, signedness } => TypeForm::Scalar(Scalar::Integer(width, signedness)),
        TypeKind::Float(kind) => TypeForm::Scalar(Scalar::Float(kind)),
        TypeKind::Index => TypeForm::Scalar(Scalar::Index),
        _ => {
            bulk::pin(ty.into());
            TypeForm::Exact(leak(move || ty))
        }
    }
}

pub(super) fn to_attr(matcher: &Matcher) -> &'static AttrConstraintDef {
    let new = AttrConstraintDef::new;
    match *matcher.kind() {
        MatcherKind::Any => AnyAttr::DEF,
        MatcherKind::Attr(constraint) => constraint,
        MatcherKind::Type(constraint) => pooled_attr(Key::Converted(address(constraint)), || {
            new(AttrForm::HoldsType(constraint)).described_by(leak(|| constraint.summary()))
        }),
        MatcherKind::Is(value) => pooled_attr(Key::Is(value), || {
            bulk::pin(value);
            new(AttrForm::Is(value))
        }),
        MatcherKind::Base(ref name) => {
            let name = intern(name);
            pooled_attr(Key::Base(name), || new(AttrForm::Base(name)))
        }
        MatcherKind::Parametric(ref name, ref params) => {
            let name = intern(name);
            let (params, addresses) = each(params, Matcher::attr_constraint);
            pooled_attr(Key::Instance(name, addresses), || new(AttrForm::Instance(name, params.leak())))
        }
        MatcherKind::AnyOf(ref choices) => {
            let (choices, addresses) = each(choices, Matcher::attr_constraint);
            pooled_attr(Key::AnyOf(addresses), || new(AttrForm::AnyOf(choices.leak())))
        }
        MatcherKind::AllOf(ref parts) => {
            let (parts, addresses) = each(parts, Matcher::attr_constraint);
            // The parts of an intersection are peers, so none of them gives the syntax.
            pooled_attr(Key::AllOf(addresses), || new(AttrForm::AllOf(parts.leak())).spelled(AttrSyntax::Full))
        }
        MatcherKind::Variable(ref name, ref bound) => {
            let name = intern(name);
            let bound = stack::grow(|| bound.attr_constraint());
            pooled_attr(Key::Variable(name, address(bound)), || new(AttrForm::Variable(name, bound)))
        }
        MatcherKind::TooLarge => unreachable!("the matcher has refused to be lowered"),
    }
}

/// The constraint that a derived type is. A type without parameters has one instance, which formats then infer.
pub(super) fn instances_of_type(def: &'static ParametricDef) -> &'static TypeConstraintDef {
    pooled_type(Key::Definition(address(def)), || {
        let mut constraint = TypeConstraintDef::new(TypeForm::Parametric(def.to_ref()));
        if def.params.is_empty() {
            let only = TypeConstraintDef::new(TypeForm::Exact(leak(move || Type::parametric(def, &[])))).described("");
            constraint = TypeConstraintDef::new(TypeForm::AllOf(leak([leak(constraint), leak(only)])));
        }
        def.summary.map_or(constraint, |summary| constraint.described(summary))
    })
}

/// The constraint that a derived attribute is.
pub(super) fn instances_of_attr(def: &'static ParametricDef) -> &'static AttrConstraintDef {
    pooled_attr(Key::Definition(address(def)), || {
        let constraint = AttrConstraintDef::new(AttrForm::Parametric(def.to_ref()));
        def.summary.map_or(constraint, |summary| constraint.described(summary))
    })
}

/// A function that makes `value`, for a default.
pub(super) fn constant(value: Attribute) -> &'static (dyn Fn() -> Attribute + Sync) {
    static POOL: Pool<Attribute, dyn Fn() -> Attribute + Sync> = Pool::new();
    POOL.get(value, || {
        bulk::pin(value);
        leak(move || value)
    })
}
