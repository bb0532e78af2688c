//! `loc(...)`
//!
//! A trailing location may be a forward reference to an alias. Its placeholder is a file location with the name
//! `Str::DEFERRED`, whose line and column hold the high and low halves of the alias's offset in the source.

use super::nesting::Nesting;
use super::{Delimiter, Parser};
use crate::attributes::Element;
use crate::syntax::lexer::Token;
use crate::{Attribute, Diagnostic, Location, LocationKind, Result, Str};

/// Where the IR may hold a location that waits for [`Parser::resolve_location`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Deferred {
    Nowhere,
    /// As the location of an op or an argument.
    Trailing,
    /// Also inside other locations, attributes and types, since an op's own parser has been given one.
    Anywhere,
}

impl Deferred {
    pub(crate) fn is_stand_in(location: Location) -> bool {
        matches!(location.kind(), LocationKind::File { file, .. } if file == Str::DEFERRED)
    }
}

impl Parser<'_> {
    /// The `loc(...)` after an op or an argument, if there is one.
    ///
    /// Only here may an alias come before its definition. The result then stands in for it, until
    /// [`Parser::resolve_location`] is called at the end of the file.
    #[inline(always)]
    pub(crate) fn optional_trailing_location(&mut self) -> Result<Option<Location>> {
        if self.token() == Token::Word && self.eat("loc") { self.trailing_location().map(Some) } else { Ok(None) }
    }

    #[inline(never)]
    fn trailing_location(&mut self) -> Result<Location> {
        self.expect_in("(", "in location")?;
        let location = if self.token() == Token::Hash && !self.spelling().contains(&b'.') {
            let offset = self.offset() as u64;
            let name = self.bump();
            match self.location_alias(name, self.offset())? {
                Some(location) => location,
                None => {
                    self.deferred = self.deferred.max(Deferred::Trailing);
                    Location::file(Str::DEFERRED, (offset >> 32) as u32, offset as u32)
                }
            }
        } else {
            self.bare_location()?
        };
        self.expect_in(")", "in location")?;
        Ok(location)
    }

    /// Resolves a forward reference, now that all aliases are defined. Any other location is returned unchanged.
    pub(crate) fn resolve_location(&self, location: Location) -> Result<Location> {
        let offset = match location.kind() {
            LocationKind::File { file, line, column, .. } if file == Str::DEFERRED => {
                (u64::from(line) << 32 | u64::from(column)) as usize
            }
            _ => return Ok(location),
        };
        self.location_alias(&self.lexer.source[offset..self.lexer.end_of_name(offset + 1)], offset)?
            .ok_or_else(|| self.plain_error_at_offset(offset, "operation location alias was never defined"))
    }

    fn location_alias(&self, name: &[u8], error_offset: usize) -> Result<Option<Location>> {
        let attr = match self.alias(name) {
            Some(Element::Location(location)) => return Ok(Some(location)),
            Some(Element::Attribute(attr)) => attr,
            _ => return Ok(None),
        };
        match attr.cast() {
            Some(location) => Ok(Some(location)),
            None => Err(self.plain_error_at_offset(error_offset, format!("expected location, but found '{attr}'"))),
        }
    }

    pub(super) fn inline_location(&mut self) -> Result<Location> {
        self.bump();
        self.expect_in("(", "in inline location")?;
        let location = self.bare_location()?;
        self.expect_in(")", "in inline location")?;
        Ok(location)
    }

    /// What stands between `loc(` and `)`.
    fn bare_location(&mut self) -> Result<Location> {
        if self.token() == Token::Hash {
            if let Some(Element::Location(location)) = self.alias(self.spelling())
                && !self.has_angled_body()
            {
                self.bump();
                return Ok(location);
            }
            let attr = self.attribute_in_location()?;
            return attr
                .cast()
                .ok_or_else(|| self.plain_error(format_args!("expected location attribute, but got{attr}")));
        }
        let start = self.offset();
        let location = match self.eat_string() {
            Some(file) if self.eat(":") => return self.file_location(file),
            Some(name) => self.chained(|p| p.named_location(name))?,
            None if self.eat("unknown") => return Ok(Location::UNKNOWN),
            None if self.eat("callsite") => self.chained(Self::call_site_location)?,
            None if self.eat("fused") => self.chained(Self::fused_location)?,
            None => return Err(self.wrong_token("expected location instance")),
        };
        self.check_limits(Nesting::Chain, start, location.summary())?;
        Ok(location)
    }

    /// Reading an attribute can have effects, or depend on which aliases are unknown, so it is not done out of turn.
    fn attribute_in_location(&mut self) -> Result<Attribute> {
        match self.piece_aliases {
            None => self.attribute(),
            Some(_) => Err(Diagnostic::error(Location::UNKNOWN, "left to the sequential parser")),
        }
    }

    fn file_location(&mut self, file: Str) -> Result<Location> {
        let line = self.position_part("line")?;
        if !self.eat(":") {
            return Ok(Location::file(file, line, 0));
        }
        let column = self.position_part("column")?;
        if !self.eat("to") {
            return Ok(Location::file(file, line, column));
        }
        let end_line = if self.token() == Token::Integer { self.position_part("line")? } else { line };
        self.expect_or(":", "expected either integer or `:` post `to` in FileLineColRange")?;
        Ok(Location::file_range(file, (line, column), (end_line, self.position_part("column")?)))
    }

    fn position_part(&mut self, part: &str) -> Result<u32> {
        let number = self.eat_unsigned();
        number.ok_or_else(|| self.wrong_token(format_args!("expected integer {part} number in FileLineColRange")))
    }

    fn named_location(&mut self, name: Str) -> Result<Location> {
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.bare_location()?;
            self.expect_in(")", "after child location of NameLoc")?;
        }
        Ok(Location::named(name, child))
    }

    fn call_site_location(&mut self) -> Result<Location> {
        self.expect_in("(", "in callsite location")?;
        let callee = self.bare_location()?;
        self.expect_in("at", "in callsite location")?;
        let caller = self.bare_location()?;
        self.expect_in(")", "in callsite location")?;
        Ok(Location::call_site(callee, caller))
    }

    fn fused_location(&mut self) -> Result<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attribute_in_location()?);
            self.expect_in(">", "after fused location metadata")?;
        }
        let mut parts = Vec::new();
        self.list_in(Delimiter::Square, " in fused location", |p| {
            parts.push(p.bare_location()?);
            Ok(())
        })?;
        Ok(Location::fused(&parts, metadata))
    }
}
