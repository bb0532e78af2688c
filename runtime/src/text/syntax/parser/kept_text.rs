//! Reads the body of a dialect's type or attribute as text.

use super::Parser;
use crate::attributes::Element;
use crate::syntax::lexer::Token;
use crate::{Result, Str};

/// Aliases that use each other can make a short body expand to an exponential length.
const MAX_BYTES: usize = 1 << 24;

/// Where the text after the latest mnemonic lies.
#[derive(Clone, Copy, Default)]
pub(super) struct Remainder {
    pub(super) mnemonic_end: usize,
    pub(super) first_token: Option<usize>,
    pub(super) end: usize,
    /// Whether a definition has begun to read it. One that begins later is a parameter of that one.
    pub(super) is_entered: bool,
}

impl Remainder {
    /// Notes that a definition begins to read its parameters.
    pub(super) fn enter(&mut self) {
        if std::mem::replace(&mut self.is_entered, true) {
            self.first_token = None;
        }
    }
}

impl Parser<'_> {
    /// Reads all that follows a mnemonic. Where a format left the mnemonic out, that is one group in angle brackets.
    pub(crate) fn kept_text(&mut self) -> Result<Str> {
        let mut text = Vec::new();
        let Remainder { mnemonic_end, first_token, end, .. } = self.remainder;
        if first_token == Some(self.offset()) {
            let mut previous_end = mnemonic_end;
            while self.offset() < end {
                previous_end = self.keep_token(&mut text, previous_end)?;
            }
            return Ok(Str::new(text));
        }
        if !self.at("<") {
            return Err(self.error("expected '<'"));
        }
        let mut previous_end = self.offset();
        let mut depth = 0_usize;
        loop {
            depth = depth + usize::from(self.at("<")) - usize::from(self.at(">"));
            previous_end = self.keep_token(&mut text, previous_end)?;
            if depth == 0 {
                return Ok(Str::new(text));
            }
        }
    }

    /// Appends the next token, or what it is an alias of, and returns where the token ends.
    fn keep_token(&mut self, text: &mut Vec<u8>, previous_end: usize) -> Result<usize> {
        if matches!(self.token(), Token::End | Token::Error(_)) {
            return Err(self.wrong_token("expected '>'"));
        }
        if self.offset() > previous_end {
            text.push(b' ');
        }
        let end = self.lexer.end;
        let may_be_alias = matches!(self.token(), Token::Hash | Token::Bang) && self.lexer.byte(end) != b'<';
        let spelling = self.bump();
        match self.alias(spelling).filter(|_| may_be_alias) {
            Some(Element::Type(ty)) => text.extend(ty.to_string().bytes()),
            Some(Element::Attribute(attr)) => text.extend(attr.to_string().bytes()),
            Some(Element::Location(location)) => text.extend(crate::Attribute::from(location).to_string().bytes()),
            None => text.extend(spelling),
        }
        if text.len() > MAX_BYTES {
            return Err(self.error("the text of a type or attribute is longer than 16 MiB"));
        }
        Ok(end)
    }
}
