//! The `'static` data that the rules for definitions read, for a definition that may yet be refused.
//!
//! A stand-in answers the rules as the real thing would, and is shared, so a failed load makes nothing of its own.

use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{FieldSpec, Matcher, MatcherKind, OpSpec, intern, leak};
use crate::constraints::{AnyRegion, AttrConstraintDef, AttrForm, RegionConstraint, TypeConstraintDef, TypeForm};
use crate::definition::{Arg, Arity, Constraint, DefaultValue, FieldDef, Kind, Literal, OpShape, Successor};
use crate::{Attribute, Region, Type};

/// Values that are made once for each key, and then kept.
pub(super) struct Pool<K, T: ?Sized + 'static>(LazyLock<Mutex<FxHashMap<K, &'static T>>>);

impl<K: Hash + Eq, T: ?Sized> Pool<K, T> {
    pub(super) const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    pub(super) fn get(&self, key: K, make: impl FnOnce() -> &'static T) -> &'static T {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(make)
    }
}

/// The parameters of a trait.
pub(super) fn args(args: Vec<Arg>) -> &'static [Arg] {
    /// The position of a field, or the address of a shape.
    type Key = (Option<usize>, Option<usize>);
    static POOL: Pool<Vec<Key>, [Arg]> = Pool::new();
    let key = args.iter().map(|arg| (arg.field(), arg.op().map(|shape| std::ptr::from_ref(shape).addr())));
    POOL.get(key.collect(), || args.leak())
}

/// The shape of the op at `position` in a load, as the traits of other ops see it: distinct, with a region or without.
pub(super) fn shape(position: usize, spec: &OpSpec) -> &'static OpShape {
    const REGION: &[FieldDef] = &[Region::field("", AnyRegion::DEF)];
    static POOL: Pool<(usize, bool), OpShape> = Pool::new();
    let has_region = spec.fields.iter().any(|field| field.kind == Kind::Region);
    let fields = if has_region { REGION } else { &[] };
    POOL.get((position, has_region), || leak(OpShape::new("", intern(&position.to_string()), fields)))
}

/// A field that is complete but for what its constraint accepts and what its default is.
pub(super) fn field(spec: &FieldSpec) -> FieldDef {
    let FieldSpec { kind, matcher, .. } = spec;
    let mut def = match kind {
        Kind::Operand | Kind::Result => FieldDef::new(*kind, Constraint::Type(type_constraint(matcher))),
        Kind::Attr => FieldDef::new(*kind, Constraint::Attr(attr_constraint(matcher))),
        Kind::Region => Region::field("", AnyRegion::DEF),
        Kind::Successor => Successor::field(""),
    };
    def.name = intern(&spec.name);
    def.arity = spec.arity;
    if let Some(value) = spec.default {
        let literal = if matcher.accepts(value) { Literal::Other } else { Literal::Refused };
        def = def.defaulting_to(DefaultValue { make: &Attribute::unit, is_stored: def.is_single(), literal });
    }
    if *kind == Kind::Attr {
        let is_unit = matches!(matcher.kind(), MatcherKind::Is(value) if *value == Attribute::unit());
        def.is_flag = is_unit && !def.is_single();
        def.arity = if def.default.is_some() { Arity::Optional } else { def.arity };
    }
    def
}

fn type_constraint(matcher: &Matcher) -> &'static TypeConstraintDef {
    static EXACT: TypeConstraintDef = TypeConstraintDef::new(TypeForm::Exact(&|| Type::I1));
    static OTHER: TypeConstraintDef = TypeConstraintDef::new(TypeForm::Predicate(&|_| true));
    static SCALARS: Pool<Type, TypeConstraintDef> = Pool::new();
    match matcher.kind() {
        MatcherKind::Variable(_, bound) => type_constraint(bound),
        MatcherKind::Type(constraint) => constraint,
        MatcherKind::Is(value) if let Some(ty) = value.cast::<Type>() => {
            TypeForm::scalar(ty).map_or(&EXACT, |form| SCALARS.get(ty, || leak(TypeConstraintDef::new(form))))
        }
        _ => &OTHER,
    }
}

fn attr_constraint(matcher: &Matcher) -> &'static AttrConstraintDef {
    static OTHER: AttrConstraintDef = AttrConstraintDef::new(AttrForm::Predicate(&|_| true));
    match matcher.kind() {
        MatcherKind::Variable(_, bound) => attr_constraint(bound),
        MatcherKind::Attr(constraint) => constraint,
        _ => &OTHER,
    }
}
