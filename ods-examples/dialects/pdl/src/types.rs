//! The types of handles to what a pattern matches or makes.

use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

/// `!pdl.attribute`: stands for an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(summary = "PDL handle to an `mlir::Attribute`")]
pub struct AttributeType;

/// `!pdl.operation`: stands for an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(summary = "PDL handle to an `mlir::Operation *`")]
pub struct OperationType;

/// `!pdl.type`: stands for a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(summary = "PDL handle to an `mlir::Type`")]
pub struct TypeType;

/// `!pdl.value`: stands for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(summary = "PDL handle for an `mlir::Value`")]
pub struct ValueType;

/// `!pdl.range<value>`: stands for any number of entities of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(summary = "PDL handle to a range of a given sub-type", parse = Self::parse, print = Self::print)]
pub struct RangeType {
    /// What the range holds.
    pub element: Entity,
}

/// A kind of thing that a handle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
pub enum Entity {
    /// An attribute.
    Attribute,
    /// An op.
    Operation,
    /// A type.
    Type,
    /// A value.
    Value,
}

impl Entity {
    /// What a handle of type `ty` stands for, be it one or a range.
    pub fn of(ty: Type) -> Option<Self> {
        let single =
            || [Self::Attribute, Self::Operation, Self::Type, Self::Value].into_iter().find(|it| it.one() == ty);
        ty.cast::<RangeType>().map(|range| range.element).or_else(single)
    }

    /// The type of a handle to one.
    pub fn one(self) -> Type {
        match self {
            Self::Attribute => AttributeType.into(),
            Self::Operation => OperationType.into(),
            Self::Type => TypeType.into(),
            Self::Value => ValueType.into(),
        }
    }

    /// The type of a handle to a range.
    pub fn range(self) -> Type {
        RangeType { element: self }.into()
    }
}

impl RangeType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let outer = p.location();
        let is_nested = p.eat("range");
        if is_nested {
            p.expect("<")?;
        }
        let location = p.location();
        let keyword = p.keyword()?;
        let element = Entity::from_keyword(keyword);
        let element = element.ok_or_else(|| p.error_at(location, format_args!("invalid 'pdl' type: `{keyword}'")))?;
        if is_nested {
            let message = format!("element of pdl.range cannot be another range, but got'{}'", element.range());
            return Err(p.error_at(outer, message));
        }
        p.expect(">")?;
        Ok(Self { element })
    }

    fn print(&self, p: &mut Printer) {
        p.text("<").text(self.element.keyword()).text(">");
    }
}

/// Any type of this dialect.
#[derive(Debug, TypeConstraint)]
#[constraint(kind, summary = "pdl type")]
pub struct AnyHandle(AnyTypeOf<AttributeType, OperationType, RangeType, TypeType, ValueType>);

/// `!pdl.range<type>`
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "range of PDL handle to an `mlir::Type` values", exact = Entity::Type.range())]
pub struct TypeRange(RangeType);

/// `!pdl.range<value>`
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "range of PDL handle for an `mlir::Value` values", exact = Entity::Value.range())]
pub struct ValueRange(RangeType);

/// `!pdl.range<type>` or `!pdl.range<value>`
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "range of PDL handle to an `mlir::Type` or PDL handle for an `mlir::Value` values")]
pub struct TypeOrValueRange(AnyTypeOf<TypeRange, ValueRange>);

/// `!pdl.type` or `!pdl.range<type>`
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "single element or range of PDL handle to an `mlir::Type`")]
pub struct TypeOrRange(AllOfType<AnyHandle, AnyTypeOf<TypeType, TypeRange>>);

/// `!pdl.value` or `!pdl.range<value>`
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "single element or range of PDL handle for an `mlir::Value`")]
pub struct ValueOrRange(AllOfType<AnyHandle, AnyTypeOf<ValueType, ValueRange>>);
