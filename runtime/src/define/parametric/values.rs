//! The builtin Rust types that can be parameters.

use super::Parameter;
use crate::affine::{AffineMap, IntegerSet};
use crate::attributes::{
    AffineMapAttr, ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
    ElementsAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, IntegerSetAttr, StridedLayoutAttr, StringAttr,
    SymbolRefAttr, TypeAttr, UnitAttr,
};
use crate::constraints::{
    self as c, AttrConstraint, AttrConstraintDef, AttrForm, AttrSyntax, Starts, Stores, TypeAttrOf,
};
use crate::types::{
    BaseMemRefType, ComplexType, FloatType, FunctionType, IndexType, IntegerType, MemRefType, RankedTensorType,
    ShapedType, TensorType, TupleType, UnrankedMemRefType, UnrankedTensorType, VectorType,
};
use crate::{AttrView, Attribute, Dictionary, Location, Str, Type};

/// Makes parameters of the values of attribute constraints.
macro_rules! parameters {
    ($($value:ty: $constraint:ty $(= $syntax:expr)?,)*) => {$(
        impl Parameter for $value {
            const DEF: &'static AttrConstraintDef = &(*<$constraint as AttrConstraint>::DEF)$(.spelled($syntax))?;

            fn encode(self) -> Attribute {
                <$constraint>::store(self)
            }

            fn decode(attr: Attribute) -> Option<Self> {
                <$constraint>::read(attr)
            }

            fn placeholder() -> Self {
                <$constraint as AttrConstraint>::placeholder()
            }
        }
    )*};
}

/// Integers are read as the Rust type, so that one out of its range is refused.
macro_rules! integers {
    ($($value:ty: $constraint:ty,)*) => {
        parameters! {$(
            $value: $constraint = AttrSyntax::Custom {
                starts: Starts::NUMBER,
                parse: &|p| p.integer::<$value>().map(Parameter::encode),
                print: &|p, attr| _ = p.integer(<$value>::decode(attr).unwrap_or(0)),
            },
        )*}
    };
}

integers! {
    i8: c::I8Attr,
    i16: c::I16Attr,
    i32: c::I32Attr,
    i64: c::I64Attr,
    u8: c::UI8Attr,
    u16: c::UI16Attr,
    u32: c::UI32Attr,
    u64: c::UI64Attr,
}

const TYPE: AttrSyntax = AttrSyntax::Type(<c::AnyType as c::TypeConstraint>::DEF);

parameters! {
    bool: c::BoolAttr,
    f32: c::F32Attr,
    f64: c::F64Attr,
    Str: c::StrAttr,
    Attribute: c::AnyAttr,
    AffineMap: c::AffineMapAttr,
    IntegerSet: c::IntegerSetAttr,
    Dictionary: c::DictionaryAttr,
    Location: c::LocationAttr,
    Type: c::TypeAttr = TYPE,
    IntegerType: TypeAttrOf<c::AnyInteger> = TYPE,
    FloatType: TypeAttrOf<c::AnyFloat> = TYPE,
    ComplexType: TypeAttrOf<c::AnyComplex> = TYPE,
    TupleType: TypeAttrOf<c::AnyTuple> = TYPE,
    FunctionType: TypeAttrOf<FunctionType> = TYPE,
    ShapedType: TypeAttrOf<c::AnyShaped> = TYPE,
    VectorType: TypeAttrOf<c::AnyVectorOfAnyRank> = TYPE,
    TensorType: TypeAttrOf<c::AnyTensor> = TYPE,
    RankedTensorType: TypeAttrOf<c::AnyRankedTensor> = TYPE,
    UnrankedTensorType: TypeAttrOf<c::AnyUnrankedTensor> = TYPE,
    MemRefType: TypeAttrOf<c::AnyMemRef> = TYPE,
    UnrankedMemRefType: TypeAttrOf<c::AnyUnrankedMemRef> = TYPE,
    BaseMemRefType: TypeAttrOf<c::AnyRankedOrUnrankedMemRef> = TYPE,
    IndexType: TypeAttrOf<c::Index> = TYPE,
}

impl Parameter for String {
    const DEF: &'static AttrConstraintDef = <Str as Parameter>::DEF;

    fn encode(self) -> Attribute {
        Attribute::string(self)
    }

    fn decode(attr: Attribute) -> Option<Self> {
        attr.as_str().map(|text| text.as_str().to_owned())
    }

    fn placeholder() -> Self {
        Self::new()
    }
}

/// Makes parameters of the views of attributes. Each is its own constraint, unless it names another.
macro_rules! views {
    ($($view:ty,)*) => { views! { $($view: $view,)* } };
    ($($view:ty: $constraint:ty,)*) => {$(
        impl Parameter for $view {
            const DEF: &'static AttrConstraintDef = <$constraint as AttrConstraint>::DEF;

            fn encode(self) -> Attribute {
                self.into()
            }

            fn decode(attr: Attribute) -> Option<Self> {
                attr.cast()
            }

            fn placeholder() -> Self {
                AttrView::placeholder()
            }
        }
    )*};
}

views! {
    AffineMapAttr, ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
    ElementsAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, IntegerSetAttr, StridedLayoutAttr, SymbolRefAttr, TypeAttr,
    UnitAttr,
}

views! {
    StringAttr: c::StrAttr,
}

/// A list with commas. Only the lists inside another have brackets of their own.
impl<T: Parameter> Parameter for Vec<T> {
    const DEF: &'static AttrConstraintDef = &AttrConstraintDef::new(AttrForm::Elements(T::DEF))
        .described_by(&|| format!("array of {}", T::DEF.summary()))
        .spelled(AttrSyntax::List { element: const { &T::DEF.enclosed() }, brackets: false });

    fn encode(self) -> Attribute {
        Attribute::array(&self.into_iter().map(T::encode).collect::<Vec<_>>())
    }

    fn decode(attr: Attribute) -> Option<Self> {
        attr.cast::<ArrayAttr>()?.elements().iter().copied().map(T::decode).collect()
    }

    fn placeholder() -> Self {
        Self::new()
    }
}
