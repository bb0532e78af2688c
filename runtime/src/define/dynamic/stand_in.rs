//! Placeholders for the `'static` data that the definition checks read, for a spec that may yet be rejected.
//!
//! - A stand-in gives the checks the same answers as the real constraint, field or shape would.
//! - Stand-ins are interned and shared between loads, so repeating a failed load leaks nothing more.

use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{FieldSpec, Matcher, MatcherKind, OpSpec, intern, leak};
use crate::constraints::{AnyRegion, AttrConstraintDef, AttrForm, RegionConstraint, TypeConstraintDef, TypeForm};
use crate::definition::{Arg, Arity, Constraint, DefaultValue, FieldDef, Kind, Literal, OpShape, Successor};
use crate::{Attribute, Region, Type};

/// An intern table: each value is made once for its key, and never freed.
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

/// A stand-in for the shape of the op at `position` in a load. The traits of other ops need only tell ops apart, and
/// know whether an op has a region.
pub(super) fn shape(position: usize, spec: &OpSpec) -> &'static OpShape {
    const REGION: &[FieldDef] = &[Region::field("", AnyRegion::DEF)];
    static POOL: Pool<(usize, bool), OpShape> = Pool::new();
    let has_region = spec.fields.iter().any(|field| field.kind == Kind::Region);
    let fields = if has_region { REGION } else { &[] };
    POOL.get((position, has_region), || leak(OpShape::new("", intern(&position.to_string()), fields)))
}

/// The definition of a field, with stand-ins for its constraint and its default value.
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
        if def.default.is_some() {
            def.arity = Arity::Optional;
        }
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
        MatcherKind::Is(value) if let Some(ty) = value.cast::<Type>() => match TypeForm::scalar(ty) {
            Some(form) => SCALARS.get(ty, || leak(TypeConstraintDef::new(form))),
            None => &EXACT,
        },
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
