//! One op, in generic or custom form.

use smallvec::SmallVec;

use super::scope::Binding;
use super::templates::{Lesson, Lookup};
use super::{CurrentOp, OpParser, OperandName, OperandNames};
use crate::format;
use crate::ir::UnitId;
use crate::syntax::lexer::Token;
use crate::syntax::parser::{ascii, unquote};
use crate::syntax::{Delimiter, Parser};
use crate::traits::{IsolatedFromAbove, Terminator};
use crate::types::FunctionType;
use crate::{Block, Diagnostic, Location, Op, OpName, OpState, Result, Str};

/// Each name before the `=`, with the number of results that it stands for.
type ResultNames = SmallVec<[(OperandName, u64); 2]>;

impl<'a> OpParser<'a> {
    /// Reads an op with the names of its results, and appends it to `block`.
    #[inline]
    pub(super) fn op_into(&mut self, block: Block) -> Result<Op> {
        match self.match_template(block) {
            Lookup::Read(outcome) => outcome,
            Lookup::Miss(lesson) => self.parse_op_into(block, lesson),
        }
    }

    /// Reads the op token by token, and makes a template of it if there is a `lesson`.
    #[inline(never)]
    fn parse_op_into(&mut self, block: Block, lesson: Option<Lesson>) -> Result<Op> {
        let start = self.location();
        let offset = self.offset();
        let names = read_result_names(self)?;
        let name_offset = self.offset();
        let is_generic = self.token() == Token::String;
        let mut state = OpState::new(self.op_name(block.unit)?, self.op.location);
        self.op.start = offset;
        self.op_body(&mut state)?;
        let body = name_offset..self.lexer.previous_end;
        let location = self.optional_trailing_location()?;
        let op = self.ir.new_op(block.unit, &mut state);
        self.ir.attach_op(block, op);
        if state.infers_results {
            self.ir.infer_results(op)?;
        }
        if let Some(location) = location {
            self.ir.set_location(op, location);
        }
        if !names.is_empty() {
            self.name_results(op, &names, start)?;
        }
        if let Some(lesson) = lesson
            && (is_generic || format::is_declarative(state.name()))
            && !state.infers_results
        {
            self.learn_template(lesson, op, names.len(), body);
        }
        Ok(op)
    }

    /// The names that the text gives the op's results, without the `%`. Each comes with the number of results that it
    /// stands for, so `%sum, %parts:2 =` gives `("sum", 1)` and `("parts", 2)`.
    pub fn result_names(&self) -> Vec<(&'a str, u64)> {
        let mut again = self.fork();
        again.lexer.skip_to(self.op.start);
        // They were read without a fault the first time.
        let names = read_result_names(&mut again).unwrap_or_default();
        names.iter().map(|(name, count)| (self.name_of(*name), *count)).collect()
    }

    #[inline]
    fn name_results(&mut self, op: Op, names: &ResultNames, start: Location) -> Result<()> {
        let results = op.results(self.ir);
        let named = names.iter().fold(0_u64, |sum, &(_, count)| sum.saturating_add(count));
        if results.is_empty() {
            return Err(self.plain_error_at(start, "cannot name an operation with no results"));
        }
        if named != results.len() as u64 {
            let message = format_args!("operation defines {} results but was provided {named} to bind", results.len());
            return Err(self.plain_error_at(start, message));
        }
        let mut first = results[0];
        for (name, count) in names {
            let count = *count as u32;
            self.define(self.text_of(name), Binding { first, count })?;
            first = first.sibling(count);
        }
        Ok(())
    }

    /// Looks at the name of an op that is to live in `unit`, and makes it the current op.
    #[inline]
    pub(super) fn op_name(&mut self, unit: UnitId) -> Result<OpName> {
        let names_dialect = self.spelling().split_last().is_some_and(|(_, front)| front.contains(&b'.'));
        let key = (self.spelling(), if names_dialect { None } else { Some(self.default_dialect) });
        let name = match self.known_names.get(&key) {
            Some(&name) => name,
            None => {
                let name = self.look_up_name()?;
                *self.known_names.entry(key).or_insert(name)
            }
        };
        let region_unit = if name.has_trait::<IsolatedFromAbove>() { None } else { Some(unit) };
        self.op = CurrentOp { location: self.location(), start: self.offset(), unit, region_unit };
        Ok(name)
    }

    /// Reads from the name up to the trailing location.
    #[inline]
    pub(super) fn op_body(&mut self, state: &mut OpState) -> Result<()> {
        let is_generic = self.token() == Token::String;
        self.bump();
        if is_generic { self.generic_form(state) } else { self.custom_form(state) }
    }

    #[cold]
    fn look_up_name(&self) -> Result<OpName> {
        match self.token() {
            Token::Word if !is_integer_type(self.spelling()) => self.look_up_custom_name(ascii(self.spelling())),
            Token::String => self.look_up_generic_name(Str::new(unquote(self.spelling()))),
            _ => Err(self.wrong_token("expected operation name in quotes")),
        }
    }

    fn look_up_generic_name(&self, name: Str) -> Result<OpName> {
        if name.is_empty() {
            return Err(self.plain_error("empty operation name is invalid"));
        }
        if name.contains('\0') {
            return Err(self.plain_error("null character not allowed in operation name"));
        }
        let context = self.context();
        if !context.allows_unregistered_dialects() && !context.has_dialect(dialect_of(&name)) {
            let mut after_name = self.fork();
            after_name.bump();
            return Err(after_name.plain_error(
                "operation being parsed with an unregistered dialect. If this is intended, please use \
                 -allow-unregistered-dialect with the MLIR tool used",
            ));
        }
        Ok(context.op_name(name))
    }

