//! SSA names: operands, arguments and results.
//!
//! A use before the definition is a forward reference. It gets a stand-in value of the type that the use expects, and
//! all forward references to one name and result number share that stand-in. The definition must have the same type,
//! and replaces every use of the stand-in. A forward reference that remains at the end of the file is an error.

use smallvec::SmallVec;

use super::OpParser;
use super::scope::{Binding, ForwardUse};
use crate::affine::AffineMap;
use crate::syntax::lexer::Token;
use crate::syntax::parser::ascii;
use crate::syntax::{Delimiter, Parser};
use crate::{Diagnostic, Dictionary, Location, Result, Type, Value};

/// `%name` or `%name#1`, as read. [`OpParser::resolve`] finds the value once the type is known.
#[derive(Clone, Copy, Debug)]
pub struct OperandName {
    start: usize,
    end: usize,
    number: u32,
    location: Location,
}

/// An argument of a region's first block, named ahead of the region.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// The type. It is `none` until set, for an argument that is written without one.
    pub ty: Type,
    /// The attributes written after the type.
    pub attrs: Dictionary,
    pub(super) name: OperandName,
    pub(super) location: Location,
}

/// A list of operand names. A short one needs no allocation.
pub type OperandNames = SmallVec<[OperandName; 4]>;

/// A list of arguments. A short one needs no allocation.
pub type Arguments = SmallVec<[Argument; 4]>;

/// A list of values. A short one needs no allocation.
pub type Values = SmallVec<[Value; 4]>;

impl OperandName {
    /// Where the name stands.
    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    /// `%name`
    #[inline]
    pub(super) fn parse_bare(p: &mut Parser<'_>, complaint: &str) -> Result<Self> {
        if p.token() != Token::Value {
            return Err(p.wrong_token(complaint));
        }
        let name = Self { start: p.offset(), end: p.lexer.end, number: 0, location: p.location() };
        p.bump();
        Ok(name)
    }

    /// `%name` or `%name#1`
    #[inline]
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut name = Self::parse_bare(p, "expected SSA operand")?;
        if p.token() == Token::Hash {
            let number = ascii(&p.spelling()[1..]).parse();
            name.number = number.map_err(|_| p.plain_error("invalid SSA value result number"))?;
            p.bump();
        }
        Ok(name)
    }
}

impl Argument {
    /// The same argument with type `ty`.
    #[must_use]
    pub fn typed(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// The same argument, which comes from `location`.
    #[must_use]
    pub fn located(self, location: Location) -> Self {
        Self { location, ..self }
    }

    /// The name, whose text [`OpParser::name_of`] gives.
    pub fn name(&self) -> OperandName {
        self.name
    }

    /// Where the name stands.
    pub fn name_location(&self) -> Location {
        self.name.location
    }
}

impl<'a> OpParser<'a> {
    /// Whether an SSA name is next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.token() == Token::Value
    }

    /// `%name` or `%name#1`
    #[inline]
    pub fn operand(&mut self) -> Result<OperandName> {
        OperandName::parse(self)
    }

    /// Takes an operand, if one is next.
    #[inline]
    pub fn optional_operand(&mut self) -> Result<Option<OperandName>> {
        if !self.at_operand() {
            return Ok(None);
        }
        Ok(Some(self.operand()?))
    }

