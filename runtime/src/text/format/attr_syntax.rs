//! Reading and writing an attribute where a format names it.

use crate::attributes::ArrayAttr;
use crate::constraints::arrays::dense;
use crate::constraints::wording::join;
use crate::constraints::{AttrConstraintDef, AttrSyntax, EnumDef, Starts, TypeConstraintDef};
use crate::parametric::{KeptText, Parameter};
use crate::syntax::lexer::Token;
use crate::syntax::{Delimiter, Parser, Printer};
use crate::{Attribute, Result, Type};

impl Starts {
    /// How the parser's next token begins.
    fn of_next(p: &Parser<'_>) -> Self {
        match p.token() {
            Token::Integer | Token::Float => Self::NUMBER,
            Token::String => Self::STRING,
            Token::Symbol => Self::SYMBOL,
            Token::Hash => Self::HASH,
            Token::Bang => Self::TYPE,
            Token::Word | Token::Punctuation => Self::of_literal(str::from_utf8(p.spelling()).unwrap_or_default()),
            _ => Self::EMPTY,
        }
    }
}

impl AttrConstraintDef {
    /// Whether the parser's next token can begin the attribute.
    pub(crate) fn is_next(&self, p: &Parser<'_>) -> bool {
        match self.syntax() {
            AttrSyntax::Enum(def) => p.token() == Token::String || def.cases.iter().any(|case| p.at(case.keyword)),
            AttrSyntax::List { element, brackets: false } => element.is_next(p),
            _ => self.starts().meets(Starts::of_next(p)),
        }
    }

    /// Reads the attribute of the field called `name`. It may still break the constraint.
    pub fn parse(&self, p: &mut Parser<'_>, name: &str) -> Result<Attribute> {
        let start = p.location();
        let attr = match self.syntax() {
            AttrSyntax::Full => p.attribute()?,
            AttrSyntax::OfType(ty) => match ty.exact() {
                Some(ty) => p.attribute_of(ty)?,
                None => p.attribute()?,
            },
            AttrSyntax::DenseArray(_) | AttrSyntax::Stripped(_) if p.token() == Token::Hash => p.attribute()?,
            AttrSyntax::DenseArray(element) => p.dense_array_elements(element.exact().unwrap_or(Type::I64))?,
            AttrSyntax::Stripped(own) => Attribute::parametric(own.def(), &p.parameters(own.def(), None)?),
            AttrSyntax::SymbolName => Attribute::string(p.symbol_name()?),
            AttrSyntax::Enum(def) => def.parse_field(p, name)?,
            AttrSyntax::Type(ty) => ty.parse(p)?.into(),
            AttrSyntax::List { element, brackets } => parse_list(p, element, brackets, |p| element.parse(p, name))?,
            AttrSyntax::Kept => KeptText(p.kept_text()?).encode(),
            AttrSyntax::Custom { parse, .. } => parse(p)?,
        };
        if self.is_storage_kind(attr) {
            Ok(attr)
        } else {
            Err(p.error_at(start, "invalid kind of attribute specified"))
        }
    }

    /// Writes the attribute as [`parse`](Self::parse) reads it.
    pub fn print(&self, p: &mut Printer, attr: Attribute) {
        if self.try_print(p, attr).is_none() {
            p.attribute(attr);
        }
    }

    /// Prints nothing if `attr` is not stored as the syntax expects.
    fn try_print(&self, p: &mut Printer, attr: Attribute) -> Option<()> {
        match self.syntax() {
            AttrSyntax::Full => p.attribute(attr),
            AttrSyntax::OfType(ty) if ty.is_exact() => p.attribute_without_type(attr),
            AttrSyntax::OfType(_) => return None,
            AttrSyntax::SymbolName => p.symbol_name(attr.as_str()?),
            AttrSyntax::DenseArray(_) => {
                let array = dense(attr)?;
                p.text("[").dense_array_elements(array).text("]")
            }
            AttrSyntax::Enum(def) => def.print_field(p, def.value_in(attr)?),
            AttrSyntax::Stripped(own) if attr.params_of(own.def()).is_some() => p.stripped(attr),
            AttrSyntax::Stripped(_) => return None,
            AttrSyntax::Type(constraint) => constraint.print(p, attr.cast()?),
            AttrSyntax::List { element, brackets } => {
                print_list(p, attr.cast()?, brackets, |p, item| element.print(p, item))
            }
            AttrSyntax::Kept => p.bytes(KeptText::decode(attr)?.0.bytes()),
            AttrSyntax::Custom { print, .. } if self.is_storage_kind(attr) => {
                print(p, attr);
                p
            }
            AttrSyntax::Custom { .. } => return None,
        };
        Some(())
    }
}

