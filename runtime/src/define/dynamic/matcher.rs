//! The constraints of run-time definitions.
//!
//! A matcher is an immutable DAG that only describes a constraint. It [lowers](super::lower) into the forms that compiled
//! constraints have, and those do the matching.
//!
//! - A match visits each node of the unshared tree at most once, so `Node::size` bounds its work.
//! - Size and depth are capped on construction, so no recursion over a matcher overflows the stack.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::lower;
use crate::Attribute;
use crate::attributes::Hold;
use crate::constraints::{AttrConstraintDef, AttrForm, TypeConstraintDef};
use crate::define::pool::{intern, leak};
use crate::parametric::ParametricDef;

const MAX_KEPT_SIZE: usize = 1_000_000;
const MAX_KEPT_DEPTH: usize = Matcher::MAX_SIZE;

/// A constraint on a type or an attribute. As in IRDL, a type counts as the attribute that holds it.
///
/// Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Matcher(Arc<Node>);

#[derive(Debug)]
struct Node {
    kind: MatcherKind,
    /// The number of nodes, with a shared part counted at each use. This bounds the work of one match.
    size: usize,
    /// The number of levels. This bounds every recursion over the matcher.
    depth: usize,
    /// A matcher may outlive the `Ir` that its attribute was read from.
    _held: Option<Hold>,
    as_type: OnceLock<&'static TypeConstraintDef>,
    as_attr: OnceLock<&'static AttrConstraintDef>,
}

/// The forms of a [`Matcher`].
#[derive(Debug)]
#[non_exhaustive]
pub enum MatcherKind {
    /// Anything.
    Any,
    /// This one attribute or type.
    Is(Attribute),
    /// Anything of one kind, such as `!builtin.integer` or `#arith.fastmath`.
    Base(String),
    /// A dialect's type or attribute, named like a base, whose parameters each meet a matcher.
    Parametric(String, Vec<Matcher>),
    /// What meets at least one of these.
    AnyOf(Vec<Matcher>),
    /// What meets all of these.
    AllOf(Vec<Matcher>),
    /// What meets the bound, and is the same wherever the name recurs in one op, type or attribute.
    Variable(String, Matcher),
    /// A type that meets a constraint of compiled definitions.
    Type(&'static TypeConstraintDef),
    /// An attribute that meets a constraint of compiled definitions. It also gives the syntax in formats.
    Attr(&'static AttrConstraintDef),
    /// The placeholder for a matcher of over 1,000,000 parts or 1,000 levels. It cannot be loaded or matched.
    TooLarge,
}

impl Matcher {
    /// The most nodes that a matcher in a definition may have, with shared parts counted each time.
    pub const MAX_SIZE: usize = 1000;

    fn new(kind: MatcherKind) -> Self {
        let size = kind.parts().iter().fold(1, |size: usize, part| size.saturating_add(part.0.size));
        let depth = 1 + kind.parts().iter().map(|part| part.0.depth).max().unwrap_or(0);
        // To match, print or even drop the parts of a larger matcher could hang or overflow the stack.
        let is_too_large = size > MAX_KEPT_SIZE || depth > MAX_KEPT_DEPTH;
        let kind = if is_too_large { MatcherKind::TooLarge } else { kind };
        let held = if let MatcherKind::Is(attr) = kind { Some(Hold::new(attr)) } else { None };
        Self(Arc::new(Node { kind, size, depth, _held: held, as_type: OnceLock::new(), as_attr: OnceLock::new() }))
    }

    /// See [`MatcherKind::Any`].
    pub fn any() -> Self {
        Self::new(MatcherKind::Any)
    }

    /// See [`MatcherKind::Is`].
    pub fn is(value: impl Into<Attribute>) -> Self {
        Self::new(MatcherKind::Is(value.into()))
    }

    /// See [`MatcherKind::Base`].
    pub fn base(name: &str) -> Self {
        Self::new(MatcherKind::Base(name.into()))
    }

    /// See [`MatcherKind::Parametric`].
    pub fn parametric(name: &str, params: impl Into<Vec<Self>>) -> Self {
        Self::new(MatcherKind::Parametric(name.into(), params.into()))
    }

    /// See [`MatcherKind::AnyOf`].
    pub fn any_of(choices: impl Into<Vec<Self>>) -> Self {
        Self::new(MatcherKind::AnyOf(choices.into()))
    }

    /// See [`MatcherKind::AllOf`].
    pub fn all_of(parts: impl Into<Vec<Self>>) -> Self {
        Self::new(MatcherKind::AllOf(parts.into()))
    }

    /// See [`MatcherKind::Variable`].
    pub fn variable(name: &str, bound: Self) -> Self {
        Self::new(MatcherKind::Variable(name.into(), bound))
    }

    /// See [`MatcherKind::Type`]: `Matcher::of_type(AnyFloat::DEF)`.
    pub fn of_type(constraint: &'static TypeConstraintDef) -> Self {
        Self::new(MatcherKind::Type(constraint))
    }

    /// See [`MatcherKind::Attr`]: `Matcher::of_attr(I32Attr::DEF)`.
    pub fn of_attr(constraint: &'static AttrConstraintDef) -> Self {
        Self::new(MatcherKind::Attr(constraint))
    }

    /// Any instance of a registered type. As for a derived type, and unlike a [base](Self::base), formats leave its
    /// dialect and mnemonic out.
    pub fn of_type_def(def: &'static ParametricDef) -> Self {
        Self::of_type(lower::instances_of_type(def))
    }

    /// Any instance of a registered attribute, and otherwise like [`of_type_def`](Self::of_type_def).
    pub fn of_attr_def(def: &'static ParametricDef) -> Self {
        Self::of_attr(lower::instances_of_attr(def))
    }

    /// What passes `test`, which lives until the process ends. `summary` follows "must be" in a diagnostic.
    pub fn such_that(summary: &str, test: impl Fn(Attribute) -> bool + Sync + 'static) -> Self {
        Self::of_attr(leak(AttrConstraintDef::new(AttrForm::Predicate(leak(test))).described(intern(summary))))
    }

    /// What to match on.
    pub fn kind(&self) -> &MatcherKind {
        &self.0.kind
    }

    pub(super) fn size(&self) -> usize {
        self.0.size
    }

    /// Whether `value` meets this matcher, starting with no variable bound.
    ///
    /// # Panics
    ///
    /// If this is [too large](MatcherKind::TooLarge) to have an answer.
    #[track_caller]
    pub fn accepts(&self, value: impl Into<Attribute>) -> bool {
        self.attr_constraint().accepts(value.into())
    }

    /// The constraint that this is on the type of an operand, a result or an argument. It is interned.
    ///
    /// # Panics
    ///
    /// If this is [too large](MatcherKind::TooLarge).
    #[track_caller]
    pub fn type_constraint(&self) -> &'static TypeConstraintDef {
        self.expect_kept();
        self.0.as_type.get_or_init(|| lower::to_type(self))
    }

    /// The constraint that this is on an attribute or a parameter. It is interned.
    ///
    /// # Panics
    ///
    /// If this is [too large](MatcherKind::TooLarge).
    #[track_caller]
    pub fn attr_constraint(&self) -> &'static AttrConstraintDef {
        self.expect_kept();
        self.0.as_attr.get_or_init(|| lower::to_attr(self))
    }

