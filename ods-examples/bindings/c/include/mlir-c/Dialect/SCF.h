// The `scf` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_SCF_H
#define MLIR_C_DIALECT_SCF_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__scf__(void);

#ifdef __cplusplus
}
#endif

#endif
