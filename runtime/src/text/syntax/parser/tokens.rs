//! Punctuation, keywords, strings and symbol names.

use std::borrow::Cow;
use std::fmt::Display;

use super::Parser;
use crate::syntax::lexer::{Token, is_word};
use crate::{Diagnostic, Result, Str};

impl<'a> Parser<'a> {
    /// The kind of the next token.
    #[inline]
    pub(crate) fn token(&self) -> Token {
        self.lexer.token
    }

    /// The text of the next token.
    #[inline]
    pub(crate) fn spelling(&self) -> &'a [u8] {
        self.lexer.spelling()
    }

    /// Takes the next token, whatever it is, and returns its text.
    #[inline]
    pub(crate) fn bump(&mut self) -> &'a [u8] {
        let spelling = self.spelling();
        self.lexer.advance();
        spelling
    }

    /// Whether the next token is the punctuation or keyword `text`.
    #[inline]
    pub fn at(&self, text: &str) -> bool {
        match text.as_bytes() {
            // Most tests are of one byte, where a call to compare would cost more than the test.
            &[only] => self.lexer.end - self.lexer.start == 1 && self.lexer.byte(self.lexer.start) == only,
            text => self.spelling() == text,
        }
    }

    /// Whether all text has been read.
    pub fn at_end(&self) -> bool {
        self.token() == Token::End
    }

    /// Takes the punctuation or keyword `text`, if it is next.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.at(text);
        if is_next {
            self.lexer.advance();
        }
        is_next
    }

    /// Takes the punctuation or keyword `text`.
    #[inline]
    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.missing(text)) }
    }

    #[cold]
    fn missing(&self, text: &str) -> Diagnostic {
        let message = format_args!("expected '{text}'");
        if is_word(text.as_bytes()) { self.error(message) } else { self.wrong_token(message) }
    }

    /// Takes `text`, or fails with `message` just after the last token.
    #[inline]
    pub(crate) fn expect_or(&mut self, text: &str, message: impl Display) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.wrong_token(message)) }
    }

    /// Takes `text`, or fails with `expected 'text' place`.
    #[inline]
    pub(crate) fn expect_in(&mut self, text: &str, place: &str) -> Result<()> {
        self.expect_or(text, format_args!("expected '{text}' {place}"))
    }

    /// The next token, if it is a bare word. It is not taken.
    pub fn peek_keyword(&self) -> Option<&'a str> {
        if self.token() == Token::Word { Some(ascii(self.spelling())) } else { None }
    }

    /// Takes a bare word, if one is next.
    pub fn eat_any_keyword(&mut self) -> Option<&'a str> {
        let keyword = self.peek_keyword()?;
        self.lexer.advance();
        Some(keyword)
    }

    /// Takes any bare word.
    pub fn keyword(&mut self) -> Result<&'a str> {
        self.eat_any_keyword().ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Takes `"text"`, if a string is next.
    pub fn eat_string(&mut self) -> Option<Str> {
        if self.token() != Token::String {
            return None;
        }
        Some(Str::new(unquote(self.bump())))
    }

    /// `"text"`
    pub fn string(&mut self) -> Result<Str> {
        self.eat_string().ok_or_else(|| self.error("expected string"))
    }

    /// Takes a bare word or a string, if one is next.
    pub fn eat_keyword_or_string(&mut self) -> Option<Str> {
        if self.token() == Token::Word { Some(Str::new(self.bump())) } else { self.eat_string() }
    }

    /// `name` or `"any name"`
    pub fn keyword_or_string(&mut self) -> Result<Str> {
        self.eat_keyword_or_string().ok_or_else(|| self.error("expected valid keyword or string"))
    }

    /// Takes `@name`, if it is next, and returns the name.
    pub fn eat_symbol_name(&mut self) -> Option<Str> {
        if self.token() != Token::Symbol {
            return None;
        }
        Some(match &self.bump()[1..] {
            quoted @ [b'"', ..] => Str::new(unquote(quoted)),
            bare => Str::new(bare),
        })
    }

    /// `@name` or `@"any name"`
    pub fn symbol_name(&mut self) -> Result<Str> {
        self.eat_symbol_name().ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }
}

/// The text of a token that is not a string, and so is ASCII.
pub(crate) fn ascii(spelling: &[u8]) -> &str {
    str::from_utf8(spelling).unwrap_or_default()
}

/// The value of a string token.
pub(crate) fn unquote(spelling: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = &spelling[1..spelling.len() - 1];
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    let mut value = Vec::with_capacity(rest.len());
    loop {
        let (byte, tail) = match rest {
            [] => return value.into(),
            [b'\\', b'n', tail @ ..] => (b'\n', tail),
            [b'\\', b't', tail @ ..] => (b'\t', tail),
            [b'\\', byte @ (b'"' | b'\\'), tail @ ..] => (*byte, tail),
            [b'\\', high, low, tail @ ..] => (hex_byte(*high, *low).unwrap_or_default(), tail),
            [byte, tail @ ..] => (*byte, tail),
        };
        value.push(byte);
        rest = tail;
    }
}

/// The digits of a token of the form `"0xC0FFEE"`.
pub(super) fn hex_digits(spelling: &[u8]) -> Option<&[u8]> {
    spelling.strip_prefix(b"\"0x")?.strip_suffix(b"\"")
}

/// The bytes that pairs of hexadecimal digits stand for.
pub(super) fn decode_hex(digits: &[u8]) -> Option<Vec<u8>> {
    // The decoder would skip a prefix, which is no digit.
    if matches!(digits, [b'0', b'x' | b'X', ..]) { None } else { const_hex::decode(digits).ok() }
}

fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}
