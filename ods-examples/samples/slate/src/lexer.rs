//! Cutting source text into tokens.

use opdef::{Diagnostic, Location, Result, SourceText};

/// A name, a number or any other one character. At the end of the source its text is empty.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) location: Location,
}

impl Token<'_> {
    pub(crate) fn error(self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.location, message)
    }

    /// The error for a token that is not `wanted`.
    pub(crate) fn is_not(self, wanted: &str) -> Diagnostic {
        match self.text {
            "" => self.error(format_args!("expected {wanted}, but the program ends")),
            text => self.error(format_args!("expected {wanted}, but found `{text}`")),
        }
    }
}

pub(crate) struct Lexer<'a> {
    source: SourceText<'a>,
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(source: SourceText<'a>) -> Self {
        Self { source, rest: skip_blanks(source.text()) }
    }

    pub(crate) fn peek(&self) -> Token<'a> {
        let run_of = |belongs: fn(char) -> bool| self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let length = match self.rest.chars().next() {
            Some('0'..='9') => run_of(|c| c.is_ascii_digit() || c == '.'),
            Some(first) if first.is_alphabetic() => run_of(|c| c.is_alphanumeric() || c == '_'),
            other => other.map_or(0, char::len_utf8),
        };
        Token { text: &self.rest[..length], location: self.source.location(self.source.text().len() - self.rest.len()) }
    }

    pub(crate) fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.rest = skip_blanks(&self.rest[token.text.len()..]);
        token
    }

    /// Takes the next token if it is `text`, and says where it was.
    pub(crate) fn eat(&mut self, text: &str) -> Option<Location> {
        (self.peek().text == text).then(|| self.take().location)
    }

    pub(crate) fn expect(&mut self, text: &str) -> Result<Location> {
        self.eat(text).ok_or_else(|| self.peek().is_not(&format!("`{text}`")))
    }

    pub(crate) fn name(&mut self) -> Result<Token<'a>> {
        let token = self.take();
        if token.text.starts_with(char::is_alphabetic) { Ok(token) } else { Err(token.is_not("a name")) }
    }

    pub(crate) fn integer(&mut self) -> Result<i64> {
        let token = self.take();
        token.text.parse().map_err(|_| token.is_not("a whole number"))
    }

    pub(crate) fn number(&mut self) -> Result<f64> {
        let sign = if self.eat("-").is_some() { -1.0 } else { 1.0 };
        let token = self.take();
        token.text.parse().map(|number: f64| sign * number).map_err(|_| token.is_not("a number"))
    }
}

/// Skips white space and comments.
fn skip_blanks(mut text: &str) -> &str {
    while let Some(comment) = text.trim_start().strip_prefix("//") {
        text = comment.trim_start_matches(|c| c != '\n');
    }
    text.trim_start()
}
