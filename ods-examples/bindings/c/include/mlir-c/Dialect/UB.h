// The `ub` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_UB_H
#define MLIR_C_DIALECT_UB_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__ub__(void);

#ifdef __cplusplus
}
#endif

#endif
