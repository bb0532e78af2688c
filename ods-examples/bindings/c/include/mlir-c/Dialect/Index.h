// The `index` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_INDEX_H
#define MLIR_C_DIALECT_INDEX_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__index__(void);

#ifdef __cplusplus
}
#endif

#endif