    #[track_caller]
    fn expect_kept(&self) {
        let is_kept = !matches!(self.kind(), MatcherKind::TooLarge);
        assert!(is_kept, "a matcher has at most {MAX_KEPT_SIZE} parts and {MAX_KEPT_DEPTH} levels");
    }

    /// This matcher and its descendants, in pre-order.
    pub(super) fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let matcher = pending.pop()?;
            pending.extend(matcher.kind().parts());
            Some(matcher)
        })
    }
}

impl MatcherKind {
    fn parts(&self) -> &[Matcher] {
        match self {
            Self::Parametric(_, parts) | Self::AnyOf(parts) | Self::AllOf(parts) => parts,
            Self::Variable(_, bound) => std::slice::from_ref(bound),
            Self::Any | Self::Is(_) | Self::Base(_) | Self::Type(_) | Self::Attr(_) | Self::TooLarge => &[],
        }
    }
}

/// Writes what follows "must be" in a diagnostic.
impl fmt::Display for Matcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join = |parts: &[Self], between| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(between);
        match self.kind() {
            MatcherKind::Any => f.write_str("anything"),
            MatcherKind::TooLarge => f.write_str("a constraint that is too large"),
            MatcherKind::Is(value) => value.fmt(f),
            MatcherKind::Base(name) => f.write_str(name),
            MatcherKind::Parametric(name, params) => write!(f, "{name}<{}>", join(params, ", ")),
            MatcherKind::AnyOf(choices) => f.write_str(&join(choices, " or ")),
            MatcherKind::AllOf(parts) => f.write_str(&join(parts, " and ")),
            MatcherKind::Variable(_, bound) => bound.fmt(f),
            MatcherKind::Type(constraint) => f.write_str(&constraint.summary()),
            MatcherKind::Attr(constraint) => f.write_str(&constraint.summary()),
        }
    }
}
