// The `cf` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_CONTROLFLOW_H
#define MLIR_C_DIALECT_CONTROLFLOW_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__cf__(void);

#ifdef __cplusplus
}
#endif

#endif
