//! Lists with commas.

use super::Parser;
use crate::Result;

/// The brackets around a list. Between brackets a list may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Delimiter {
    /// `a, b`
    None,
    /// `(a, b)`
    Paren,
    /// `[a, b]`
    Square,
    /// `<a, b>`
    Angle,
    /// `{a, b}`
    Brace,
    /// `(a, b)` or nothing.
    OptionalParen,
    /// `[a, b]` or nothing.
    OptionalSquare,
    /// `<a, b>` or nothing.
    OptionalAngle,
    /// `{a, b}` or nothing.
    OptionalBrace,
}

impl Delimiter {
    /// The opening and the closing bracket.
    pub(crate) fn brackets(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::None => None,
            Self::Paren | Self::OptionalParen => Some(("(", ")")),
            Self::Square | Self::OptionalSquare => Some(("[", "]")),
            Self::Angle | Self::OptionalAngle => Some(("<", ">")),
            Self::Brace | Self::OptionalBrace => Some(("{", "}")),
        }
    }

    pub(crate) fn is_optional(self) -> bool {
        matches!(self, Self::OptionalParen | Self::OptionalSquare | Self::OptionalAngle | Self::OptionalBrace)
    }
}

impl Parser<'_> {
    /// Calls `item` to read each item of a list.
    pub fn list(&mut self, delimiter: Delimiter, item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.list_in(delimiter, "", item)
    }

    /// Like [`list`](Self::list), and returns the items.
    pub fn collect<T>(&mut self, delimiter: Delimiter, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.list(delimiter, |p| {
            items.push(item(p)?);
            Ok(())
        })?;
        Ok(items)
    }

    /// `place` ends the message about a missing bracket: ` in operand list`.
    pub(crate) fn list_in(
        &mut self,
        delimiter: Delimiter,
        place: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.open_list(delimiter, place)? {
            item(self)?;
            while self.continue_list(delimiter, place)? {
                item(self)?;
            }
        }
        Ok(())
    }

    /// Takes the opening bracket, and tells whether there is an item. If not, the list is over.
    #[inline]
    pub(crate) fn open_list(&mut self, delimiter: Delimiter, place: &str) -> Result<bool> {
        let Some((open, close)) = delimiter.brackets() else { return Ok(true) };
        if delimiter.is_optional() && !self.at(open) {
            return Ok(false);
        }
        self.expect_or(open, format_args!("expected '{open}'{place}"))?;
        Ok(!self.eat(close))
    }

    /// Takes a comma or the closing bracket, and tells whether there is another item.
    #[inline]
    pub(crate) fn continue_list(&mut self, delimiter: Delimiter, place: &str) -> Result<bool> {
        if self.eat(",") {
            return Ok(true);
        }
        if let Some((_, close)) = delimiter.brackets() {
            self.expect_or(close, format_args!("expected '{close}'{place}"))?;
        }
        Ok(false)
    }

    /// The rest of a list whose opening bracket has been taken.
    pub(crate) fn list_until(&mut self, close: &str, item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        self.list(Delimiter::None, item)?;
        self.expect_or(close, format_args!("expected ',' or '{close}'"))
    }
}
