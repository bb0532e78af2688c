//! Matching checks against the input.

use std::ops::Range;

use super::directive::{Directive, Directives, Kind};
use super::pattern::Variables;

pub(super) struct Mismatch<'a> {
    pub(super) directive: &'a Directive,
    pub(super) why: String,
    /// Where in the input to look.
    pub(super) position: usize,
}

type Result<'a, T> = std::result::Result<T, Mismatch<'a>>;

pub(super) fn run<'a>(directives: &'a Directives, text: &str) -> Result<'a, ()> {
    let implicit_nots = &directives.implicit_nots;
    let mut matcher = Matcher { text, rest: 0..0, variables: Variables::new(), nots: Vec::new(), implicit_nots };
    // A label is found first, and bounds the checks before it.
    for section in directives.written.split_inclusive(|directive| directive.kind == Kind::Label) {
        matcher.rest.end = text.len();
        if let Some(label) = section.last().filter(|last| last.kind == Kind::Label) {
            matcher.rest.end = matcher.expect(label, matcher.rest.start)?.end;
        }
        for group in section.chunk_by(|a, b| a.kind == Kind::Dag && b.kind == Kind::Dag) {
            matcher.step(group)?;
        }
    }
    matcher.advance(text.len()..text.len())
}

struct Matcher<'a, 't> {
    text: &'t str,
    /// From the end of the last match to the end of the next label.
    rest: Range<usize>,
    variables: Variables,
    /// What must not occur before the next match.
    nots: Vec<&'a Directive>,
    implicit_nots: &'a [Directive],
}

impl<'a> Matcher<'a, '_> {
    /// Matches one directive, or a run of those that may match in any order.
    fn step(&mut self, group: &'a [Directive]) -> Result<'a, ()> {
        let directive = &group[0];
        let found = match directive.kind {
            Kind::Not => {
                self.nots.push(directive);
                return Ok(());
            }
            Kind::Dag => self.in_any_order(group)?,
            Kind::Count(count) => {
                let first = self.expect(directive, self.rest.start)?;
                first.start..(1..count).try_fold(first.end, |end, _| Ok(self.expect(directive, end)?.end))?
            }
            Kind::Plain | Kind::Label => self.expect(directive, self.rest.start)?,
            Kind::Next | Kind::Same | Kind::Empty => self.nearby(directive)?,
        };
        self.advance(found)
    }

    fn nearby(&mut self, directive: &'a Directive) -> Result<'a, Range<usize>> {
        let found = self.expect(directive, self.rest.start)?;
        // The match of an empty line starts with the line break before it.
        let start = found.start + usize::from(directive.kind == Kind::Empty);
        let why = match (directive.kind, self.text[self.rest.start..start].matches('\n').count()) {
            (Kind::Same, 0) | (Kind::Next | Kind::Empty, 1) => return Ok(found),
            (Kind::Same, _) => "the match is not on the same line as the previous match",
            (_, 0) => "the match is on the same line as the previous match",
            _ => "the match is not on the line after the previous match",
        };
        Err(Mismatch { directive, why: why.into(), position: self.rest.start })
    }

    fn in_any_order(&mut self, group: &'a [Directive]) -> Result<'a, Range<usize>> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        let (mut start, mut end) = (self.rest.end, self.rest.start);
        for directive in group {
            let mut found = self.expect(directive, self.rest.start)?;
            while let Some(other) = taken.iter().find(|other| other.start < found.end && found.start < other.end) {
                found = self.expect(directive, other.end)?;
            }
            (start, end) = (start.min(found.start), end.max(found.end));
            taken.push(found);
        }
        Ok(start..end)
    }

    /// Moves past a match, once the text before it is seen to hold nothing that is excluded.
    fn advance(&mut self, found: Range<usize>) -> Result<'a, ()> {
        for directive in std::mem::take(&mut self.nots).into_iter().chain(self.implicit_nots) {
            if let Some(excluded) = self.find(directive, self.rest.start..found.start)? {
                return Err(Mismatch {
                    directive,
                    why: "excluded string found in input".into(),
                    position: excluded.start,
                });
            }
        }
        self.rest.start = found.end;
        Ok(())
    }

    fn expect(&mut self, directive: &'a Directive, position: usize) -> Result<'a, Range<usize>> {
        let found = self.find(directive, position..self.rest.end)?;
        found.ok_or_else(|| Mismatch { directive, why: "expected string not found in input".into(), position })
    }

    fn find(&mut self, directive: &'a Directive, range: Range<usize>) -> Result<'a, Option<Range<usize>>> {
        let position = range.start;
        directive.pattern.find(self.text, range, &mut self.variables).map_err(|why| Mismatch {
            directive,
            why,
            position,
        })
    }
}
