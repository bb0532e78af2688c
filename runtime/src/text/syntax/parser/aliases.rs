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
            Token::Hash => self.alias_definition("attribute", Self::aliased_attribute)?,
            Token::Bang => self.alias_definition("type", |p| p.ty().map(Element::from))?,
            _ if self.eat("{-#") => self.metadata()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What the alias with this spelling stands for.
    #[inline]
    pub(super) fn alias(&self, spelling: &[u8]) -> Option<Element> {
        let own = self.piece_aliases.as_ref().and_then(|own| own.get(spelling));
        own.or_else(|| self.aliases.get(spelling)).map(|(_, &element)| element)
    }

    /// Most aliases are of locations, and most of those need not be interned as attributes.
    pub(super) fn aliased_attribute(&mut self) -> Result<Element> {
        if self.at("loc") { self.inline_location().map(Element::from) } else { self.attribute().map(Element::from) }
    }

    fn alias_definition(&mut self, noun: &str, parse: fn(&mut Self) -> Result<Element>) -> Result<()> {
        let name = self.spelling();
        if self.alias(name).is_some() {
            return Err(self.plain_error(format_args!("redefinition of {noun} alias id '{}'", ascii(&name[1..]))));
        }
        if name.contains(&b'.') {
            return Err(
                self.plain_error(format_args!("{noun} names with a '.' are reserved for dialect-defined names"))
            );
        }
        self.bump();
        self.expect_or("=", format_args!("expected '=' in {noun} alias definition"))?;
        let element = self.aliased(parse)?;
        Arc::make_mut(&mut self.aliases).insert(name, element).expect("the name was found to be new");
        Ok(())
    }

    /// Reads what follows the `=`.
    #[inline]
    pub(super) fn aliased(&mut self, parse: fn(&mut Self) -> Result<Element>) -> Result<Element> {
        let start = self.offset();
        let element = parse(self)?;
        let nesting = if matches!(element, Element::Location(_)) { Nesting::Chain } else { Nesting::Element };
        self.check_limits(nesting, start, element.summary_as_part())?;
        Ok(element)
    }
}
