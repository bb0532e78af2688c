//! Attributes: the choice between their forms, and the simple ones.

use smallvec::SmallVec;

use super::{Delimiter, Parser};
use crate::attributes::{AttrKind, FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr};
use crate::syntax::lexer::Token;
use crate::values::small_map::SmallMap;
use crate::{Attribute, Dictionary, Result, Str, Type};

impl Parser<'_> {
    /// Any attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        self.required_attribute(None)
    }

    /// An attribute whose type is known to be `ty`, so that `: ty` is not written.
    pub fn attribute_of(&mut self, ty: Type) -> Result<Attribute> {
        self.required_attribute(Some(ty))
    }

    /// An attribute, if one is next; of type `ty` if that is given. As in MLIR, the words `array`,
    /// `strided` and `distinct` do not count as the start of one.
    pub fn optional_attribute(&mut self, ty: Option<Type>) -> Result<Option<Attribute>> {
        let attr = match self.token() {
            Token::Integer | Token::Float => self.number_attribute(false, ty),
            Token::String => self.string_attribute(ty),
            Token::Symbol => self.symbol_ref().map(Attribute::from),
            Token::Hash => self.nested_element(|p| p.dialect_attribute(ty)),
            _ if self.eat("-") => self.number_attribute(true, ty),
            _ if self.eat("true") => Ok(Attribute::bool(true)),
            _ if self.eat("false") => Ok(Attribute::bool(false)),
            _ if self.eat("unit") => Ok(Attribute::unit()),
            _ => match self.spelling() {
                b"[" => self.nested_element(Self::array_attribute),
                b"{" => self.nested_element(|p| p.dictionary().map(Attribute::from)),
                b"affine_map" => self.angled("in affine map", Self::affine_map).map(Attribute::from),
                b"affine_set" => self.angled("in integer set", Self::integer_set).map(Attribute::from),
                b"dense" => self.dense_attribute(ty),
                b"dense_resource" => self.dense_resource_attribute(ty),
                b"sparse" => self.sparse_attribute(ty),
                b"loc" => self.inline_location().map(Attribute::from),
                _ => return Ok(self.optional_ty()?.map(Attribute::from)),
            },
        };
        attr.map(Some)
    }

    fn required_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        match self.spelling() {
            b"array" => self.dense_array_attribute(),
            b"strided" => self.strided_layout(),
            b"distinct" => self.nested_element(|p| p.distinct_attribute(ty)),
            _ => self.optional_attribute(ty)?.ok_or_else(|| self.wrong_token("expected attribute value")),
        }
    }

    /// `keyword<inner>`
    fn angled<T>(&mut self, place: &str, inner: fn(&mut Self) -> Result<T>) -> Result<T> {
        self.bump();
        self.expect_in("<", place)?;
        let value = inner(self)?;
        self.expect_in(">", place)?;
        Ok(value)
    }

    /// The type that is known, or else the one after a colon, or else `default`.
    fn type_suffix(&mut self, known: Option<Type>, default: Type) -> Result<Type> {
        match known {
            Some(ty) => Ok(ty),
            None if self.eat(":") => self.ty(),
            None => Ok(default),
        }
    }

    fn number_attribute(&mut self, is_negative: bool, ty: Option<Type>) -> Result<Attribute> {
        let default = match self.token() {
            Token::Integer => Type::I64,
            Token::Float => Type::F64,
            _ => return Err(self.wrong_token("expected constant integer or floating point value")),
        };
        let literal = self.take_literal(is_negative);
        let ty = self.type_suffix(ty, default)?;
        let error = |message| self.plain_error_at_offset(literal.offset, message);
        match ty.float_kind() {
            Some(kind) => Ok(FloatAttr::new(self.float_value(literal, kind)?).into()),
            None if default == Type::F64 => Err(self.plain_error("floating point value not valid for specified type")),
            None if !ty.is_int_or_index() => Err(error("integer literal not valid for specified type")),
            None if is_negative && ty.is_unsigned_integer() => {
                Err(error("negative integer literal not valid for unsigned integer type"))
            }
            None => match self.integer_value(literal, ty)? {
                Some(value) => Ok(IntegerAttr::new(ty, value).into()),
                None => Err(error("integer constant out of range for attribute")),
            },
        }
    }

    fn string_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let value = self.string()?;
        Ok(StringAttr::typed(value, self.type_suffix(ty, Type::NONE)?).into())
    }

    /// `@root` or `@root::@nested`
    pub fn symbol_ref(&mut self) -> Result<SymbolRefAttr> {
        let root = self.symbol_name()?;
        let mut nested = SmallVec::<[Str; 4]>::new();
        while self.at(":") {
            let before = self.lexer;
            self.bump();
            if !self.eat(":") {
                self.lexer = before;
                break;
            }
            let name = self.eat_symbol_name();
            nested.push(name.ok_or_else(|| self.plain_error("expected nested symbol reference identifier"))?);
        }
        Ok(SymbolRefAttr::new(root, &nested))
    }

    fn array_attribute(&mut self) -> Result<Attribute> {
        self.bump();
        let mut elements = SmallVec::<[Attribute; 8]>::new();
        self.list_until("]", |p| {
            elements.push(p.attribute()?);
            Ok(())
        })?;
        Ok(Attribute::array(&elements))
    }

    /// `{name = value, flag}`
    pub fn dictionary(&mut self) -> Result<Dictionary> {
        let mut entries = SmallVec::<[_; 8]>::new();
        self.dictionary_entries(|name, value| entries.push((name, value)))?;
        Ok(Dictionary::new(entries))
    }

    /// A [`dictionary`](Self::dictionary), if one is next.
    pub fn optional_dictionary(&mut self) -> Result<Option<Dictionary>> {
        if !self.at("{") {
            return Ok(None);
        }
        Ok(Some(self.dictionary()?))
    }

    /// Reads a dictionary, and gives its entries to `add` in the order of the text.
    pub(crate) fn dictionary_entries(&mut self, mut add: impl FnMut(Str, Attribute)) -> Result<()> {
        let mut seen = SmallMap::new();
        self.list_in(Delimiter::Brace, " in attribute dictionary", |p| {
            let start = p.offset();
            let name = p.eat_keyword_or_string().ok_or_else(|| p.wrong_token("expected attribute name"))?;
            if name.is_empty() {
                return Err(p.plain_error_at_offset(start, "expected valid attribute name"));
            }
            if seen.get(&name).is_some() {
                return Err(p.plain_error_at_offset(start, format!("duplicate key '{name}' in dictionary attribute")));
            }
            seen.insert(name, ());
            add(name, if p.eat("=") { p.attribute()? } else { Attribute::unit() });
            Ok(())
        })
    }

    fn distinct_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let start = self.offset();
        self.bump();
        self.expect_in("[", "after 'distinct'")?;
        if self.token() != Token::Integer {
            return Err(self.wrong_token("expected distinct ID"));
        }
        let id = super::numbers::to_u64(self.bump());
        let id = id.ok_or_else(|| self.plain_error("expected an unsigned 64-bit integer"))?;
        self.expect_in("]", "to close distinct ID")?;
        self.expect_in("<", "after distinct ID")?;
        let given = match self.at(">") {
            true => Attribute::unit(),
            false => {
                self.required_attribute(ty).map_err(|error| self.also(error, self.offset(), "expected attribute"))?
            }
        };
        self.expect_in(">", "to close distinct attribute")?;

        let attr = *self.identities.lock().distinct.entry(id).or_insert_with(|| Attribute::distinct(given));
        match attr.kind() {
            AttrKind::Distinct { referenced, .. } if referenced != given => {
                let message = format!("referenced attribute does not match previous definition: {referenced}");
                Err(self.plain_error_at_offset(start, message))
            }
            _ => Ok(attr),
        }
    }
}