impl TypeConstraintDef {
    /// Reads a type. If the constraint names a dialect's type, its dialect and mnemonic may be missing.
    pub fn parse(&self, p: &mut Parser<'_>) -> Result<Type> {
        match self.parametric() {
            Some(def) if p.token() != Token::Bang => Ok(Type::parametric(def, &p.parameters(def, None)?)),
            _ => p.ty(),
        }
    }

    /// Writes a type as [`parse`](Self::parse) reads it.
    pub fn print<'p>(&self, p: &'p mut Printer, ty: Type) -> &'p mut Printer {
        if self.parametric().is_some_and(|def| ty.params_of(def).is_some()) { p.stripped(ty) } else { p.ty(ty) }
    }
}

/// Reads an array. Without brackets it is empty if no element is next.
pub(crate) fn parse_list(
    p: &mut Parser<'_>,
    element: &AttrConstraintDef,
    brackets: bool,
    item: impl FnMut(&mut Parser<'_>) -> Result<Attribute>,
) -> Result<Attribute> {
    let delimiter = if brackets { Delimiter::Square } else { Delimiter::None };
    let items = if brackets || element.is_next(p) { p.collect(delimiter, item)? } else { Vec::new() };
    Ok(Attribute::array(&items))
}

pub(crate) fn print_list(
    p: &mut Printer,
    array: ArrayAttr,
    brackets: bool,
    item: impl Fn(&mut Printer, Attribute),
) -> &mut Printer {
    let (open, close) = if brackets { ("[", "]") } else { ("", "") };
    p.text(open).list(array.elements(), |p, &element| {
        item(p, element);
        p
    });
    p.text(close)
}

impl EnumDef {
    /// One keyword, or a string that may hold several.
    fn parse_field(&self, p: &mut Parser<'_>, name: &str) -> Result<Attribute> {
        let start = p.location();
        if let Some(case) = self.cases.iter().find(|case| p.eat(case.keyword)) {
            return Ok(self.to_attr(case.value));
        }
        let Some(text) = p.eat_string() else {
            let keywords = join(self.cases.iter().map(|case| case.keyword), ", ");
            let what = "string or keyword containing one of the following enum values";
            return Err(p.error(format_args!("expected {what} for attribute '{name}' [{keywords}]")));
        };
        let Some(value) = self.value_of(&text) else {
            return Err(p.error_at(start, format_args!("invalid {name} attribute specification: \"{text}\"")));
        };
        Ok(self.to_attr(value))
    }

    fn print_field<'p>(&self, p: &'p mut Printer, value: u64) -> &'p mut Printer {
        match self.cases.iter().find(|case| case.value == value) {
            Some(case) => p.keyword_or_string(case.keyword),
            None => p.string(self.spell(value)),
        }
    }

    /// A value as a parameter of a type or attribute: keywords with the separator between.
    pub(crate) fn parse_parameter(&self, p: &mut Parser<'_>) -> Result<Attribute> {
        let start = p.location();
        let mut value = 0;
        loop {
            let word = match p.eat_any_keyword() {
                Some(word) => word,
                None => p.keyword_or_string()?.as_str(),
            };
            value |= self.value_of(word).ok_or_else(|| {
                let keywords = join(self.cases.iter().map(|case| case.keyword), ", ");
                p.error_at(start, format_args!("expected {} to be one of: {keywords}", self.name))
            })?;
            if let Some(separator) = self.separator
                && p.eat(separator.trim())
            {
                continue;
            }
            return Ok(self.to_attr(value));
        }
    }

    pub(crate) fn print_parameter(&self, p: &mut Printer, value: u64) {
        let mut keywords = self.keywords(value);
        p.keyword_or_string(keywords.next().unwrap_or_default());
        for keyword in keywords {
            p.text(self.separator.unwrap_or_default()).keyword_or_string(keyword);
        }
    }
}
