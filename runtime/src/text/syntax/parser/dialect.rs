//! What starts with `!` or `#`: the types and attributes of dialects, and uses of aliases.
//!
//! A dialect symbol is read in two passes. The first only balances brackets, to find the end of the body and any type
//! after it. If the dialect is registered, the second pass rewinds the lexer and runs the dialect's parser on the body.
//! Otherwise the body is kept as opaque text.

use std::ops::Range;

use super::{Parser, Remainder, ascii};
use crate::attributes::Element;
use crate::parametric::ParametricDef;
use crate::syntax::DialectSyntax;
use crate::syntax::lexer::{Lexer, Token};
use crate::{Attribute, Diagnostic, Location, Result, Str, Type};

const ALLOW_UNREGISTERED: &str = "created with unregistered dialect. If this is intended, please call \
    allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the MLIR opt tool used";

/// `!dialect.body`, `!dialect.body<body>` or `!dialect<body>`, with the body not yet read.
struct Symbol<'a> {
    dialect: &'a str,
    body: Range<usize>,
    /// At the first token.
    start: Lexer<'a>,
    /// The offset at which errors about the whole symbol are reported.
    anchor: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        if let Some(Element::Type(ty)) = self.optional_alias()? {
            return Ok(ty);
        }
        let symbol = self.skip_symbol()?;
        if self.context.has_dialect(symbol.dialect) {
            return self.in_body(&symbol, |p| p.type_body(symbol.dialect));
        }
        let (dialect, data) = self.opaque_parts(&symbol)?;
        if !self.context.allows_unregistered_dialects() {
            let message = format!("`!\"{dialect}\"<\"{data}\">` type {ALLOW_UNREGISTERED}");
            return Err(self.plain_error_at_offset(symbol.anchor, message));
        }
        Ok(Type::opaque(dialect, data))
    }

    pub(super) fn dialect_attribute(&mut self, known: Option<Type>) -> Result<Attribute> {
        let attr = match self.optional_alias()? {
            Some(Element::Attribute(attr)) => attr,
            _ => self.spelled_out_attribute(known)?,
        };
        match known.zip(attr.ty()) {
            Some((expected, found)) if expected != found => Err(self.plain_error(format_args!(
                "attribute type different than expected: expected '{expected}', but got '{found}'"
            ))),
            _ => Ok(attr),
        }
    }

    fn spelled_out_attribute(&mut self, known: Option<Type>) -> Result<Attribute> {
        let symbol = self.skip_symbol()?;
        let ty = if self.eat(":") { Some(self.ty()?) } else { known };
        if self.context.has_dialect(symbol.dialect) {
            return self.in_body(&symbol, |p| p.attribute_body(symbol.dialect, ty));
        }
        let (dialect, data) = self.opaque_parts(&symbol)?;
        let ty = ty.unwrap_or(Type::NONE);
        if !self.context.allows_unregistered_dialects() {
            let message = format!("#\"{dialect}\"<\"{data}\"> : '{ty}' attribute {ALLOW_UNREGISTERED}");
            return Err(self.plain_error_at_offset(symbol.anchor, message));
        }
        Ok(Attribute::opaque(dialect, data, ty))
    }

    /// Reads and verifies the parameters of a type or attribute: all that follows its mnemonic.
    /// `ty` is the type of an attribute, where that is known.
    pub fn parameters(&mut self, def: &ParametricDef, ty: Option<Type>) -> Result<Vec<Attribute>> {
        let location = self.location();
        self.remainder.enter();
        let params = self.nested(|p| (def.parse)(p, ty))?;
        (def.verify)(&params).map_err(|error| error.or_at(location))?;
        Ok(params)
    }

    fn type_body(&mut self, dialect: &str) -> Result<Type> {
        let context = self.context;
        if let Some(def) = self.eat_mnemonic(|mnemonic| context.type_def(dialect, mnemonic)) {
            return Ok(Type::parametric(def, &self.parameters(def, None)?));
        }
        let has_any = context.dialect_defs(dialect).iter().any(|part| !part.types.is_empty());
        let ask = |hook: &dyn DialectSyntax, p: &mut Self, mnemonic: &str| {
            hook.parse_type(p, mnemonic)?.map(Type::verified).transpose()
        };
        let Some(catch_all) = context.type_def(dialect, "") else {
            return self.other_spelling("type", dialect, has_any, ask);
        };
        match self.optional_spelling(dialect, ask)? {
            Some(ty) => Ok(ty),
            None => Ok(Type::parametric(catch_all, &self.parameters(catch_all, None)?)),
        }
    }

    fn attribute_body(&mut self, dialect: &str, ty: Option<Type>) -> Result<Attribute> {
        let context = self.context;
        if let Some(def) = self.eat_mnemonic(|mnemonic| context.attr_def(dialect, mnemonic)) {
            return Ok(Attribute::parametric(def, &self.parameters(def, ty)?));
        }
        let has_any = context.dialect_defs(dialect).iter().any(|part| !part.attrs.is_empty());
        let ask = |hook: &dyn DialectSyntax, p: &mut Self, mnemonic: &str| {
            hook.parse_attr(p, mnemonic, ty)?.map(Attribute::verified).transpose()
        };
        let Some(catch_all) = context.attr_def(dialect, "") else {
            return self.other_spelling("attribute", dialect, has_any, ask);
        };
        match self.optional_spelling(dialect, ask)? {
            Some(attr) => Ok(attr),
            None => Ok(Attribute::parametric(catch_all, &self.parameters(catch_all, ty)?)),
        }
    }

    /// Takes the mnemonic of a definition: the next word, or else the longest start of it that ends in a dot.
    fn eat_mnemonic(
        &mut self,
        find: impl Fn(&str) -> Option<&'static ParametricDef>,
    ) -> Option<&'static ParametricDef> {
        let word = self.peek_keyword()?;
        let def = find(word).or_else(|| word.rmatch_indices('.').find_map(|(dot, _)| find(&word[..=dot])))?;
        let mnemonic_end = self.offset() + def.mnemonic.len();
        self.lexer.resume_at(mnemonic_end);
        self.remainder = Remainder { mnemonic_end, first_token: Some(self.offset()), ..self.remainder };
        Some(def)
    }

    /// Asks the dialect's own hook about the next word, and rewinds the lexer if the hook does not know it.
    fn optional_spelling<T>(
        &mut self,
        dialect: &str,
        parse: impl FnOnce(&dyn DialectSyntax, &mut Self, &str) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let start = self.lexer;
        let location = self.location();
        if let Some(hook) = self.context.dialect_interface::<dyn DialectSyntax>(dialect)
            && let Some(mnemonic) = self.eat_any_keyword()
            && let Some(parsed) = self.nested(|p| parse(&hook, p, mnemonic)).map_err(|error| error.or_at(location))?
        {
            return Ok(Some(parsed));
        }
        self.lexer = start;
        self.remainder = Remainder { mnemonic_end: self.offset(), first_token: Some(self.offset()), ..self.remainder };
        Ok(None)
    }

    /// Asks the dialect's own hook about a mnemonic that no definition has.
    fn other_spelling<T>(
        &mut self,
        noun: &str,
        dialect: &str,
        has_definitions: bool,
        parse: impl FnOnce(&dyn DialectSyntax, &mut Self, &str) -> Result<Option<T>>,
    ) -> Result<T> {
        let hook = self.context.dialect_interface::<dyn DialectSyntax>(dialect);
        if hook.is_none() && !has_definitions {
            return Err(self.error(format_args!("dialect '{dialect}' provides no {noun} parsing hook")));
        }
        let location = self.location();
        let mnemonic = self.keyword()?;
        let parsed = match hook {
            Some(hook) => self.nested(|p| parse(&hook, p, mnemonic)).map_err(|error| error.or_at(location))?,
            None => None,
        };
        parsed.ok_or_else(|| self.unknown_mnemonic(location, noun, dialect, mnemonic))
    }

    /// MLIR has a different message for a dialect that other dialects extend.
    fn unknown_mnemonic(&self, location: Location, noun: &str, dialect: &str, mnemonic: &str) -> Diagnostic {
        if self.context.dialect_defs(dialect).len() > 1 {
            return self.error_at(location, format_args!("unknown {noun} mnemonic: {mnemonic}"));
        }
        let padding = if noun == "type" { " " } else { "" };
        self.error_at(location, format_args!("unknown {padding}{noun} `{mnemonic}` in dialect `{dialect}`"))
    }

    /// Rewinds the lexer for `parse` to read the body of `symbol`, and then restores it.
    fn in_body<T>(&mut self, symbol: &Symbol<'a>, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let after_symbol = std::mem::replace(&mut self.lexer, symbol.start);
        let outer_custom_op = self.custom_op.take();
        let remainder = Remainder { end: symbol.body.end, ..Remainder::default() };
        let outer_remainder = std::mem::replace(&mut self.remainder, remainder);
        self.lexer.skip_to(symbol.body.start);
        let result = parse(self);
        self.remainder = outer_remainder;
        self.lexer = after_symbol;
        self.custom_op = outer_custom_op;
        result
    }

    fn opaque_parts(&self, symbol: &Symbol<'_>) -> Result<(Str, Str)> {
        let dialect = symbol.dialect;
        if dialect.contains('-') || !dialect.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            return Err(self.plain_error_at_offset(symbol.anchor, format!("invalid dialect namespace '\"{dialect}\"'")));
        }
        let body = &self.lexer.source[symbol.body.clone()];
        if !body.contains(&b'\r') {
            return Ok((dialect.into(), Str::new(body)));
        }
        // Drop every CR before a line feed, not only the last, so that printing and parsing again changes nothing.
        let mut kept = Vec::with_capacity(body.len());
        for &byte in body {
            while byte == b'\n' && kept.pop_if(|last| *last == b'\r').is_some() {}
            kept.push(byte);
        }
        Ok((dialect.into(), Str::new(kept)))
    }

    pub(super) fn has_angled_body(&self) -> bool {
        self.lexer.byte(self.lexer.end) == b'<'
    }

    fn optional_alias(&mut self) -> Result<Option<Element>> {
        if self.has_angled_body() || self.spelling().contains(&b'.') {
            return Ok(None);
        }
        let name = self.bump();
        match self.alias(name) {
            Some(Element::Location(location)) => Ok(Some(Element::Attribute(location.into()))),
            Some(element) => Ok(Some(element)),
            None => Err(self.wrong_token(format_args!("undefined symbol alias id '{}'", ascii(&name[1..])))),
        }
    }

    fn skip_symbol(&mut self) -> Result<Symbol<'a>> {
        let start = self.lexer;
        let name = ascii(&self.spelling()[1..]);
        let end = if self.has_angled_body() { self.end_of_angles(start.end)? } else { start.end };
        self.lexer.skip_to(end);
        Ok(match name.split_once('.') {
            Some((dialect, rest)) => {
                let anchor = start.end - rest.len();
                Symbol { dialect, body: anchor..end, start, anchor }
            }
            None => Symbol { dialect: name, body: start.end + 1..end - 1, start, anchor: start.start },
        })
    }

    /// The offset just past the `>` that closes the `<` at `open`.
    fn end_of_angles(&self, open: usize) -> Result<usize> {
        let mut unclosed = smallvec::SmallVec::<[u8; 32]>::from_slice(b"<");
        let mut offset = open + 1;
        let mut last_token = open;
        while let Some(&innermost) = unclosed.last() {
            let byte = self.lexer.byte(offset);
            offset += 1;
            match (innermost, byte) {
                (_, b'<' | b'[' | b'(' | b'{') => unclosed.push(byte),
                (b'<', b'>') | (b'[', b']') | (b'(', b')') | (b'{', b'}') => _ = unclosed.pop(),
                (_, b'>' | b']' | b')' | b'}' | 0) => {
                    let message = format!("unbalanced '{}' character in pretty dialect name", char::from(innermost));
                    return Err(self.plain_error_at_offset(last_token, message));
                }
                (_, b'-') if self.lexer.byte(offset) == b'>' => offset += 1,
                (_, b'"') => match self.lexer.scan_string(Token::String, offset) {
                    (Token::Error(fault), at) => return Err(self.plain_error_at_offset(at, fault)),
                    (_, end) => {
                        last_token = offset - 1;
                        offset = end;
                    }
                },
                _ => {}
            }
        }
        Ok(offset)
    }
}
