//! The words and symbols of a program.

use std::fmt::Display;

use opdef::{Diagnostic, Location, Result, SourceText};

/// A cursor at the start of a token. Past the last token, its text is empty.
pub(crate) struct Tokens<'a> {
    source: SourceText<'a>,
    start: usize,
    pub(crate) text: &'a str,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(source: SourceText<'a>) -> Self {
        let mut tokens = Self { source, start: 0, text: "" };
        tokens.advance();
        tokens
    }

    /// Moves to the next token, and returns the one that it leaves.
    pub(crate) fn advance(&mut self) -> &'a str {
        let mut rest = self.source.text()[self.start + self.text.len()..].trim_start();
        while rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
        }
        let word = rest.len() - rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let pair = ["->", "==", "!=", "<=", ">="].into_iter().find(|pair| rest.starts_with(pair));
        let symbol = pair.map_or_else(|| rest.chars().next().map_or(0, char::len_utf8), str::len);
        self.start = self.source.text().len() - rest.len();
        std::mem::replace(&mut self.text, &rest[..word.max(symbol)])
    }

    pub(crate) fn location(&self) -> Location {
        self.source.location(self.start)
    }

    pub(crate) fn expected(&self, wanted: impl Display) -> Diagnostic {
        let found = if self.text.is_empty() { "the end".into() } else { format!("`{}`", self.text) };
        Diagnostic::error(self.location(), format_args!("expected {wanted}, but found {found}"))
    }

    /// Moves past the token if it is `text`.
    pub(crate) fn skip(&mut self, text: &str) -> bool {
        let is_there = self.text == text;
        if is_there {
            self.advance();
        }
        is_there
    }

    pub(crate) fn require(&mut self, text: &str) -> Result<()> {
        if self.skip(text) { Ok(()) } else { Err(self.expected(format_args!("`{text}`"))) }
    }

    pub(crate) fn identifier(&mut self) -> Result<&'a str> {
        if self.text.starts_with(char::is_alphabetic) { Ok(self.advance()) } else { Err(self.expected("a name")) }
    }
}
