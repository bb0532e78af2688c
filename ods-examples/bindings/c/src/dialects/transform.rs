//! The types of the `transform` dialect.

use opdef_transform::{AnyOpType, AnyParamType, AnyValueType, OpType, ParamType};

use crate::prelude::*;

dialect_handle!("transform", mlirGetDialectHandle__transform__);

dialect_types! {
    AnyOpType: mlirTypeIsATransformAnyOpType, mlirTransformAnyOpTypeGetTypeID, mlirTransformAnyOpTypeGetName;
    AnyParamType: mlirTypeIsATransformAnyParamType, mlirTransformAnyParamTypeGetTypeID,
        mlirTransformAnyParamTypeGetName;
    AnyValueType: mlirTypeIsATransformAnyValueType, mlirTransformAnyValueTypeGetTypeID,
        mlirTransformAnyValueTypeGetName;
    OpType: mlirTypeIsATransformOperationType, mlirTransformOperationTypeGetTypeID, mlirTransformOperationTypeGetName;
    ParamType: mlirTypeIsATransformParamType, mlirTransformParamTypeGetTypeID, mlirTransformParamTypeGetName;
}

export!(
    fn mlirTransformAnyOpTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(AnyOpType)
    }

    fn mlirTransformAnyParamTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(AnyParamType)
    }

    fn mlirTransformAnyValueTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(AnyValueType)
    }

    fn mlirTransformOperationTypeGet(context: MlirContext, name: MlirStringRef) -> MlirType {
        context.object().wrap(OpType { operation_name: name.intern() })
    }

    fn mlirTransformOperationTypeGetOperationName(ty: MlirType) -> MlirStringRef {
        ty.view::<OpType>().operation_name.into()
    }

    fn mlirTransformParamTypeGet(context: MlirContext, ty: MlirType) -> MlirType {
        context.object().wrap(ParamType { integer_type: ty.get() })
    }

    fn mlirTransformParamTypeGetType(ty: MlirType) -> MlirType {
        ty.wrap(ty.view::<ParamType>().integer_type)
    }
);
