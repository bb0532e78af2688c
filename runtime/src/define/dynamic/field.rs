//! The fields of a run-time op.

use super::traits::unknown;
use super::{Matcher, MatcherKind, lower};
use crate::Attribute;
use crate::constraints::{AnyRegion, AttrClass, RegionConstraint, RegionConstraintDef};
use crate::define::pool::{Pool, address, intern, leak};
use crate::definition::{Arity, Constraint, DefaultValue, FieldDef, Flag, Kind, Literal};

/// One field of an [`OpSpec`](super::OpSpec).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldSpec {
    /// The name in formats and in IR text.
    pub name: String,
    /// Its documentation, in Markdown.
    pub docs: String,
    /// The kind of item that the field holds.
    pub kind: Kind,
    /// How many items the field holds.
    pub arity: Arity,
    /// The constraint on an attribute, or on the type of each operand or result. An optional attribute that can only be
    /// `unit` is a flag.
    pub matcher: Matcher,
    /// What an attribute is when it is not given, or the type that [`NamedDraft`](super::NamedDraft) gives a result.
    /// New ops hold the default of a single attribute.
    pub default: Option<Attribute>,
    /// For [`Arity::Nested`], the name of the attribute field that holds the size of each list.
    pub segments: Option<String>,
    /// The constraint on a region, such as `MaxSizedRegion::<1>::DEF`.
    pub region: &'static RegionConstraintDef,
    /// How many blocks a region has.
    pub blocks: Option<usize>,
    /// The constraint on the type of each argument of a region.
    pub arguments: Option<Vec<Matcher>>,
}

impl FieldSpec {
    /// A field without a default.
    pub fn new(name: &str, kind: Kind, arity: Arity, matcher: Matcher) -> Self {
        Self {
            name: name.into(),
            docs: String::new(),
            kind,
            arity,
            matcher,
            default: None,
            segments: None,
            region: AnyRegion::DEF,
            blocks: None,
            arguments: None,
        }
    }

    /// The definition of this field, which is one of `all`. Its parts are interned.
    pub(super) fn lower(&self, all: &[Self]) -> Result<FieldDef, String> {
        let constraint = match self.kind {
            Kind::Operand | Kind::Result => Constraint::Type(self.matcher.type_constraint()),
            Kind::Attr => Constraint::Attr(self.matcher.attr_constraint()),
            Kind::Region => Constraint::Region(self.region_constraint()),
            Kind::Successor => Constraint::None,
        };
        let mut def = if self.is_flag() { Flag::field("") } else { FieldDef::new(self.kind, constraint) };
        def.name = intern(&self.name);
        def.docs = intern(&self.docs);
        def.arity = self.arity;
        def.segments = self.segment_holder(all)?;
        if let Some(value) = self.default {
            let literal = if self.matcher.accepts(value) { Literal::Other } else { Literal::Refused };
            def.default = Some(DefaultValue { make: lower::constant(value), is_stored: def.is_single(), literal });
            if self.kind == Kind::Attr {
                def.arity = Arity::Optional;
            }
        }
        Ok(def)
    }

    fn is_flag(&self) -> bool {
        let is_unit = match self.matcher.kind() {
            MatcherKind::Is(value) => *value == Attribute::unit(),
            _ => self.matcher.attr_constraint().possible == AttrClass::UNIT,
        };
        self.kind == Kind::Attr && self.arity == Arity::Optional && is_unit
    }

    /// The position of the field that holds the size of each list.
    fn segment_holder(&self, all: &[Self]) -> Result<Option<usize>, String> {
        let Self { name, kind, arity, .. } = self;
        let holder = match (kind, arity, &self.segments) {
            (Kind::Operand, Arity::Nested, Some(holder)) => holder,
            (Kind::Operand, Arity::Nested, None) => {
                return Err(format!("`{name}` needs `segments`, an attribute field that holds the size of each list"));
            }
            (_, Arity::Nested, _) | (Kind::Attr, Arity::Variadic, _) => {
                return Err(format!("the {} `{name}` cannot be {arity:?}; choose another arity", kind.noun()));
            }
            (.., Some(_)) => return Err(format!("`{name}` is not nested, so it has no `segments`; remove them")),
            (.., None) => return Ok(None),
        };
        let attrs = all.iter().filter(|field| field.kind == Kind::Attr).map(|field| field.name.as_str());
        let position = all.iter().position(|field| field.kind == Kind::Attr && field.name == *holder);
        position.map(Some).ok_or_else(|| unknown("attribute", holder, attrs))
    }

    fn region_constraint(&self) -> &'static RegionConstraintDef {
        type Key = (usize, Option<usize>, Option<Vec<usize>>);
        static POOL: Pool<Key, RegionConstraintDef> = Pool::new();
        let (arguments, addresses) =
            self.arguments.as_ref().map(|all| lower::each(all, Matcher::type_constraint)).unzip();
        POOL.get((address(self.region), self.blocks, addresses), || {
            let sized = self.blocks.map_or(*self.region, |count| self.region.with_blocks(count));
            leak(arguments.map_or(sized, |arguments| sized.with_arguments(arguments.leak())))
        })
    }
}
