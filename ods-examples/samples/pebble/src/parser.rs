//! Reading items and statements, and building their IR on the way. A name is declared before it is used.

use std::collections::HashMap;

use opdef::SourceText;
use opdef::builtin::ModuleOp;
use opdef::prelude::*;
use opdef::symbols::Visibility;
use opdef_func::{CallOp, FuncOp, ReturnOp};
use opdef_scf::{ConditionOp, IfOp, WhileOp, YieldOp};

use crate::dialect::{RecordType, RefType, SetOp, VarOp};
use crate::tokens::Tokens;

/// How deep blocks and expressions may nest, so that the parser stays within its stack.
const MAX_DEPTH: usize = 64;

/// How many integers one struct may hold. Each level of nested structs could double that.
const MAX_SIZE: usize = 1024;

pub(crate) fn parse(ir: &mut Ir, source: SourceText<'_>) -> Result<Op> {
    let mut parser = Parser {
        tokens: Tokens::new(source),
        records: HashMap::new(),
        functions: HashMap::new(),
        variables: HashMap::new(),
        shadowed: Vec::new(),
        depth: 0,
    };
    let module = ModuleOp::create(ir, source.location(0));
    let mut b = Builder::new(ir, InsertPoint::End(module.body_block(ir)), source.location(0));
    declare(&mut b, "printI64", FunctionType::new(&[Type::I64], &[]));
    declare(&mut b, "printNewline", FunctionType::new(&[], &[]));
    while !parser.tokens.text.is_empty() {
        b.locate(parser.tokens.location());
        if parser.tokens.skip("struct") {
            parser.record()?;
        } else {
            parser.function(&mut b)?;
        }
    }
    Ok(*module)
}

fn declare(b: &mut Builder<'_>, name: &str, signature: FunctionType) -> FuncOp {
    let function = b.create(FuncOp::build(name, signature));
    if name != "main" {
        b.set_visibility(function, Visibility::Private);
    }
    function
}

/// The symbol of a function. The prefix keeps it apart from those of the C library.
pub(crate) fn symbol(name: &str) -> String {
    if name == "main" { name.into() } else { format!("pebble.{name}") }
}

pub(crate) struct Record<'a> {
    pub(crate) ty: Type,
    pub(crate) fields: Vec<(&'a str, Type)>,
    size: usize,
}

