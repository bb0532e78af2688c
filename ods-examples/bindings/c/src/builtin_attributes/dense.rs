//! Dense constants.

use std::ffi::{c_int, c_void};

use opdef::attributes::{AttrKind, DenseElementsAttr};
use opdef::types::ShapedType;
use opdef::{Attribute, Type};

use super::number::{Number, to_bools, to_bytes};
use crate::prelude::*;

impl MlirType {
    /// The handle of a constant of this type, which must have come about.
    fn constant(self, dense: Option<DenseElementsAttr>) -> MlirAttribute {
        self.wrap(dense.unwrap_or_else(|| misuse!("the elements do not fit '{}' in number or type", self.get())))
    }

    fn numbers<T: Number>(self, values: &[T]) -> MlirAttribute {
        T::expect_stores(self.view::<ShapedType>().element());
        self.constant(DenseElementsAttr::from_raw_data(self.view(), to_bytes(values)))
    }

    fn bools(self, values: &[bool]) -> MlirAttribute {
        self.constant(DenseElementsAttr::from_values(self.view(), values))
    }

    fn half_floats(self, element: Type, bits: &[u16]) -> MlirAttribute {
        require!(
            self.view::<ShapedType>().element() == element,
            "the elements of '{}' are not '{element}'",
            self.get()
        );
        self.constant(DenseElementsAttr::from_raw_data(self.view(), to_bytes(bits)))
    }
}

impl MlirAttribute {
    fn dense(self) -> DenseElementsAttr {
        self.view()
    }

    fn splat(self) -> Self {
        require!(self.dense().is_splat(), "the constant is no splat");
        self
    }

    /// Where the element at a row-major position is stored.
    fn stored_position(self, position: isize) -> isize {
        index(position, self.dense().len() as usize);
        if self.dense().is_splat() { 0 } else { position }
    }

    fn stored_number<T: Number>(self, position: isize) -> T {
        let AttrKind::DenseElements { ty, data } = self.get().kind() else { self.wrong_kind() };
        T::expect_stores(ty.element());
        T::at(&data.read(), position)
    }

    fn stored_string(self, position: isize) -> MlirStringRef {
        let AttrKind::DenseStrings { strings, .. } = self.get().kind() else { self.wrong_kind() };
        at(strings, position).into()
    }

    /// The element type of a dense constant of numbers.
    fn number_type(self) -> Option<Type> {
        let AttrKind::DenseElements { ty, .. } = self.get().kind() else { return None };
        Some(ty.element())
    }
}

macro_rules! numbers {
    ($($number:ty: $get:ident, $value:ident $(, $splat:ident, $splat_value:ident)?;)*) => {
        export! {$(
            fn $get(ty: MlirType, length: isize, values: Const<$number>) -> MlirAttribute {
                ty.numbers(values.slice(length))
            }
            fn $value(attr: MlirAttribute, position: isize) -> $number {
                attr.stored_number(attr.stored_position(position))
            }
            $(
                fn $splat(ty: MlirType, value: $number) -> MlirAttribute { ty.numbers(&[value]) }
                fn $splat_value(attr: MlirAttribute) -> $number { attr.splat().stored_number(0) }
            )?
        )*}
    };
}

