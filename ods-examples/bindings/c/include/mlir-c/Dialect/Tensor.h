// The `tensor` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_TENSOR_H
#define MLIR_C_DIALECT_TENSOR_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__tensor__(void);

#ifdef __cplusplus
}
#endif

#endif
