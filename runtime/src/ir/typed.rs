//! What the methods of a typed handle call.
//!
//! Each generated body is one call of a free function where it can be, since that is the cheapest to compile.

#![expect(missing_docs, reason = "public only for generated code")]

use std::fmt;

use crate::constraints::{AttrConstraint, IntoAttr, TypeConstraintDef};
use crate::{Attribute, Block, Ir, Op, Region, TypeView, Value};

/// Implements the standard traits for a handle, in less compile time than their derives take.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_handle {
    ($handle:ident) => {
        impl ::core::marker::Copy for $handle {}

        #[automatically_derived]
        impl ::core::clone::Clone for $handle {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::cmp::Eq for $handle {}

        impl ::core::cmp::PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                $crate::__private::same(self.0, other.0)
            }
        }

        impl ::core::hash::Hash for $handle {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                $crate::__private::hash(self.0, state)
            }
        }

        impl ::core::fmt::Debug for $handle {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug(self.0, ::core::stringify!($handle), f)
            }
        }

        impl ::core::ops::Deref for $handle {
            type Target = $crate::Op;

            #[inline]
            fn deref(&self) -> &$crate::Op {
                &self.0
            }
        }
    };
}
pub use __impl_handle as impl_handle;

#[inline]
pub fn same(a: Op, b: Op) -> bool {
    a == b
}

#[inline]
pub fn hash(op: Op, state: &mut impl std::hash::Hasher) {
    std::hash::Hash::hash(&op, state);
}

pub fn debug(op: Op, handle: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.debug_tuple(handle).field(&op).finish()
}

/// What an accessor returns for a part that an invalid op lacks.
pub trait Missing: Copy {
    const PLACEHOLDER: Self;
}

impl Missing for Value {
    const PLACEHOLDER: Self = Value::PLACEHOLDER;
}

impl Missing for Block {
    const PLACEHOLDER: Self = Block::PLACEHOLDER;
}

impl Missing for Region {
    const PLACEHOLDER: Self = Region::PLACEHOLDER;
}

#[inline]
pub fn item<T: Missing>(items: &[T], index: usize) -> T {
    items.get(index).copied().unwrap_or(T::PLACEHOLDER)
}

#[inline]
pub fn operand(ir: &Ir, op: Op, position: usize) -> Value {
    item(op.operands(ir), position)
}

#[inline]
pub fn result(ir: &Ir, op: Op, position: usize) -> Value {
    item(op.results(ir), position)
}

#[inline]
pub fn region(ir: &Ir, op: Op, position: usize) -> Region {
    item(op.regions(ir), position)
}

#[inline]
pub fn successor(ir: &Ir, op: Op, position: usize) -> Block {
    item(op.successors(ir), position)
}

#[inline]
pub fn set_operand(ir: &mut Ir, op: Op, field: usize, value: Value) {
    ir.set_field_operands(op, field, &[value]);
}

#[inline]
pub fn operand_type<V: TypeView>(ir: &Ir, op: Op, position: usize, constraint: &TypeConstraintDef) -> V {
    view(ir, operand(ir, op, position), constraint)
}

#[inline]
pub fn result_type<V: TypeView>(ir: &Ir, op: Op, position: usize, constraint: &TypeConstraintDef) -> V {
    view(ir, result(ir, op, position), constraint)
}

#[inline]
pub fn view<V: TypeView>(ir: &Ir, value: Value, constraint: &TypeConstraintDef) -> V {
    constraint.look_through(value.ty(ir)).cast().unwrap_or_else(V::placeholder)
}

/// The attribute of a field, or else its default.
#[inline]
pub fn attr_or_default(ir: &Ir, op: Op, field: usize) -> Option<Attribute> {
    op.field_attr(ir, field).or_else(|| op.name(ir).fields()[field].default_value())
}

#[inline]
pub fn raw(ir: &Ir, op: Op, field: usize) -> Attribute {
    attr_or_default(ir, op, field).unwrap_or(Attribute::unit())
}

pub fn read<C: AttrConstraint>(ir: &Ir, op: Op, field: usize) -> C::Value {
    attr_or_default(ir, op, field).and_then(C::read).unwrap_or_else(C::placeholder)
}

pub fn write(ir: &mut Ir, op: Op, field: usize, value: Option<Attribute>) {
    ir.set_property(op, op.field_range(ir, field).start, value);
}

pub fn write_typed<C: AttrConstraint>(ir: &mut Ir, op: Op, field: usize, value: impl IntoAttr<C>) {
    write(ir, op, field, Some(value.into_attr()));
}

pub fn flag(is_set: bool) -> Option<Attribute> {
    is_set.then_some(Attribute::unit())
}