pub(crate) struct Parser<'a> {
    pub(crate) tokens: Tokens<'a>,
    pub(crate) records: HashMap<&'a str, Record<'a>>,
    pub(crate) functions: HashMap<&'a str, FunctionType>,
    pub(crate) variables: HashMap<&'a str, Value>,
    /// What each name meant before a variable took it.
    shadowed: Vec<(&'a str, Option<Value>)>,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(crate) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Diagnostic::error(self.tokens.location(), format_args!("this nests over {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let mark = self.shadowed.len();
        let outcome = read(self);
        for (name, before) in self.shadowed.drain(mark..).rev() {
            match before {
                Some(place) => self.variables.insert(name, place),
                None => self.variables.remove(name),
            };
        }
        self.depth -= 1;
        outcome
    }

    pub(crate) fn record_of(&self, ty: Type) -> Option<&Record<'a>> {
        self.records.get(ty.cast::<RecordType>()?.name.as_str())
    }

    fn new_name(&mut self) -> Result<&'a str> {
        if self.records.contains_key(self.tokens.text) || self.functions.contains_key(self.tokens.text) {
            return Err(self.tokens.expected("a name that is not taken"));
        }
        self.tokens.identifier()
    }

    /// `int`, `bool` or the name of a struct.
    fn ty(&mut self) -> Result<Type> {
        let ty = match self.tokens.text {
            "int" => Type::I64,
            "bool" => Type::I1,
            name => self.records.get(name).ok_or_else(|| self.tokens.expected("a type"))?.ty,
        };
        self.tokens.advance();
        Ok(ty)
    }

    /// `NAME: TYPE, ..` between two brackets.
    fn typed_names(&mut self, open: &str, close: &str) -> Result<Vec<(&'a str, Type)>> {
        self.tokens.require(open)?;
        let mut list = Vec::new();
        while !self.tokens.skip(close) {
            if !list.is_empty() {
                self.tokens.require(",")?;
            }
            let name = self.tokens.identifier()?;
            self.tokens.require(":")?;
            list.push((name, self.ty()?));
        }
        Ok(list)
    }

    /// `NAME { FIELD: TYPE, .. }`
    fn record(&mut self) -> Result<()> {
        let start = self.tokens.location();
        let name = self.new_name()?;
        let fields = self.typed_names("{", "}")?;
        let size = 1 + fields.iter().map(|&(_, ty)| self.record_of(ty).map_or(1, |inner| inner.size)).sum::<usize>();
        if fields.is_empty() || size > MAX_SIZE {
            return Err(Diagnostic::error(
                start,
                format_args!("a struct needs a field, and fewer than {MAX_SIZE} in all"),
            ));
        }
        let ty = RecordType { name: name.into(), fields: fields.iter().map(|&(_, ty)| ty).collect() }.into();
        self.records.insert(name, Record { ty, fields, size });
        Ok(())
    }

    /// `fn NAME(PARAMETER: TYPE, ..) -> TYPE { STATEMENT.. return EXPRESSION; }`, in which the result is optional.
    fn function(&mut self, b: &mut Builder<'_>) -> Result<()> {
        self.tokens.require("fn")?;
        let name = self.new_name()?;
        let (names, inputs): (Vec<_>, Vec<_>) = self.typed_names("(", ")")?.into_iter().unzip();
        let result = if self.tokens.skip("->") { Some(self.ty()?) } else { None };
        let signature = FunctionType::new(&inputs, result.as_slice());
        self.functions.insert(name, signature);
        let function = declare(b, &symbol(name), signature);
        let (entry, mut b) = b.fill(function.body(b), inputs);
        self.tokens.require("{")?;
        self.nested(|this| {
            for (name, argument) in names.into_iter().zip(entry.arguments(&b).to_vec()) {
                this.add_variable(&mut b, name, argument);
            }
            this.statements(&mut b)?;
            let mut returned = Vec::new();
            if let Some(ty) = result {
                this.tokens.require("return")?;
                returned.push(this.expression_of(&mut b, ty)?);
                this.tokens.require(";")?;
            }
            b.create(ReturnOp::build(returned));
            this.tokens.require("}")
        })
    }

    fn add_variable(&mut self, b: &mut Builder<'_>, name: &'a str, value: Value) {
        let held = value.ty(b);
        let place = b.create_value(VarOp::build().returning(RefType { held }));
        b.create(SetOp::build(place, value));
        self.shadowed.push((name, self.variables.insert(name, place)));
    }

    fn statements(&mut self, b: &mut Builder<'_>) -> Result<()> {
        while !matches!(self.tokens.text, "}" | "return") {
            b.locate(self.tokens.location());
            if self.tokens.skip("while") {
                self.while_loop(b)?;
            } else if self.tokens.skip("if") {
                self.conditional(b)?;
            } else {
                self.simple_statement(b)?;
                self.tokens.require(";")?;
            }
        }
        Ok(())
    }

    /// `var NAME = EXPRESSION`, `print EXPRESSION`, a call, or `PLACE = EXPRESSION`.
    fn simple_statement(&mut self, b: &mut Builder<'_>) -> Result<()> {
        if self.tokens.skip("var") {
            let name = self.new_name()?;
            self.tokens.require("=")?;
            let value = self.expression(b)?;
            self.add_variable(b, name, value);
        } else if self.tokens.skip("print") {
            let value = self.expression_of(b, Type::I64)?;
            b.create(CallOp::build("printI64", [value]).returning([]));
            b.create(CallOp::build("printNewline", []).returning([]));
        } else if let Some(&signature) = self.functions.get(self.tokens.text) {
            self.call(b, signature)?;
        } else {
            let (place, ty) = self.place(b)?;
            self.tokens.require("=")?;
            let value = self.expression_of(b, ty)?;
            b.create(SetOp::build(place, value));
        }
        Ok(())
    }

    /// `{ STATEMENT.. }`, as the block of `region`.
    fn block(&mut self, b: &mut Builder<'_>, region: Region) -> Result<()> {
        let (_, mut b) = b.fill(region, []);
        self.tokens.require("{")?;
        self.nested(|this| this.statements(&mut b))?;
        b.create(YieldOp::build([]));
        self.tokens.require("}")
    }

    /// `EXPRESSION BLOCK`
    fn while_loop(&mut self, b: &mut Builder<'_>) -> Result<()> {
        let op = b.create(WhileOp::build([]).returning([]));
        let (_, mut header) = b.fill(op.before(b), []);
        let condition = self.expression_of(&mut header, Type::I1)?;
        header.create(ConditionOp::build(condition, []));
        self.block(b, op.after(b))
    }

    /// `EXPRESSION BLOCK else BLOCK`, in which the second block is optional.
    fn conditional(&mut self, b: &mut Builder<'_>) -> Result<()> {
        let condition = self.expression_of(b, Type::I1)?;
        let op = b.create(IfOp::build(condition).returning([]));
        self.block(b, op.then_region(b))?;
        if self.tokens.skip("else") {
            self.block(b, op.else_region(b))?;
        }
        Ok(())
    }
}
