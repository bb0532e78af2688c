//! Matching checks against the input.
//!
//! The labels divide the checks, and the input, into sections. Within a section a cursor only moves forward. A
//! `CHECK-NOT` is deferred until the next match, which bounds the text that it applies to.

use std::ops::Range;

use super::directive::{Directive, Directives, Kind};
use super::options::Options;
use super::pattern::Failure;
use super::variables::Values;
use crate::tool::regex::Flags;

pub(super) struct Mismatch<'a> {
    pub(super) directive: &'a Directive,
    pub(super) why: String,
    /// Where in the input to look.
    pub(super) position: usize,
    /// Whether the search gave up, so that even `not FileCheck` must fail.
    pub(super) is_undecided: bool,
}

impl<'a> Mismatch<'a> {
    fn new(directive: &'a Directive, why: impl Into<String>, position: usize) -> Self {
        Self { directive, why: why.into(), position, is_undecided: false }
    }
}

type Result<'a, T> = std::result::Result<T, Mismatch<'a>>;

pub(super) fn run<'a>(directives: &'a Directives, text: &'a [u8], options: &'a Options) -> Result<'a, ()> {
    let Directives { written, implicit_nots, defined } = directives;
    let nots = implicit_nots.iter().collect();
    let mut matcher = Matcher { text, options, rest: 0..text.len(), values: defined.clone(), nots, implicit_nots };
    for (index, section) in written.split_inclusive(|directive| directive.kind == Kind::Label).enumerate() {
        // A label is found first, and bounds the checks before it.
        let label = section.last().filter(|last| last.kind == Kind::Label);
        if let Some(label) = label {
            matcher.rest.end = matcher.expect(label, matcher.rest.start)?.end;
        }
        if index > 0 && options.scopes_variables {
            matcher.values.end_scope();
        }
        for group in section.chunk_by(|a, b| a.kind == Kind::Dag && b.kind == Kind::Dag) {
            matcher.step(group)?;
        }
        if label.is_some() {
            matcher.rest = matcher.rest.end..text.len();
        }
    }
    if options.scopes_variables && written.last().is_some_and(|last| last.kind == Kind::Label) {
        matcher.values.end_scope();
    }
    matcher.advance(text.len()..text.len())
}

struct Matcher<'a> {
    text: &'a [u8],
    options: &'a Options,
    /// From the end of the last match to the end of the next label.
    rest: Range<usize>,
    values: Values,
    /// What must not occur before the next match.
    nots: Vec<&'a Directive>,
    implicit_nots: &'a [Directive],
}

impl<'a> Matcher<'a> {
    /// Matches one directive, or a run of those that may match in any order.
    fn step(&mut self, group: &'a [Directive]) -> Result<'a, ()> {
        let directive = &group[0];
        let found = match directive.kind {
            Kind::Not => {
                self.nots.push(directive);
                return Ok(());
            }
            // As in LLVM, what a flag excludes is not looked for again until after the next check of another kind.
            Kind::Dag => return self.in_any_order(group).and_then(|found| self.advance(found)),
            Kind::Count(count) => self.repeatedly(directive, count)?,
            Kind::Plain | Kind::Label => self.expect(directive, self.rest.start)?,
            Kind::Next | Kind::Same | Kind::Empty => self.nearby(directive)?,
        };
        self.advance(found)?;
        self.nots.extend(self.implicit_nots);
        Ok(())
    }

    fn repeatedly(&mut self, directive: &'a Directive, count: u32) -> Result<'a, Range<usize>> {
        let mut all = self.expect(directive, self.rest.start)?;
        for _ in 1..count {
            let end = self.expect(directive, all.end)?.end;
            // An empty match would only repeat itself.
            if end == all.end {
                break;
            }
            all.end = end;
        }
        Ok(all)
    }

    fn nearby(&mut self, directive: &'a Directive) -> Result<'a, Range<usize>> {
        let mut found = self.expect(directive, self.rest.start)?;
        // The match of an empty line starts with the line break before it.
        found.start += usize::from(directive.kind == Kind::Empty);
        let why = match (directive.kind, line_breaks(&self.text[self.rest.start..found.start])) {
            (Kind::Same, 0) | (Kind::Next | Kind::Empty, 1) => return Ok(found),
            (Kind::Same, _) => "the match is not on the same line as the previous match",
            (_, 0) => "the match is on the same line as the previous match",
            _ => "the match is not on the line after the previous match",
        };
        Err(Mismatch::new(directive, why, self.rest.start))
    }

    fn in_any_order(&mut self, group: &'a [Directive]) -> Result<'a, Range<usize>> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        let mut all = self.rest.end..self.rest.start;
        for directive in group {
            let mut found = self.expect(directive, self.rest.start)?;
            while let Some(end) = end_of_first_overlap(&taken, &found) {
                found = self.expect(directive, end)?;
            }
            all = all.start.min(found.start)..all.end.max(found.end);
            if !self.options.allows_overlap {
                taken.push(found);
            }
        }
        Ok(all)
    }

    /// Moves past a match, once the text before it is seen to hold nothing that is excluded.
    fn advance(&mut self, found: Range<usize>) -> Result<'a, ()> {
        for directive in std::mem::take(&mut self.nots) {
            if let Some(excluded) = self.find(directive, self.rest.start..found.start)? {
                return Err(Mismatch::new(directive, "excluded string found in input", excluded.start));
            }
        }
        self.rest.start = found.end;
        Ok(())
    }

    fn expect(&mut self, directive: &'a Directive, position: usize) -> Result<'a, Range<usize>> {
        let found = self.find(directive, position..self.rest.end)?;
        found.ok_or_else(|| Mismatch::new(directive, "expected string not found in input", position))
    }

    fn find(&mut self, directive: &'a Directive, range: Range<usize>) -> Result<'a, Option<Range<usize>>> {
        let start = range.start;
        let flags = Flags { is_multiline: true, ignores_case: self.options.ignores_case };
        match directive.pattern.find(&self.text[range], flags, &mut self.values) {
            Ok(found) => Ok(found.map(|found| start + found.start..start + found.end)),
            Err(Failure::Value(why)) => Err(Mismatch::new(directive, why, start)),
            Err(Failure::Regex(why)) => Err(Mismatch { is_undecided: true, ..Mismatch::new(directive, why, start) }),
        }
    }
}

fn end_of_first_overlap(taken: &[Range<usize>], found: &Range<usize>) -> Option<usize> {
    taken.iter().filter(|other| other.start < found.end && found.start < other.end).map(|other| other.end).min()
}

/// A `\r` is one too, unless it is paired with a `\n`.
fn line_breaks(mut text: &[u8]) -> usize {
    let mut count = 0;
    while let Some(position) = memchr::memchr2(b'\n', b'\r', text) {
        let is_pair = matches!(text[position..], [b'\n', b'\r', ..] | [b'\r', b'\n', ..]);
        text = &text[position + 1 + usize::from(is_pair)..];
        count += 1;
    }
    count
}
