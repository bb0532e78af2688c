// The `func` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_FUNC_H
#define MLIR_C_DIALECT_FUNC_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__func__(void);

extern void mlirFuncSetArgAttr(MlirOperation op, intptr_t position, MlirStringRef name, MlirAttribute attr);
extern void mlirFuncSetResultAttr(MlirOperation op, intptr_t position, MlirStringRef name, MlirAttribute attr);

#ifdef __cplusplus
}
#endif

#endif