export!(
    /// Whether it is a dense constant of numbers or of strings.
    fn mlirAttributeIsADenseElements(attr: MlirAttribute) -> bool {
        attr.get().is::<DenseElementsAttr>()
    }

    fn mlirAttributeIsADenseIntElements(attr: MlirAttribute) -> bool {
        attr.number_type().is_some_and(Type::is_int_or_index)
    }

    fn mlirAttributeIsADenseFPElements(attr: MlirAttribute) -> bool {
        attr.number_type().is_some_and(Type::is_float)
    }

    fn mlirDenseIntOrFPElementsAttrGetTypeID() -> MlirTypeID {
        MlirTypeID::named("#builtin.dense_int_or_fp_elements")
    }

    /// Here and below, the elements are in row-major order, or one stands for all.
    fn mlirDenseElementsAttrGet(ty: MlirType, length: isize, elements: Const<MlirAttribute>) -> MlirAttribute {
        ty.constant(DenseElementsAttr::new(ty.view(), &elements.targets(length)))
    }

    fn mlirDenseElementsAttrSplatGet(ty: MlirType, element: MlirAttribute) -> MlirAttribute {
        ty.constant(DenseElementsAttr::splat(ty.view(), element.get()))
    }

    fn mlirDenseElementsAttrReshapeGet(attr: MlirAttribute, ty: MlirType) -> MlirAttribute {
        ty.constant(attr.dense().reshape(ty.view()))
    }

    fn mlirDenseElementsAttrIsSplat(attr: MlirAttribute) -> bool {
        attr.dense().is_splat()
    }

    fn mlirDenseElementsAttrGetSplatValue(attr: MlirAttribute) -> MlirAttribute {
        attr.wrap_optional(attr.splat().dense().splat_value())
    }

    /// Numbers are padded to whole bytes, but those of one bit are packed. Returns null if the size does not fit.
    fn mlirDenseElementsAttrRawBufferGet(ty: MlirType, size: usize, data: Const<c_void>) -> MlirAttribute {
        let dense = DenseElementsAttr::from_raw_data(ty.view(), data.cast::<u8>().slice(size).to_vec());
        ty.wrap_optional(dense.map(Attribute::from))
    }

    /// The data lasts as long as the context. A splat has one element.
    fn mlirDenseElementsAttrGetRawData(attr: MlirAttribute) -> Const<c_void> {
        let context = attr.context();
        let mut known = lock(&context.raw_data);
        let words = known.entry(attr.get()).or_insert_with(|| {
            let mut bytes = attr.dense().raw_data().unwrap_or_else(|| attr.wrong_kind()).to_vec();
            bytes.resize(bytes.len().next_multiple_of(8), 0);
            bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes).collect()
        });
        Const::to(words).cast()
    }

    fn mlirDenseElementsAttrStringGet(ty: MlirType, length: isize, strings: Mut<MlirStringRef>) -> MlirAttribute {
        let strings: Vec<Attribute> = strings.to_vec(length).into_iter().map(|text| text.intern().into()).collect();
        ty.constant(DenseElementsAttr::new(ty.view(), &strings))
    }

    fn mlirDenseElementsAttrGetStringValue(attr: MlirAttribute, position: isize) -> MlirStringRef {
        attr.stored_string(attr.stored_position(position))
    }

    fn mlirDenseElementsAttrGetStringSplatValue(attr: MlirAttribute) -> MlirStringRef {
        attr.splat().stored_string(0)
    }

    fn mlirDenseElementsAttrBoolGet(ty: MlirType, length: isize, values: Const<c_int>) -> MlirAttribute {
        ty.bools(&to_bools(values.slice(length)))
    }

    fn mlirDenseElementsAttrGetBoolValue(attr: MlirAttribute, position: isize) -> bool {
        attr.stored_number(attr.stored_position(position))
    }

    fn mlirDenseElementsAttrBoolSplatGet(ty: MlirType, value: bool) -> MlirAttribute {
        ty.bools(&[value])
    }

    fn mlirDenseElementsAttrGetBoolSplatValue(attr: MlirAttribute) -> c_int {
        attr.splat().stored_number::<bool>(0).into()
    }

    /// This and the next take the bits of each number.
    fn mlirDenseElementsAttrFloat16Get(ty: MlirType, length: isize, bits: Const<u16>) -> MlirAttribute {
        ty.half_floats(Type::F16, bits.slice(length))
    }

    fn mlirDenseElementsAttrBFloat16Get(ty: MlirType, length: isize, bits: Const<u16>) -> MlirAttribute {
        ty.half_floats(Type::BF16, bits.slice(length))
    }

    fn mlirDenseElementsAttrGetIndexValue(attr: MlirAttribute, position: isize) -> u64 {
        attr.stored_number(attr.stored_position(position))
    }
);

numbers! {
    i8: mlirDenseElementsAttrInt8Get, mlirDenseElementsAttrGetInt8Value,
        mlirDenseElementsAttrInt8SplatGet, mlirDenseElementsAttrGetInt8SplatValue;
    u8: mlirDenseElementsAttrUInt8Get, mlirDenseElementsAttrGetUInt8Value,
        mlirDenseElementsAttrUInt8SplatGet, mlirDenseElementsAttrGetUInt8SplatValue;
    i16: mlirDenseElementsAttrInt16Get, mlirDenseElementsAttrGetInt16Value;
    u16: mlirDenseElementsAttrUInt16Get, mlirDenseElementsAttrGetUInt16Value;
    i32: mlirDenseElementsAttrInt32Get, mlirDenseElementsAttrGetInt32Value,
        mlirDenseElementsAttrInt32SplatGet, mlirDenseElementsAttrGetInt32SplatValue;
    u32: mlirDenseElementsAttrUInt32Get, mlirDenseElementsAttrGetUInt32Value,
        mlirDenseElementsAttrUInt32SplatGet, mlirDenseElementsAttrGetUInt32SplatValue;
    i64: mlirDenseElementsAttrInt64Get, mlirDenseElementsAttrGetInt64Value,
        mlirDenseElementsAttrInt64SplatGet, mlirDenseElementsAttrGetInt64SplatValue;
    u64: mlirDenseElementsAttrUInt64Get, mlirDenseElementsAttrGetUInt64Value,
        mlirDenseElementsAttrUInt64SplatGet, mlirDenseElementsAttrGetUInt64SplatValue;
    f32: mlirDenseElementsAttrFloatGet, mlirDenseElementsAttrGetFloatValue,
        mlirDenseElementsAttrFloatSplatGet, mlirDenseElementsAttrGetFloatSplatValue;
    f64: mlirDenseElementsAttrDoubleGet, mlirDenseElementsAttrGetDoubleValue,
        mlirDenseElementsAttrDoubleSplatGet, mlirDenseElementsAttrGetDoubleSplatValue;
}
