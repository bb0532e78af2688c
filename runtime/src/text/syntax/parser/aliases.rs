//! Definitions at the top level of a file.

use std::sync::Arc;

use super::nesting::Nesting;
use super::{Parser, ascii};
use crate::Result;
use crate::attributes::Element;
use crate::syntax::lexer::Token;

impl Parser<'_> {
    /// Reads `#name = attribute`, `!name = type` or `{-# metadata #-}`, if one is next.
    pub(crate) fn eat_definition(&mut self) -> Result<bool> {
        match self.token() {
            Token::Hash => self.alias_definition("attribute", |p| p.attribute().map(Element::from))?,
            Token::Bang => self.alias_definition("type", |p| p.ty().map(Element::from))?,
            _ if self.eat("{-#") => self.metadata()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn alias_definition(&mut self, noun: &str, parse: fn(&mut Self) -> Result<Element>) -> Result<()> {
        let name = self.spelling();
        if self.aliases.contains_key(name) {
            return Err(self.plain_error(format_args!("redefinition of {noun} alias id '{}'", ascii(&name[1..]))));
        }
        if name.contains(&b'.') {
            return Err(
                self.plain_error(format_args!("{noun} names with a '.' are reserved for dialect-defined names"))
            );
        }
        self.bump();
        self.expect_or("=", format_args!("expected '=' in {noun} alias definition"))?;
        let start = self.offset();
        let element = parse(self)?;
        self.check_limits(Nesting::Element, start, element.summary_as_part())?;
        Arc::make_mut(&mut self.aliases).insert(name, element);
        Ok(())
    }
}