    fn look_up_custom_name(&self, written: &str) -> Result<OpName> {
        let context = self.context();
        let has_dialect = written.split_once('.').is_some_and(|(_, mnemonic)| !mnemonic.is_empty());
        let full = if has_dialect { written.to_owned() } else { format!("{}.{written}", self.default_dialect) };
        if let Some(name) = context.find_op(&full) {
            return Ok(name);
        }
        let tried = if has_dialect { String::new() } else { format!(" (tried '{full}' as well)") };
        let dialect = dialect_of(&full);
        if context.has_dialect(dialect) {
            return Err(self.plain_error(format_args!("custom op '{written}' is unknown{tried}")));
        }
        let available: Vec<&str> = context.dialects().collect();
        let error = self.plain_error(format_args!("Dialect `{dialect}' not found for custom op '{written}' {tried}"));
        Err(error.note(self.location(), format_args!("Available dialects: {}", available.join(", "))))
    }

    #[inline]
    fn custom_form(&mut self, state: &mut OpState) -> Result<()> {
        let def = state.name().def();
        let outer_dialect = std::mem::replace(&mut self.default_dialect, state.name().layout().default_dialect);
        self.custom_op = Some(state.name().as_str());
        let outcome = match def.hooks.syntax {
            Some(hooks) => (hooks.parse)(self, state),
            None if def.format.is_some() => format::parse(self, state),
            None => Err(self.error_at(self.name_location(), "has no custom assembly form")),
        };
        self.default_dialect = outer_dialect;
        self.custom_op = None;
        outcome
    }

    /// `(operands)[successors] <properties> (regions) {attributes} : type`
    fn generic_form(&mut self, state: &mut OpState) -> Result<()> {
        let mut operands = OperandNames::new();
        self.expect_in("(", "to start operand list")?;
        if self.at_operand() {
            self.list(Delimiter::None, |p| {
                operands.push(p.operand()?);
                Ok(())
            })?;
        }
        self.expect_in(")", "to end operand list")?;
        if self.at("[") {
            self.generic_successors(state)?;
        }
        let mut properties = None;
        if self.eat("<") {
            properties = Some(self.attribute()?);
            self.expect_in(">", "to close properties")?;
        }
        if self.eat("(") {
            self.list(Delimiter::None, |p| {
                state.regions.push(p.region(&[])?);
                Ok(())
            })?;
            self.expect_in(")", "to end region list")?;
        }
        let attrs = self.optional_dictionary()?.unwrap_or_default();
        self.generic_type(state, &operands)?;
        super::properties::set_generic(state, properties, attrs)
    }

    fn generic_successors(&mut self, state: &mut OpState) -> Result<()> {
        if !state.name().might_have_trait::<Terminator>() {
            return Err(self.plain_error("successors in non-terminator"));
        }
        self.bump();
        if self.at("]") {
            return Err(self.wrong_token("expected list element"));
        }
        self.list(Delimiter::None, |p| {
            state.successors.push(p.successor()?);
            Ok(())
        })?;
        self.expect_or("]", "expected ',' or ']'")
    }

    fn generic_type(&mut self, state: &mut OpState, operands: &[OperandName]) -> Result<()> {
        self.expect_in(":", "followed by operation type")?;
        let location = self.location();
        let mut written = SmallVec::new();
        let (inputs, results) = if self.at("(") {
            let num_inputs = self.signature(&mut written)?;
            written.split_at(num_inputs)
        } else {
            let alias = self.ty()?.cast::<FunctionType>();
            let alias = alias.ok_or_else(|| Diagnostic::error(location, "expected function type"))?;
            (alias.inputs(), alias.results())
        };
        let needed = operands.len();
        let found = inputs.len();
        if needed != found {
            let plural = if needed == 1 { "" } else { "s" };
            return Err(Diagnostic::error(
                location,
                format_args!("expected {needed} operand type{plural} but had {found}"),
            ));
        }
        state.result_types.extend_from_slice(results);
        for (&name, &ty) in operands.iter().zip(inputs) {
            state.operands.push(self.resolve(name, ty)?);
        }
        Ok(())
    }
}

/// `%a, %b:2 =`, or nothing.
#[inline]
fn read_result_names(p: &mut Parser<'_>) -> Result<ResultNames> {
    let mut names = ResultNames::new();
    if p.token() == Token::Value {
        p.list(Delimiter::None, |p| {
            names.push(read_result_name(p)?);
            Ok(())
        })?;
        p.expect_in("=", "after SSA name")?;
    }
    Ok(names)
}

/// `%name` or `%name:3`
#[inline]
fn read_result_name(p: &mut Parser<'_>) -> Result<(OperandName, u64)> {
    let name = OperandName::parse_bare(p, "expected valid ssa identifier")?;
    if !p.eat(":") {
        return Ok((name, 1));
    }
    if p.token() != Token::Integer {
        return Err(p.wrong_token("expected integer number of results"));
    }
    let digits = ascii(p.spelling());
    let count = match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16),
        None => digits.parse(),
    };
    let Ok(count @ 1..) = count else {
        return Err(p.plain_error("expected named operation to have at least 1 result"));
    };
    p.bump();
    Ok((name, count))
}

fn dialect_of(op_name: &str) -> &str {
    op_name.split_once('.').map_or(op_name, |(dialect, _)| dialect)
}

/// To MLIR's lexer `i32` is no word, unlike `f32`.
fn is_integer_type(word: &[u8]) -> bool {
    let ([b's' | b'u', b'i', digits @ ..] | [b'i', digits @ ..]) = word else { return false };
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}
