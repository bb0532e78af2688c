//! Reading expressions. Integers have 64 bits, and wrap.

use opdef::prelude::*;
use opdef_arith::{AddIOp, AndIOp, CmpIOp, CmpIPredicate, ConstantOp, MulIOp, SubIOp};
use opdef_func::CallOp;

use crate::dialect::{FieldOp, GetOp, PackOp, PickOp, RecordType, RefType};
use crate::parser::{Parser, symbol};

/// The binary operators, from those that bind least.
const LEVELS: [&[&str]; 4] = [&["==", "!=", "<", "<=", ">", ">="], &["&"], &["+", "-"], &["*"]];

fn binary(b: &mut Builder<'_>, operator: &str, lhs: Value, rhs: Value) -> Value {
    let predicate = match operator {
        "&" => return b.create_value(AndIOp::build(lhs, rhs)),
        "+" => return b.create_value(AddIOp::build(lhs, rhs)),
        "-" => return b.create_value(SubIOp::build(lhs, rhs)),
        "*" => return b.create_value(MulIOp::build(lhs, rhs)),
        "==" => CmpIPredicate::Eq,
        "!=" => CmpIPredicate::Ne,
        "<" => CmpIPredicate::Slt,
        "<=" => CmpIPredicate::Sle,
        ">" => CmpIPredicate::Sgt,
        _ => CmpIPredicate::Sge,
    };
    b.create_value(CmpIOp::build(predicate, lhs, rhs))
}

fn check_type(ir: &Ir, value: Value, wanted: Type, location: Location) -> Result<Value> {
    let name = |ty: Type| match ty.cast::<RecordType>() {
        Some(record) => record.name.as_str(),
        None if ty == Type::I1 => "bool",
        None => "int",
    };
    if value.ty(ir) != wanted {
        return Err(Diagnostic::error(
            location,
            format_args!("expected `{}`, but found `{}`", name(wanted), name(value.ty(ir))),
        ));
    }
    Ok(value)
}

impl Parser<'_> {
    pub(crate) fn expression(&mut self, b: &mut Builder<'_>) -> Result<Value> {
        self.nested(|this| this.operators(b, 0))
    }

    pub(crate) fn expression_of(&mut self, b: &mut Builder<'_>, ty: Type) -> Result<Value> {
        let start = self.tokens.location();
        let value = self.expression(b)?;
        check_type(b, value, ty, start)
    }

    fn operators(&mut self, b: &mut Builder<'_>, level: usize) -> Result<Value> {
        let Some(operators) = LEVELS.get(level) else { return self.operand(b) };
        let mut value = self.operators(b, level + 1)?;
        while operators.contains(&self.tokens.text) {
            let location = self.tokens.location();
            let operator = self.tokens.advance();
            let rhs = self.operators(b, level + 1)?;
            let [lhs, rhs] = [value, rhs].map(|operand| check_type(b, operand, Type::I64, location));
            value = binary(b.locate(location), operator, lhs?, rhs?);
        }
        Ok(value)
    }

    /// A number, an expression in parentheses, a new struct, a call or a place, and then any `.FIELD`s.
    fn operand(&mut self, b: &mut Builder<'_>) -> Result<Value> {
        let start = self.tokens.location();
        let mut value = if let Ok(number) = self.tokens.text.parse() {
            self.tokens.advance();
            b.create_value(ConstantOp::integer(Type::I64, number))
        } else if self.tokens.skip("(") {
            let inner = self.expression(b)?;
            self.tokens.require(")")?;
            inner
        } else if let Some(record) = self.records.get(self.tokens.text) {
            let ty = record.ty;
            let types: Vec<Type> = record.fields.iter().map(|&(_, ty)| ty).collect();
            self.tokens.advance();
            let fields = self.arguments(b, &types)?;
            b.create_value(PackOp::build(fields).returning(ty))
        } else if let Some(&signature) = self.functions.get(self.tokens.text) {
            self.call(b, signature)?.ok_or_else(|| Diagnostic::error(start, "this function has no result"))?
        } else {
            let (place, _) = self.place(b)?;
            b.create_value(GetOp::build(place))
        };
        while self.tokens.skip(".") {
            let (index, ty) = self.field(value.ty(b))?;
            value = b.create_value(PickOp::build(index, value).returning(ty));
        }
        Ok(value)
    }

    /// `VARIABLE.FIELD..`, with the type that it holds.
    pub(crate) fn place(&mut self, b: &mut Builder<'_>) -> Result<(Value, Type)> {
        let variable =
            self.variables.get(self.tokens.text).and_then(|&place| Some((place, place.ty(b).cast::<RefType>()?)));
        let (mut place, RefType { mut held }) = variable.ok_or_else(|| self.tokens.expected("a variable"))?;
        self.tokens.advance();
        while self.tokens.skip(".") {
            let (index, ty) = self.field(held)?;
            held = ty;
            place = b.create_value(FieldOp::build(index, place).returning(RefType { held }));
        }
        Ok((place, held))
    }

    /// The name of a field of `ty`, as its position and its type.
    fn field(&mut self, ty: Type) -> Result<(i64, Type)> {
        let fields = self.record_of(ty).into_iter().flat_map(|record| &record.fields);
        let found = (0..).zip(fields).find(|(_, (name, _))| *name == self.tokens.text);
        let (index, &(_, ty)) = found.ok_or_else(|| self.tokens.expected("a field"))?;
        self.tokens.advance();
        Ok((index, ty))
    }

    pub(crate) fn call(&mut self, b: &mut Builder<'_>, signature: FunctionType) -> Result<Option<Value>> {
        let callee = symbol(self.tokens.advance());
        let arguments = self.arguments(b, signature.inputs())?;
        let call = b.create(CallOp::build(callee.as_str(), arguments).returning(signature.results()));
        Ok(call.results(b).first().copied())
    }

    /// `(EXPRESSION, ..)`, with one of each of `types`.
    fn arguments(&mut self, b: &mut Builder<'_>, types: &[Type]) -> Result<Vec<Value>> {
        self.tokens.require("(")?;
        let mut values = Vec::new();
        for &ty in types {
            if !values.is_empty() {
                self.tokens.require(",")?;
            }
            values.push(self.expression_of(b, ty)?);
        }
        self.tokens.require(")")?;
        Ok(values)
    }
}
