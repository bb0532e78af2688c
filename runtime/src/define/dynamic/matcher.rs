//! The constraints of run-time definitions.
//!
//! A matcher is an immutable DAG. Matching walks it depth first, from left to right, and threads one stack of variable
//! bindings through all the fields of an op, or all the parameters of a type or attribute.
//!
//! - A variable is bound by the first value that meets its bound. Every later occurrence must equal that value.
//! - `AnyOf` is an ordered choice with local backtracking. The bindings of a failed alternative are undone. The first
//!   alternative that matches is final, even if its bindings make a later field fail.
//! - A match therefore visits each node of the unshared tree at most once, and `Node::size` bounds its work.
//! - Size and depth are capped on construction, so no recursion over a matcher overflows the stack.

use std::fmt;
use std::sync::Arc;

use super::{base, leak};
use crate::attributes::AttrKind;
use crate::attributes::Hold;
use crate::constraints::{AttrConstraintDef, AttrForm, Scalar, TypeConstraintDef, TypeForm};
use crate::types::TypeKind;
use crate::{Attribute, Type};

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

/// The variables that are bound so far, in the order of binding. Backtracking truncates this stack.
pub(super) type Bindings<'a> = Vec<(&'a str, Attribute)>;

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
        Self(Arc::new(Node { kind, size, depth, _held: held }))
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
        assert!(
            !matches!(self.kind(), MatcherKind::TooLarge),
            "a matcher has at most {MAX_KEPT_SIZE} parts and {MAX_KEPT_DEPTH} levels"
        );
        self.check(value.into(), &mut Bindings::new()).is_ok()
    }

    /// Matches `value`, and binds each variable at its first occurrence. The error describes the mismatch.
    ///
    /// A failed match may leave bindings behind, which a caller that backtracks must undo.
    pub(super) fn check<'a>(&'a self, value: Attribute, bindings: &mut Bindings<'a>) -> Result<(), String> {
        let equal =
            |expected| if expected == value { Ok(()) } else { Err(format!("expected '{expected}' but got '{value}'")) };
        let holds = |answer| if answer { Ok(()) } else { Err(format!("'{value}' does not satisfy the constraint")) };
        match self.kind() {
            MatcherKind::Any => Ok(()),
            MatcherKind::TooLarge => holds(false),
            MatcherKind::Is(expected) => equal(*expected),
            MatcherKind::Base(name) => params_if_of_base(name, value).map(drop),
            MatcherKind::Parametric(name, matchers) => {
                let params = params_if_of_base(name, value)?;
                if params.len() != matchers.len() {
                    let name = &name[1..];
                    let found = matchers.len();
                    let needed = params.len();
                    return Err(format!("'{name}' expects {needed} parameters but got {found}"));
                }
                matchers.iter().zip(params).try_for_each(|(matcher, &param)| matcher.check(param, bindings))
            }
            MatcherKind::AnyOf(choices) => {
                let checkpoint = bindings.len();
                for choice in choices {
                    if choice.check(value, bindings).is_ok() {
                        return Ok(());
                    }
                    bindings.truncate(checkpoint);
                }
                holds(false)
            }
            MatcherKind::AllOf(parts) => parts.iter().try_for_each(|part| part.check(value, bindings)),
            MatcherKind::Variable(name, bound) => match bindings.iter().find(|(other, _)| other == name) {
                Some(&(_, expected)) => equal(expected),
                None => {
                    bound.check(value, bindings)?;
                    bindings.push((name, value));
                    Ok(())
                }
            },
            MatcherKind::Type(constraint) => holds(value.cast().is_some_and(|ty| constraint.accepts(ty))),
            MatcherKind::Attr(constraint) => holds(constraint.accepts(value)),
        }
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

    /// The constraint on a single type, without the equalities that variables impose between fields.
    pub(super) fn type_constraint(&'static self) -> &'static TypeConstraintDef {
        let form = match self.kind() {
            MatcherKind::Variable(_, bound) => return bound.type_constraint(),
            MatcherKind::Type(constraint) => return constraint,
            MatcherKind::Is(value) if let Some(ty) = value.cast::<Type>() => {
                TypeForm::scalar(ty).unwrap_or_else(|| TypeForm::Exact(leak(move || ty)))
            }
            _ => TypeForm::Predicate(leak(|ty| self.accepts(ty))),
        };
        leak(TypeConstraintDef::new(form).described_by(leak(|| self.to_string())))
    }

    /// The constraint on a single attribute, without the equalities that variables impose between fields.
    pub(super) fn attr_constraint(&'static self) -> &'static AttrConstraintDef {
        match self.kind() {
            MatcherKind::Variable(_, bound) => bound.attr_constraint(),
            MatcherKind::Attr(constraint) => constraint,
            _ => {
                let form = AttrForm::Predicate(leak(|attr: Attribute| self.accepts(attr)));
                leak(AttrConstraintDef::new(form).described_by(leak(|| self.to_string())))
            }
        }
    }
}

impl TypeForm {
    /// The form that accepts `ty` alone, if that is a scalar. Unlike a predicate, such a form can be proved
    /// disjoint from another while a definition is checked.
    pub(super) fn scalar(ty: Type) -> Option<Self> {
        Some(match ty.kind() {
            TypeKind::Integer { width, signedness } => Self::Scalar(Scalar::Integer(width, signedness)),
            TypeKind::Float(kind) => Self::Scalar(Scalar::Float(kind)),
            TypeKind::Index => Self::Scalar(Scalar::Index),
            _ => return None,
        })
    }
}

/// The parameters of `value`, if it is of the kind called `name`.
fn params_if_of_base(name: &str, value: Attribute) -> Result<&'static [Attribute], String> {
    let (noun, (dialect, mnemonic), params) = match (name.starts_with('!'), value.cast::<Type>()) {
        (true, None) => return Err(format!("expected type, got attribute '{value}'")),
        (true, Some(ty)) => {
            let params = if let TypeKind::Parametric { params, .. } = ty.kind() { params } else { &[] };
            ("type", base::of_type(ty), params)
        }
        (false, _) => {
            let params = if let AttrKind::Parametric { params, .. } = value.kind() { params } else { &[] };
            ("attribute", base::of_attr(value), params)
        }
    };
    let name = name.get(1..).unwrap_or_default();
    if name.split_once('.') == Some((dialect, mnemonic)) {
        return Ok(params);
    }
    Err(format!("expected base {noun} '{name}' but got '{dialect}.{mnemonic}'"))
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
