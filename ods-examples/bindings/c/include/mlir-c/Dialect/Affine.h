// The `affine` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_AFFINE_H
#define MLIR_C_DIALECT_AFFINE_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__affine__(void);

#ifdef __cplusplus
}
#endif

#endif
