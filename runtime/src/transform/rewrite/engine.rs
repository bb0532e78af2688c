//! Sets of patterns that do their own matching.

use std::fmt;

use super::Rewriter;
use crate::{Ir, Op, Str};

/// Finds the matches of many patterns at once, as a compiled decision tree does.
///
/// Its matches compete with the other [`Patterns`](super::Patterns) by benefit, and lose a tie.
pub trait PatternEngine: Send + Sync + 'static {
    /// Adds each match that has `root` as its root to `matches`.
    fn find<'a>(&'a self, ir: &Ir, root: Op, matches: &mut Vec<Match<'a>>);

    /// Like [`find`](Self::find), but may leave out the matches that rank below one whose rewrite is sure to apply.
    /// Drivers call this.
    fn find_best<'a>(&'a self, ir: &Ir, root: Op, matches: &mut Vec<Match<'a>>) {
        self.find(ir, root, matches);
    }
}

/// A match that a [`PatternEngine`] has found, with the rewrite that it calls for.
pub struct Match<'a> {
    pub(super) benefit: u16,
    pub(super) label: Str,
    pub(super) rewrite: Box<Rewrite<'a>>,
}

type Rewrite<'a> = dyn FnOnce(&mut Rewriter<'_>) -> Option<()> + 'a;

impl<'a> Match<'a> {
    /// A match of the pattern called `label`. `rewrite` keeps the rules of a [`Pattern`](super::Pattern).
    pub fn new(label: Str, benefit: u16, rewrite: impl FnOnce(&mut Rewriter<'_>) -> Option<()> + 'a) -> Self {
        Self { benefit, label, rewrite: Box::new(rewrite) }
    }

    /// The label of the pattern that has matched.
    pub fn label(&self) -> Str {
        self.label
    }
}

impl fmt::Debug for Match<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match").field("label", &self.label).field("benefit", &self.benefit).finish_non_exhaustive()
    }
}
