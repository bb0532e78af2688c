//! Enforces the [limits](crate::syntax::limits) on depth and size.
//!
//! Depth is checked twice. A counter bounds the parser's own recursion. The summary of each finished element is checked
//! too, because an alias or a chain of operators adds depth and size without any recursion.

use super::Parser;
use crate::attributes::Element;
use crate::syntax::limits::{MAX_CHAIN_NESTING, MAX_EXPANSION, MAX_NESTING, max_size};
use crate::values::intern::Summary;
use crate::{Diagnostic, Result, stack};

/// What nests. Each kind has a limit of its own.
#[derive(Clone, Copy)]
pub(super) enum Nesting {
    /// Types and attributes.
    Element,
    /// Locations and affine expressions, in which a list is a chain of pairs.
    Chain,
}

impl Nesting {
    fn limit(self) -> usize {
        match self {
            Self::Element => MAX_NESTING,
            Self::Chain => MAX_CHAIN_NESTING,
        }
    }
}

impl Parser<'_> {
    /// Reads a part of a type or an attribute that may contain its own kind.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend(Nesting::Element, parse)
    }

    /// Like [`Parser::nested`], for a part of a location or an affine expression.
    pub(super) fn chained<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend(Nesting::Chain, parse)
    }

    /// Like [`Parser::nested`], and counts what aliases bring in as well.
    pub(super) fn nested_element<T: Copy + Into<Element>>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let start = self.offset();
        let element = self.nested(parse)?;
        self.check_limits(Nesting::Element, start, element.into().summary_as_part())?;
        Ok(element)
    }

    #[inline]
    fn descend<T>(&mut self, nesting: Nesting, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depths[nesting as usize] == nesting.limit() {
            return Err(self.too_deep(nesting, self.offset()));
        }
        self.depths[nesting as usize] += 1;
        let result = stack::grow(|| parse(self));
        self.depths[nesting as usize] -= 1;
        result
    }

    pub(super) fn check_limits(&self, nesting: Nesting, start: usize, summary: Summary) -> Result<()> {
        if usize::from(summary.depth) > nesting.limit() {
            return Err(self.too_deep(nesting, start));
        }
        self.check_size(start, summary.size as usize)
    }

    pub(super) fn check_size(&self, start: usize, size: usize) -> Result<()> {
        if size <= max_size(self.lexer.source.len()) {
            return Ok(());
        }
        let message = format_args!("this type or attribute expands past the limit of {MAX_EXPANSION} bytes");
        Err(self.plain_error_at_offset(start, message))
    }

    #[cold]
    fn too_deep(&self, nesting: Nesting, start: usize) -> Diagnostic {
        let what = match nesting {
            Nesting::Element => "types and attributes",
            Nesting::Chain => "locations and affine expressions",
        };
        self.plain_error_at_offset(start, format_args!("{what} nest past the limit of {} levels", nesting.limit()))
    }
}