    /// `%a, %b`. The list may be empty, even without brackets.
    #[inline]
    pub fn operands(&mut self, delimiter: Delimiter) -> Result<OperandNames> {
        let mut names = OperandNames::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.list_in(delimiter, " in operand list", |p| {
                names.push(p.operand()?);
                Ok(())
            })?;
        }
        Ok(names)
    }

    /// A list of exactly `count` operands.
    pub fn counted_operands(&mut self, delimiter: Delimiter, count: usize) -> Result<OperandNames> {
        if delimiter == Delimiter::None && count > 0 && !self.at_operand() {
            let is_bracket = self.at("(") || self.at("[");
            return Err(if is_bracket {
                self.plain_error("unexpected delimiter")
            } else {
                self.wrong_token("expected operand")
            });
        }
        let start = self.location();
        let names = self.operands(delimiter)?;
        if names.len() != count {
            return Err(self.error_at(start, format_args!("expected {count} operands")));
        }
        Ok(names)
    }

    /// `[%i + 1, symbol(%n)]`: a map, and the operands for its dimensions and then its symbols.
    pub fn affine_map_of_values(&mut self, delimiter: Delimiter) -> Result<(AffineMap, Vec<OperandName>)> {
        self.parser.affine_map_over(delimiter, OperandName::parse)
    }

    /// `%i + symbol(%n)`: a map with one result, and the operands for its dimensions and then its symbols.
    pub fn affine_expr_of_values(&mut self) -> Result<(AffineMap, Vec<OperandName>)> {
        self.parser.affine_expr_over(OperandName::parse)
    }

    /// `%name`, with an optional location.
    pub fn argument(&mut self) -> Result<Argument> {
        let argument = self.argument_name()?;
        self.locate(argument)
    }

    /// `%name: type`, with an optional location.
    pub fn typed_argument(&mut self) -> Result<Argument> {
        let argument = self.argument_name()?.typed(self.colon_type()?);
        self.locate(argument)
    }

    /// `%name: type {attributes}`, with an optional location. The attributes are optional too.
    pub fn annotated_argument(&mut self) -> Result<Argument> {
        let mut argument = self.argument_name()?.typed(self.colon_type()?);
        argument.attrs = self.optional_dictionary()?.unwrap_or_default();
        self.locate(argument)
    }

    pub(super) fn argument_name(&mut self) -> Result<Argument> {
        let name = OperandName::parse_bare(self, "expected SSA operand")?;
        if self.token() == Token::Hash {
            return Err(self.plain_error("result number not allowed in argument list"));
        }
        Ok(Argument { ty: Type::NONE, attrs: Dictionary::empty(), name, location: name.location })
    }

    pub(super) fn locate(&mut self, argument: Argument) -> Result<Argument> {
        Ok(Argument { location: self.optional_trailing_location()?.unwrap_or(argument.location), ..argument })
    }

    /// `%a, %b`. The list may be empty, even without brackets.
    pub fn arguments(&mut self, delimiter: Delimiter) -> Result<Arguments> {
        let mut arguments = Arguments::new();
        if delimiter != Delimiter::None || self.at_operand() {
            self.list_in(delimiter, " in argument list", |p| {
                arguments.push(p.argument()?);
                Ok(())
            })?;
        }
        Ok(arguments)
    }

    /// `(%argument = %initial, ...)`
    pub fn assignments(&mut self) -> Result<(Arguments, OperandNames)> {
        if !self.at("(") {
            return Err(self.error("expected '('"));
        }
        let mut arguments = Arguments::new();
        let mut operands = OperandNames::new();
        self.list(Delimiter::Paren, |p| {
            arguments.push(p.argument()?);
            p.expect("=")?;
            operands.push(p.operand()?);
            Ok(())
        })?;
        Ok((arguments, operands))
    }

    /// The text of a name that this parser has read, without the `%` and any result number: `clk` for `%clk`.
    pub fn name_of(&self, name: OperandName) -> &'a str {
        ascii(&self.text_of(&name)[1..])
    }

    #[inline]
    pub(super) fn text_of(&self, name: &OperandName) -> &'a [u8] {
        &self.parser.lexer.source[name.start..name.end]
    }

    /// The value called `name`, which must have type `ty`. Its definition may come later in the text.
    #[inline]
    pub fn resolve(&mut self, name: OperandName, ty: Type) -> Result<Value> {
        let Some((definition, binding)) = self.values.bindings.get(self.text_of(&name)) else {
            return self.resolve_forward(&name, ty);
        };
        match binding.get(name.number) {
            Some(value) if value.ty(self.ir) == ty => Ok(value),
            Some(value) => Err(self.type_mismatch(&name, ty, value, self.location_of_text(definition))),
            None => Err(Diagnostic::error(name.location, "reference to invalid result number")),
        }
    }

    /// Resolves each name with the type at its position. If the counts differ, the error is at `location`.
    pub fn resolve_all(&mut self, names: &[OperandName], types: &[Type], location: Location) -> Result<Values> {
        if names.len() != types.len() {
            let counts = format_args!("got {} operands and {} types", names.len(), types.len());
            return Err(self.error_at(location, format_args!("number of operands and types do not match: {counts}")));
        }
        names.iter().zip(types).map(|(&name, &ty)| self.resolve(name, ty)).collect()
    }

    /// Resolves names that all have type `ty`.
    pub fn resolve_each(&mut self, names: &[OperandName], ty: Type) -> Result<Values> {
        names.iter().map(|&name| self.resolve(name, ty)).collect()
    }

    fn resolve_forward(&mut self, name: &OperandName, ty: Type) -> Result<Value> {
        let earlier = *self.values.forward.entry((self.text_of(name), name.number)).or_insert_with(|| ForwardUse {
            stand_in: self.ir.new_stand_in(self.op.unit, ty),
            location: name.location,
            offset: name.start,
        });
        if earlier.stand_in.ty(self.ir) != ty {
            return Err(self.type_mismatch(name, ty, earlier.stand_in, earlier.location));
        }
        Ok(earlier.stand_in)
    }

    #[cold]
    fn type_mismatch(&self, name: &OperandName, ty: Type, value: Value, prior: Location) -> Diagnostic {
        let known = value.ty(self.ir);
        let text = ascii(self.text_of(name));
        let message = format_args!("use of value '{text}' expects different type than prior uses: '{ty}' vs '{known}'");
        Diagnostic::error(name.location, message).note(prior, "prior use here")
    }

    /// Where a name was defined or first used, if it is in scope.
    pub(super) fn prior_mention(&self, name: &OperandName) -> Option<Location> {
        let text = self.text_of(name);
        let defined = self.values.bindings.get(text).map(|(definition, _)| self.location_of_text(definition));
        defined.or_else(|| Some(self.values.forward.get(&(text, 0))?.location))
    }

    /// Binds the name that is spelled by `text`, a part of the source, and resolves the forward references to it.
    #[inline]
    pub(super) fn define(&mut self, text: &'a [u8], binding: Binding) -> Result<()> {
        if let Err(first) = self.values.bindings.insert(text, binding) {
            return Err(self.redefinition(text, first));
        }
        if self.values.forward.is_empty() { Ok(()) } else { self.replace_forward_uses(text, binding) }
    }

    #[cold]
    fn redefinition(&self, text: &[u8], first: &[u8]) -> Diagnostic {
        let message = format_args!("redefinition of SSA value '{}'", ascii(text));
        Diagnostic::error(self.location_of_text(text), message)
            .note(self.location_of_text(first), "previously defined here")
    }

    fn replace_forward_uses(&mut self, text: &'a [u8], binding: Binding) -> Result<()> {
        for number in 0..binding.count {
            let Some(earlier) = self.values.forward.remove(&(text, number)) else { continue };
            let value = binding.first.sibling(number);
            let ty = value.ty(self.ir);
            let expected = earlier.stand_in.ty(self.ir);
            if ty != expected {
                let message = format_args!("definition of SSA value '{}#{number}' has type '{ty}'", ascii(text));
                let note = format_args!("previously used here with type '{expected}'");
                return Err(Diagnostic::error(self.location_of_text(text), message).note(earlier.location, note));
            }
            self.ir.replace_all_uses(earlier.stand_in, value);
        }
        Ok(())
    }
}
