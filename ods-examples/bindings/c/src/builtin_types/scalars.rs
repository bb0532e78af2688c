//! Integers, floats, complex numbers, `index` and `none`.

use std::ffi::c_uint;

use opdef::Type;
use opdef::num::FloatKind;
use opdef::types::{ComplexType, FloatType, IntegerType, Signedness};

use crate::prelude::*;

macro_rules! floats {
    ($($kind:ident $name:literal: $is:ident, $id:ident, $get_name:ident, $get:ident;)*) => {
        type_kinds! { $($name: $is, $id, $get_name;)* }
        export! {$(
            fn $get(context: MlirContext) -> MlirType { context.object().wrap(Type::float(FloatKind::$kind)) }
        )*}
    };
}

fn integer(context: MlirContext, width: c_uint, signedness: Signedness) -> MlirType {
    require!(width <= IntegerType::MAX_WIDTH, "integer bitwidth is limited to {} bits", IntegerType::MAX_WIDTH);
    context.object().wrap(IntegerType::new(width, signedness))
}

type_kinds! {
    "integer": mlirTypeIsAInteger, mlirIntegerTypeGetTypeID, mlirIntegerTypeGetName;
    "index": mlirTypeIsAIndex, mlirIndexTypeGetTypeID, mlirIndexTypeGetName;
    "none": mlirTypeIsANone, mlirNoneTypeGetTypeID, mlirNoneTypeGetName;
    "complex": mlirTypeIsAComplex, mlirComplexTypeGetTypeID, mlirComplexTypeGetName;
}

export!(
    /// A signless integer type.
    fn mlirIntegerTypeGet(context: MlirContext, width: c_uint) -> MlirType {
        integer(context, width, Signedness::Signless)
    }

    fn mlirIntegerTypeSignedGet(context: MlirContext, width: c_uint) -> MlirType {
        integer(context, width, Signedness::Signed)
    }

    fn mlirIntegerTypeUnsignedGet(context: MlirContext, width: c_uint) -> MlirType {
        integer(context, width, Signedness::Unsigned)
    }

    fn mlirIntegerTypeGetWidth(ty: MlirType) -> c_uint {
        ty.view::<IntegerType>().width()
    }

    fn mlirIntegerTypeIsSignless(ty: MlirType) -> bool {
        ty.get().is_signless_integer()
    }

    fn mlirIntegerTypeIsSigned(ty: MlirType) -> bool {
        ty.get().is_signed_integer()
    }

    fn mlirIntegerTypeIsUnsigned(ty: MlirType) -> bool {
        ty.get().is_unsigned_integer()
    }

    fn mlirIndexTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(Type::INDEX)
    }

    fn mlirNoneTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(Type::NONE)
    }

    fn mlirComplexTypeGet(element: MlirType) -> MlirType {
        element.wrap(ComplexType::new(element.get()))
    }

    fn mlirComplexTypeGetElementType(ty: MlirType) -> MlirType {
        ty.wrap(ty.view::<ComplexType>().element())
    }

    /// Whether it is a float type of any format.
    fn mlirTypeIsAFloat(ty: MlirType) -> bool {
        ty.get().is_float()
    }

    fn mlirFloatTypeGetWidth(ty: MlirType) -> c_uint {
        ty.view::<FloatType>().width()
    }
);

floats! {
    F4E2M1FN "f4E2M1FN": mlirTypeIsAFloat4E2M1FN, mlirFloat4E2M1FNTypeGetTypeID, mlirFloat4E2M1FNTypeGetName,
        mlirFloat4E2M1FNTypeGet;
    F6E2M3FN "f6E2M3FN": mlirTypeIsAFloat6E2M3FN, mlirFloat6E2M3FNTypeGetTypeID, mlirFloat6E2M3FNTypeGetName,
        mlirFloat6E2M3FNTypeGet;
    F6E3M2FN "f6E3M2FN": mlirTypeIsAFloat6E3M2FN, mlirFloat6E3M2FNTypeGetTypeID, mlirFloat6E3M2FNTypeGetName,
        mlirFloat6E3M2FNTypeGet;
    F8E5M2 "f8E5M2": mlirTypeIsAFloat8E5M2, mlirFloat8E5M2TypeGetTypeID, mlirFloat8E5M2TypeGetName,
        mlirFloat8E5M2TypeGet;
    F8E4M3 "f8E4M3": mlirTypeIsAFloat8E4M3, mlirFloat8E4M3TypeGetTypeID, mlirFloat8E4M3TypeGetName,
        mlirFloat8E4M3TypeGet;
    F8E4M3FN "f8E4M3FN": mlirTypeIsAFloat8E4M3FN, mlirFloat8E4M3FNTypeGetTypeID, mlirFloat8E4M3FNTypeGetName,
        mlirFloat8E4M3FNTypeGet;
    F8E5M2FNUZ "f8E5M2FNUZ": mlirTypeIsAFloat8E5M2FNUZ, mlirFloat8E5M2FNUZTypeGetTypeID, mlirFloat8E5M2FNUZTypeGetName,
        mlirFloat8E5M2FNUZTypeGet;
    F8E4M3FNUZ "f8E4M3FNUZ": mlirTypeIsAFloat8E4M3FNUZ, mlirFloat8E4M3FNUZTypeGetTypeID, mlirFloat8E4M3FNUZTypeGetName,
        mlirFloat8E4M3FNUZTypeGet;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ": mlirTypeIsAFloat8E4M3B11FNUZ, mlirFloat8E4M3B11FNUZTypeGetTypeID,
        mlirFloat8E4M3B11FNUZTypeGetName, mlirFloat8E4M3B11FNUZTypeGet;
    F8E3M4 "f8E3M4": mlirTypeIsAFloat8E3M4, mlirFloat8E3M4TypeGetTypeID, mlirFloat8E3M4TypeGetName,
        mlirFloat8E3M4TypeGet;
    F8E8M0FNU "f8E8M0FNU": mlirTypeIsAFloat8E8M0FNU, mlirFloat8E8M0FNUTypeGetTypeID, mlirFloat8E8M0FNUTypeGetName,
        mlirFloat8E8M0FNUTypeGet;
    BF16 "bf16": mlirTypeIsABF16, mlirBFloat16TypeGetTypeID, mlirBF16TypeGetName, mlirBF16TypeGet;
    F16 "f16": mlirTypeIsAF16, mlirFloat16TypeGetTypeID, mlirF16TypeGetName, mlirF16TypeGet;
    F32 "f32": mlirTypeIsAF32, mlirFloat32TypeGetTypeID, mlirF32TypeGetName, mlirF32TypeGet;
    F64 "f64": mlirTypeIsAF64, mlirFloat64TypeGetTypeID, mlirF64TypeGetName, mlirF64TypeGet;
    TF32 "tf32": mlirTypeIsATF32, mlirFloatTF32TypeGetTypeID, mlirTF32TypeGetName, mlirTF32TypeGet;
}
