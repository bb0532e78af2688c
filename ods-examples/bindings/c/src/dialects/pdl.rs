//! The types of the `pdl` dialect.

use opdef_pdl::{AttributeType, Entity, OperationType, RangeType, TypeType, ValueType};

use crate::prelude::*;

dialect_handle!("pdl", mlirGetDialectHandle__pdl__);

dialect_types! {
    AttributeType: mlirTypeIsAPDLAttributeType, mlirPDLAttributeTypeGetTypeID, mlirPDLAttributeTypeGetName;
    OperationType: mlirTypeIsAPDLOperationType, mlirPDLOperationTypeGetTypeID, mlirPDLOperationTypeGetName;
    TypeType: mlirTypeIsAPDLTypeType, mlirPDLTypeTypeGetTypeID, mlirPDLTypeTypeGetName;
    ValueType: mlirTypeIsAPDLValueType, mlirPDLValueTypeGetTypeID, mlirPDLValueTypeGetName;
    RangeType: mlirTypeIsAPDLRangeType, mlirPDLRangeTypeGetTypeID, mlirPDLRangeTypeGetName;
}

export!(
    /// Whether it is any type of the dialect.
    fn mlirTypeIsAPDLType(ty: MlirType) -> bool {
        Entity::of(ty.get()).is_some() || ty.get().is::<RangeType>()
    }

    fn mlirPDLAttributeTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(AttributeType)
    }

    fn mlirPDLOperationTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(OperationType)
    }

    fn mlirPDLTypeTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(TypeType)
    }

    fn mlirPDLValueTypeGet(context: MlirContext) -> MlirType {
        context.object().wrap(ValueType)
    }

    fn mlirPDLRangeTypeGet(element: MlirType) -> MlirType {
        let entity = Entity::of(element.get()).filter(|entity| entity.one() == element.get());
        element.wrap(entity.unwrap_or_else(|| misuse!("there is no range of '{}'", element.get())).range())
    }

    fn mlirPDLRangeTypeGetElementType(ty: MlirType) -> MlirType {
        ty.wrap(ty.view::<RangeType>().element.one())
    }
);
