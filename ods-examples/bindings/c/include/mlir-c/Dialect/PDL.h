// The `pdl` dialect and its types.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_PDL_H
#define MLIR_C_DIALECT_PDL_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__pdl__(void);

extern bool mlirTypeIsAPDLAttributeType(MlirType ty);
extern MlirTypeID mlirPDLAttributeTypeGetTypeID(void);
extern MlirStringRef mlirPDLAttributeTypeGetName(void);
extern bool mlirTypeIsAPDLOperationType(MlirType ty);
extern MlirTypeID mlirPDLOperationTypeGetTypeID(void);
extern MlirStringRef mlirPDLOperationTypeGetName(void);
extern bool mlirTypeIsAPDLTypeType(MlirType ty);
extern MlirTypeID mlirPDLTypeTypeGetTypeID(void);
extern MlirStringRef mlirPDLTypeTypeGetName(void);
extern bool mlirTypeIsAPDLValueType(MlirType ty);
extern MlirTypeID mlirPDLValueTypeGetTypeID(void);
extern MlirStringRef mlirPDLValueTypeGetName(void);
extern bool mlirTypeIsAPDLRangeType(MlirType ty);
extern MlirTypeID mlirPDLRangeTypeGetTypeID(void);
extern MlirStringRef mlirPDLRangeTypeGetName(void);

/// Whether it is any type of the dialect.
extern bool mlirTypeIsAPDLType(MlirType ty);
extern MlirType mlirPDLAttributeTypeGet(MlirContext context);
extern MlirType mlirPDLOperationTypeGet(MlirContext context);
extern MlirType mlirPDLTypeTypeGet(MlirContext context);
extern MlirType mlirPDLValueTypeGet(MlirContext context);
extern MlirType mlirPDLRangeTypeGet(MlirType element);
extern MlirType mlirPDLRangeTypeGetElementType(MlirType ty);

#ifdef __cplusplus
}
#endif

#endif
