//! Dense arrays.

use std::ffi::c_int;

use opdef::attributes::{AttrKind, DenseArray, DenseBoolArrayAttr};
use opdef::{Attribute, Type};

use super::number::{Number, to_bools, to_bytes};
use crate::prelude::*;

impl MlirAttribute {
    fn dense_array(self) -> Option<DenseArray<'static>> {
        if let AttrKind::DenseArray(array) = self.get().kind() { Some(array) } else { None }
    }

    fn array_element<T: Number>(self, element: Type, position: isize) -> T {
        match self.dense_array().filter(|array| array.element() == element) {
            Some(DenseArray::I32(values)) => T::decode(&at(values, position).to_le_bytes()),
            Some(DenseArray::I64(values)) => T::decode(&at(values, position).to_le_bytes()),
            Some(DenseArray::Other { data, .. }) => T::at(data, position),
            _ => misuse!("the attribute is no dense array of '{element}'"),
        }
    }
}

macro_rules! arrays {
    ($($number:ty, $element:ident: $is:ident, $get:ident, $get_element:ident;)*) => {
        export! {$(
            fn $is(attr: MlirAttribute) -> bool {
                attr.dense_array().is_some_and(|array| array.element() == Type::$element)
            }
            fn $get(context: MlirContext, length: isize, values: Const<$number>) -> MlirAttribute {
                let array = Attribute::dense_array_from_bytes(Type::$element, &to_bytes(values.slice(length)));
                context.object().wrap_optional(array)
            }
            fn $get_element(attr: MlirAttribute, position: isize) -> $number {
                attr.array_element(Type::$element, position)
            }
        )*}
    };
}

export!(
    /// Dense arrays of all element types are one kind.
    fn mlirDenseArrayAttrGetTypeID() -> MlirTypeID {
        MlirTypeID::named("#builtin.dense_array")
    }

    fn mlirDenseArrayGetNumElements(attr: MlirAttribute) -> isize {
        attr.dense_array().unwrap_or_else(|| attr.wrong_kind()).len().cast_signed()
    }

    fn mlirAttributeIsADenseBoolArray(attr: MlirAttribute) -> bool {
        attr.get().is::<DenseBoolArrayAttr>()
    }

    fn mlirDenseBoolArrayGet(context: MlirContext, length: isize, values: Const<c_int>) -> MlirAttribute {
        context.object().wrap(Attribute::dense_bool_array(&to_bools(values.slice(length))))
    }

    fn mlirDenseBoolArrayGetElement(attr: MlirAttribute, position: isize) -> bool {
        at(attr.view::<DenseBoolArrayAttr>().values(), position)
    }
);

arrays! {
    i8, I8: mlirAttributeIsADenseI8Array, mlirDenseI8ArrayGet, mlirDenseI8ArrayGetElement;
    i16, I16: mlirAttributeIsADenseI16Array, mlirDenseI16ArrayGet, mlirDenseI16ArrayGetElement;
    i32, I32: mlirAttributeIsADenseI32Array, mlirDenseI32ArrayGet, mlirDenseI32ArrayGetElement;
    i64, I64: mlirAttributeIsADenseI64Array, mlirDenseI64ArrayGet, mlirDenseI64ArrayGetElement;
    f32, F32: mlirAttributeIsADenseF32Array, mlirDenseF32ArrayGet, mlirDenseF32ArrayGetElement;
    f64, F64: mlirAttributeIsADenseF64Array, mlirDenseF64ArrayGet, mlirDenseF64ArrayGetElement;
}
