//! A set of patterns, indexed by root.
//!
//! Every list of patterns is sorted by rank. The candidates for an op are a merge of three sorted lists: the patterns
//! for its name, the patterns for no particular name, and the matches of the engines. The first that applies wins.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::pattern::Roots;
use super::{IntoPattern, Match, Pattern, PatternEngine, Rewriter, TypeConverter};
use crate::definition::TypedOp;
use crate::ir::Cause;
use crate::{Context, Ir, Op, OpName, Result, Str, interface};

/// The patterns that `canonicalize` applies for an op. Implement it, and they are found.
pub trait Canonicalize: TypedOp {
    /// Adds the patterns. Their root is usually this op.
    fn canonicalize(patterns: &mut Patterns);
}

/// The patterns that `canonicalize` applies for a dialect as a whole.
#[interface(dialect)]
pub trait DialectPatterns {
    /// Adds the patterns.
    fn canonicalize(&self, patterns: &mut Patterns);
}

/// Patterns for a driver to apply. The cost per op does not grow with the patterns that are rooted at other ops.
#[derive(Clone, Default)]
pub struct Patterns {
    /// Each list is sorted by rank.
    by_name: FxHashMap<OpName, Vec<Ranked>>,
    unnamed: Vec<Ranked>,
    engines: Vec<Arc<dyn PatternEngine>>,
    added: usize,
}

/// The lowest is tried first: by benefit, then a pattern for any op last, then in the order of adding.
type Rank = (Reverse<u16>, bool, usize);
type Ranked = (Rank, Pattern);

impl Patterns {
    /// No patterns.
    pub fn new() -> Self {
        Self::default()
    }

    /// The canonicalization patterns of every dialect and op in `context`. They are gathered once.
    pub fn canonical(context: &Context) -> &Self {
        context.gathered(|| {
            let mut patterns = Self::new();
            for dialect in context.dialects() {
                if let Some(dialect) = context.dialect_interface::<dyn DialectPatterns>(dialect) {
                    dialect.canonicalize(&mut patterns);
                }
            }
            for add in context.ops().filter_map(|name| name.def().hooks.canonicalize) {
                add(&mut patterns);
            }
            patterns
        })
    }

    /// Adds a pattern.
    pub fn add<Kind>(&mut self, pattern: impl IntoPattern<Kind>) -> &mut Self {
        self.insert(pattern.into_pattern());
        self
    }

    fn insert(&mut self, pattern: Pattern) {
        let rank = (Reverse(pattern.benefit), matches!(pattern.roots, Roots::All), self.added);
        self.added += 1;
        let list = match pattern.roots {
            Roots::Named(name) => self.by_name.entry(name).or_default(),
            Roots::Some(_) | Roots::All => &mut self.unnamed,
        };
        list.insert(list.partition_point(|(other, _)| *other < rank), (rank, pattern));
    }

    /// Adds the patterns of an engine.
    pub fn add_engine(&mut self, engine: impl PatternEngine) -> &mut Self {
        self.engines.push(Arc::new(engine));
        self
    }

    /// Adds every pattern and engine of `other`.
    pub fn include(&mut self, other: &Self) -> &mut Self {
        let mut patterns: Vec<&Ranked> = other.by_name.values().flatten().chain(&other.unnamed).collect();
        patterns.sort_by_key(|(rank, _)| *rank);
        for (_, pattern) in patterns {
            self.insert(pattern.clone());
        }
        self.engines.extend_from_slice(&other.engines);
        self
    }

    /// The label of each pattern in the order of adding, with its root if that is one kind of op.
    pub fn labels(&self) -> Vec<(Str, Option<OpName>)> {
        let mut patterns: Vec<&Ranked> = self.by_name.values().flatten().chain(&self.unnamed).collect();
        patterns.sort_by_key(|((.., added), _)| *added);
        patterns.into_iter().map(|(_, pattern)| (pattern.label, pattern.roots.name())).collect()
    }

    /// Keeps the patterns whose label `keep` accepts. Engines stay.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) -> &mut Self {
        for list in self.by_name.values_mut().chain([&mut self.unnamed]) {
            list.retain(|(_, pattern)| keep(&pattern.label));
        }
        self
    }

    /// Walks the ops inside `op` once, inner ops first, and applies at most one pattern to each.
    ///
    /// New ops are not visited, nothing is folded, and dead ops stay. Returns whether a pattern applied.
    ///
    /// # Errors
    ///
    /// If a pattern misuses the [`Rewriter`].
    pub fn apply_once(&self, ir: &mut Ir, op: impl Into<Op>) -> Result<bool> {
        let op = op.into();
        ir.tell_watcher(op, Cause::Pass);
        let mut applied = false;
        for nested in op.walk_post_order(ir).filter(|&nested| nested != op).collect::<Vec<_>>() {
            if nested.is_erased(ir) {
                continue;
            }
            if self.apply_best(ir, nested, None)?.is_some() {
                applied = true;
            }
        }
        Ok(applied)
    }

    /// Applies the best pattern that matches `op`, and returns its label.
    #[inline]
    pub(crate) fn apply_best(&self, ir: &mut Ir, op: Op, types: Option<&TypeConverter>) -> Result<Option<Str>> {
        let named = self.by_name.get(&op.name(ir)).map_or(&[][..], Vec::as_slice);
        let mut matches = Vec::new();
        for engine in &self.engines {
            engine.find_best(ir, op, &mut matches);
        }
        if !matches.is_empty() || self.unnamed.iter().any(|(_, pattern)| pattern.roots.include(ir, op)) {
            return self.apply_best_of_all(ir, op, types, named, matches);
        }
        if named.is_empty() {
            return Ok(None);
        }
        Rewriter::attempt_each(ir, op, types, named.iter().map(|(_, pattern)| pattern))
    }

    /// Merges the three lists of candidates.
    fn apply_best_of_all<'a>(
        &'a self,
        ir: &mut Ir,
        op: Op,
        types: Option<&TypeConverter>,
        mut named: &'a [Ranked],
        mut matches: Vec<Match<'_>>,
    ) -> Result<Option<Str>> {
        let mut unnamed = self.unnamed.as_slice();
        matches.sort_by_key(|found| Reverse(found.benefit));
        let mut matches = matches.into_iter().peekable();

        loop {
            let named_is_next = named.first().is_some_and(|(a, _)| unnamed.first().is_none_or(|(b, _)| a < b));
            let list = if named_is_next { &mut named } else { &mut unnamed };
            let next = list.first().map(|(_, pattern)| pattern);
            let better_match = matches.next_if(|found| next.is_none_or(|next| found.benefit > next.benefit));
            let (label, applied) = match better_match {
                Some(found) => (found.label, Rewriter::attempt(ir, op, types, found.label, found.rewrite)?),
                None => {
                    let Some(Pattern { label, rewrite, .. }) = next else { return Ok(None) };
                    *list = &list[1..];
                    (*label, Rewriter::attempt(ir, op, types, *label, |rewriter| rewrite(op, rewriter))?)
                }
            };
            if applied {
                return Ok(Some(label));
            }
        }
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns = self.by_name.values().map(Vec::len).sum::<usize>() + self.unnamed.len();
        f.debug_struct("Patterns").field("patterns", &patterns).field("engines", &self.engines.len()).finish()
    }
}
