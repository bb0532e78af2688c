// The `arith` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_ARITH_H
#define MLIR_C_DIALECT_ARITH_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__arith__(void);

/// Lets the text of a pipeline name the passes of this group.
extern void mlirRegisterArithPasses(void);

/// `arith-expand`
extern MlirPass mlirCreateArithArithExpandOpsPass(void);
extern void mlirRegisterArithArithExpandOpsPass(void);

#ifdef __cplusplus
}
#endif

#endif
