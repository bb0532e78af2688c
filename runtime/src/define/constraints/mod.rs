//! What the types, attributes and regions of an op's fields may be.
//!
//! A constraint is a Rust type, named as in ODS, that points to a descriptor. Constraints compose through
//! generics, and each says what its accessor returns.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef::types::IntegerType;
//!
//! /// An integer type of whole bytes.
//! #[derive(TypeConstraint)]
//! #[constraint(summary = "integer of whole bytes", check = |ty: IntegerType| ty.width() % 8 == 0)]
//! struct Bytes(AnyInteger);
//!
//! let def = TensorRankOf::<Bytes, 1, 2>::DEF;
//! assert_eq!(def.summary(), "1D/2D tensor of integer of whole bytes values");
//! assert!(Bytes::DEF.accepts(Type::I16) && !Bytes::DEF.accepts(Type::I1));
//! ```

pub(crate) mod arrays;
mod attr_def;
mod attr_start;
mod attrs;
pub(crate) mod base;
mod class;
mod confined;
mod declare;
mod enum_def;
mod interfaces;
pub(crate) mod matching;
mod numbers;
mod region;
mod scalars;
mod shaped;
mod type_def;
pub(crate) mod widths;
pub(crate) mod wording;

pub use opdef_macros::{AttrConstraint, TypeConstraint};

pub use self::arrays::*;
pub use self::attr_def::{AttrConstraintDef, AttrForm, AttrSyntax, NativeStorage};
pub use self::attr_start::Starts;
pub use self::attrs::*;
pub use self::class::{AttrClass, TypeClass};
pub use self::confined::*;
pub use self::enum_def::{EnumCase, EnumDef};
pub use self::interfaces::*;
pub use self::numbers::*;
pub use self::region::*;
pub use self::scalars::*;
pub use self::shaped::*;
pub use self::type_def::{Scalar, TypeConstraintDef, TypeForm};
#[doc(no_inline)]
pub use crate::attributes::{
    AffineMapAttr, ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
    ElementsAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, IntegerSetAttr, StridedLayoutAttr, SymbolRefAttr,
    TypeAttr, UnitAttr,
};
#[doc(no_inline)]
pub use crate::types::FunctionType;
use crate::{Attribute, Type, TypeView};

/// A set of types: the `C` of `Operand<C>` and `OpResult<C>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type constraint",
    label = "expected a constraint such as `AnyType`, `I32` or `TensorOf<F32>`",
    note = "derive `TypeConstraint` to add one; a type with `#[derive(Type)]` is its own constraint"
)]
pub trait TypeConstraint {
    /// The most specific view that all the types have.
    type View: TypeView + Into<Type>;

    /// The descriptor.
    const DEF: &'static TypeConstraintDef;
}

/// A set of attributes: the `C` of `Attr<C>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an attribute constraint",
    label = "expected a constraint such as `AnyAttr`, `I32Attr` or `StrAttr`",
    note = "derive `AttrConstraint` to add one; what derives `Attribute` or `Enum` is its own constraint"
)]
pub trait AttrConstraint {
    /// What an accessor returns.
    type Value;

    /// The descriptor.
    const DEF: &'static AttrConstraintDef;

    /// The value in `attr`, if it is stored the right way. It may still break the constraint.
    fn read(attr: Attribute) -> Option<Self::Value>;

    /// A harmless value, which accessors return on invalid IR in place of a panic.
    fn placeholder() -> Self::Value;
}

/// An attribute constraint that can make its attribute from a `T`.
#[diagnostic::on_unimplemented(
    message = "`{T}` is the wrong type of value for `{Self}`",
    label = "give a value of the type that the field's accessor returns, or an `Attribute`"
)]
pub trait Stores<T> {
    /// The attribute that holds `value`.
    fn store(value: T) -> Attribute;
}

/// What builders, setters and defaults take for an `Attr<C>`: whatever `C` [`Stores`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is the wrong type of value for `{C}`",
    label = "give a value of the type that the field's accessor returns, or an `Attribute`"
)]
pub trait IntoAttr<C> {
    /// The attribute that holds this value.
    fn into_attr(self) -> Attribute;
}

#[diagnostic::do_not_recommend]
impl<T, C: Stores<T>> IntoAttr<C> for T {
    #[inline]
    fn into_attr(self) -> Attribute {
        C::store(self)
    }
}
