// The `transform` dialect and its types.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_TRANSFORM_H
#define MLIR_C_DIALECT_TRANSFORM_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__transform__(void);

extern bool mlirTypeIsATransformAnyOpType(MlirType ty);
extern MlirTypeID mlirTransformAnyOpTypeGetTypeID(void);
extern MlirStringRef mlirTransformAnyOpTypeGetName(void);
extern bool mlirTypeIsATransformAnyParamType(MlirType ty);
extern MlirTypeID mlirTransformAnyParamTypeGetTypeID(void);
extern MlirStringRef mlirTransformAnyParamTypeGetName(void);
extern bool mlirTypeIsATransformAnyValueType(MlirType ty);
extern MlirTypeID mlirTransformAnyValueTypeGetTypeID(void);
extern MlirStringRef mlirTransformAnyValueTypeGetName(void);
extern bool mlirTypeIsATransformOperationType(MlirType ty);
extern MlirTypeID mlirTransformOperationTypeGetTypeID(void);
extern MlirStringRef mlirTransformOperationTypeGetName(void);
extern bool mlirTypeIsATransformParamType(MlirType ty);
extern MlirTypeID mlirTransformParamTypeGetTypeID(void);
extern MlirStringRef mlirTransformParamTypeGetName(void);

extern MlirType mlirTransformAnyOpTypeGet(MlirContext context);
extern MlirType mlirTransformAnyParamTypeGet(MlirContext context);
extern MlirType mlirTransformAnyValueTypeGet(MlirContext context);
extern MlirType mlirTransformOperationTypeGet(MlirContext context, MlirStringRef name);
extern MlirStringRef mlirTransformOperationTypeGetOperationName(MlirType ty);
extern MlirType mlirTransformParamTypeGet(MlirContext context, MlirType ty);
extern MlirType mlirTransformParamTypeGetType(MlirType ty);

#ifdef __cplusplus
}
#endif

#endif
