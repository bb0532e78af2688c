//! Constraints on integer and float attributes.

use super::attrs::{all_of, class, typed};
use super::declare::{attr_constraints, base_constraints, constraint_type};
use super::{
    AnyI, AttrClass, AttrConstraint, AttrConstraintDef, AttrSyntax, F32, F64, I, Index, SI, Stores, TypeConstraint, UI,
};
use crate::attributes::{BoolAttr, FloatAttr, IntegerAttr};
use crate::num::{ApFloat, ApInt};
use crate::{AttrView, Attribute, Type};

/// The descriptor of the attributes of some kinds whose type meets a constraint.
macro_rules! number {
    ($class:ident, $ty:ty) => {
        all_of(&[&class(AttrClass::$class), &typed::<$ty>()])
            .described_by(&|| format!("{} attribute", <$ty>::DEF.summary()))
            .spelled(AttrSyntax::OfType(<$ty>::DEF))
    };
}

constraint_type! {
    /// An integer of any type.
    APIntAttr<>[]
}

base_constraints! {
    BoolAttr = class(AttrClass::BOOL).described("bool attribute").spelled(AttrSyntax::OfType(I::<1>::DEF)),
        read bool = Attribute::cast, or false,
        store bool = Attribute::bool;
    IntegerAttr = class(AttrClass::INTEGER).described("integer attribute"),
        read IntegerAttr = Attribute::cast, or AttrView::placeholder(),
        store IntegerAttr = Attribute::from;
    APIntAttr = class(AttrClass::INTEGER).described("arbitrary integer attribute"),
        read &'static ApInt = |attr| attr.cast().map(IntegerAttr::value),
        or <IntegerAttr as AttrView>::placeholder().value(),
        store IntegerAttr = Attribute::from;
    FloatAttr = class(AttrClass::FLOAT).described("float attribute"),
        read FloatAttr = Attribute::cast, or AttrView::placeholder(),
        store FloatAttr = Attribute::from;
}

attr_constraints! {
    /// An integer whose type meets `T`: `IntegerAttrOf<AnyI32>` is ODS's `AnyI32Attr`.
    IntegerAttrOf<T: TypeConstraint> -> IntegerAttr = number!(INTEGER, T);
    /// A float whose type meets `T`.
    FloatAttrOf<T: TypeConstraint> -> FloatAttr = number!(FLOAT, T);
    /// An integer of type `i1`.
    I1Attr -> BoolAttr = number!(INTEGER, I<1>);
}

macro_rules! integers {
    ($($name:ident $ty:ty, $text:literal, $value:ty;)*) => {$(
        constraint_type! {
            #[doc = concat!("An integer of type `", $text, "`, read as `", stringify!($value), "`.")]
            $name<>[]
        }

        base_constraints! {
            $name = number!(INTEGER, $ty), read $value = |attr| attr.as_i64().map(|value| value as $value), or 0,
                store $value = |value| Attribute::integer(<$ty>::DEF.exact().unwrap_or(Type::I64), value as i64),
                store IntegerAttr = Attribute::from;
        }
    )*};
}

integers! {
    IndexAttr Index, "index", i64;
    I8Attr I<8>, "i8", i8;
    I16Attr I<16>, "i16", i16;
    I32Attr I<32>, "i32", i32;
    I64Attr I<64>, "i64", i64;
    SI8Attr SI<8>, "si8", i8;
    SI16Attr SI<16>, "si16", i16;
    SI32Attr SI<32>, "si32", i32;
    SI64Attr SI<64>, "si64", i64;
    UI8Attr UI<8>, "ui8", u8;
    UI16Attr UI<16>, "ui16", u16;
    UI32Attr UI<32>, "ui32", u32;
    UI64Attr UI<64>, "ui64", u64;
}

/// An integer of `N` bits and any signedness.
pub type AnyIAttr<const N: u32> = IntegerAttrOf<AnyI<N>>;

constraint_type! {
    /// A float of type `f32`.
    F32Attr<>[]
}

constraint_type! {
    /// A float of type `f64`.
    F64Attr<>[]
}

fn float(attr: Attribute) -> Option<f64> {
    attr.cast().map(FloatAttr::value).map(ApFloat::to_f64)
}

base_constraints! {
    F32Attr = number!(FLOAT, F32), read f32 = |attr| float(attr).map(|value| value as f32), or 0.0,
        store f32 = |value| Attribute::float(Type::F32, f64::from(value)), store FloatAttr = Attribute::from;
    F64Attr = number!(FLOAT, F64), read f64 = float, or 0.0,
        store f64 = |value| Attribute::float(Type::F64, value), store FloatAttr = Attribute::from;
}
