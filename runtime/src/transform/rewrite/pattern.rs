//! One rewrite pattern.

use std::any::type_name;
use std::fmt;
use std::sync::Arc;

use super::Rewriter;
use crate::definition::{OpTrait, TypedOp};
use crate::interface::{Dyn, Interface};
use crate::{Ir, Op, OpName, Str};

/// Matches an op, its *root*, and rewrites the IR around it.
///
/// A pattern is a function from the root and a [`Rewriter`] to `Option<()>`. It returns `None` if it does not
/// apply, and must not have changed anything then. So match first, with `?`, and rewrite last.
#[derive(Clone)]
pub struct Pattern {
    pub(super) roots: Roots,
    pub(super) benefit: u16,
    pub(super) label: Str,
    pub(super) rewrite: Arc<Rewrite>,
}

type Rewrite = dyn Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync;

/// The ops on which a pattern is tried.
#[derive(Clone, Copy, Debug)]
pub enum Roots {
    Named(OpName),
    /// Those that pass a test for a trait or an interface.
    Some(fn(&Ir, Op) -> bool),
    All,
}

impl Roots {
    pub(super) fn name(self) -> Option<OpName> {
        match self {
            Self::Named(name) => Some(name),
            Self::Some(_) | Self::All => None,
        }
    }

    #[inline]
    pub(super) fn include(self, ir: &Ir, op: Op) -> bool {
        match self {
            Self::Named(name) => op.name(ir) == name,
            Self::Some(test) => test(ir, op),
            Self::All => true,
        }
    }
}

impl Pattern {
    /// A pattern whose root is the type of its first parameter: a typed op, `Dyn<dyn SomeInterface>`, or [`Op`]
    /// for any op.
    pub fn new<R: Root, F>(rewrite: F) -> Self
    where
        F: Fn(R, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        Self::erased::<F>(R::roots(), Arc::new(move |op, rewriter| rewrite(R::from_op(rewriter, op)?, rewriter)))
    }

    /// A pattern for every op that has the trait `T`: `Pattern::for_trait::<Commutative, _>(..)`.
    pub fn for_trait<T: OpTrait, F>(rewrite: F) -> Self
    where
        F: Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        let guarded = move |op: Op, rewriter: &mut Rewriter<'_>| {
            if op.has_trait::<T>(rewriter) { rewrite(op, rewriter) } else { None }
        };
        Self::erased::<F>(Roots::Some(|ir, op| op.has_trait::<T>(ir)), Arc::new(guarded))
    }

    /// A pattern for the ops called `name`, which may be defined at run time or not at all.
    pub fn for_name<F>(name: OpName, rewrite: F) -> Self
    where
        F: Fn(Op, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
    {
        Self::erased::<F>(Roots::Named(name), Arc::new(rewrite))
    }

    fn erased<F>(roots: Roots, rewrite: Arc<Rewrite>) -> Self {
        Self { roots, benefit: 1, label: Str::new(function_name(type_name::<F>())), rewrite }
    }

    /// Patterns with a higher benefit are tried first, and equal ones in the order they were added. The default is 1.
    #[must_use]
    pub fn benefit(self, benefit: u16) -> Self {
        Self { benefit, ..self }
    }

    /// The name by which messages and filters know the pattern. The default is that of its function.
    #[must_use]
    pub fn label(self, label: impl Into<Str>) -> Self {
        Self { label: label.into(), ..self }
    }
}

/// The last name in a path, without generic arguments. A closure has that of the function around it.
fn function_name(path: &str) -> &str {
    let mut depth = 0_usize;
    let outside_brackets = |c: char| {
        depth += usize::from(c == '>');
        let is_separator = depth > 0 || c == ':';
        depth = depth.saturating_sub(usize::from(c == '<'));
        is_separator
    };
    path.rsplit(outside_brackets).find(|name| !name.is_empty() && !name.starts_with('{')).unwrap_or(path)
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern").field("label", &self.label).field("benefit", &self.benefit).finish_non_exhaustive()
    }
}

/// What a pattern can take as its root: a typed op, `Dyn<dyn SomeInterface>`, or [`Op`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    note = "the root of a pattern is a type under `#[op]`, `Dyn<dyn SomeInterface>`, or `Op` for any op"
)]
pub trait Root: Copy + 'static {
    #[doc(hidden)]
    fn roots() -> Roots;
    #[doc(hidden)]
    fn from_op(ir: &Ir, op: Op) -> Option<Self>;
    #[doc(hidden)]
    fn into_op(self) -> Op;
}

#[diagnostic::do_not_recommend]
impl<O: TypedOp> Root for O {
    fn roots() -> Roots {
        Roots::Named(O::NAME)
    }

    #[inline]
    fn from_op(_: &Ir, op: Op) -> Option<Self> {
        Some(O::from_op_unchecked(op))
    }

    fn into_op(self) -> Op {
        *self
    }
}

impl<I: Interface<Subject = Op> + ?Sized> Root for Dyn<I> {
    fn roots() -> Roots {
        Roots::Some(|ir, op| Self::of_op(op, ir).is_some())
    }

    fn from_op(ir: &Ir, op: Op) -> Option<Self> {
        Self::of_op(op, ir)
    }

    fn into_op(self) -> Op {
        *self
    }
}

impl Root for Op {
    fn roots() -> Roots {
        Roots::All
    }

    fn from_op(_: &Ir, op: Op) -> Option<Self> {
        Some(op)
    }

    fn into_op(self) -> Op {
        self
    }
}

/// A [`Pattern`], a function that is one, or a name from [`pattern!`](crate::pattern).
///
/// `Kind` only tells these apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "this is not a pattern",
    note = "a pattern is a `fn(op: SomeOp, rewriter: &mut Rewriter) -> Option<()>`; a closure must spell out both types"
)]
pub trait IntoPattern<Kind> {
    /// The pattern.
    fn into_pattern(self) -> Pattern;
}

impl IntoPattern<Pattern> for Pattern {
    fn into_pattern(self) -> Pattern {
        self
    }
}

impl<F: FnOnce() -> Pattern> IntoPattern<fn()> for F {
    fn into_pattern(self) -> Pattern {
        self()
    }
}

impl<R: Root, F> IntoPattern<fn(R)> for F
where
    F: Fn(R, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
{
    fn into_pattern(self) -> Pattern {
        Pattern::new(self)
    }
}

#[cfg(test)]
mod tests {
    use super::function_name;

    #[test]
    fn a_label_is_the_bare_name_of_the_function() {
        assert_eq!(function_name("toy::patterns::fuse"), "fuse");
        assert_eq!(function_name("toy::lower<toy::AddOp, a::B<c::D>>"), "lower");
        assert_eq!(function_name("<toy::AddOp as opdef::Canonicalize>::canonicalize::{{closure}}"), "canonicalize");
    }
}
