// The `pdl_interp` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_PDLINTERP_H
#define MLIR_C_DIALECT_PDLINTERP_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__pdl_interp__(void);

#ifdef __cplusplus
}
#endif

#endif
