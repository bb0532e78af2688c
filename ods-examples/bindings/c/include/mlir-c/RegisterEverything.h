// All dialects and passes at once.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_REGISTEREVERYTHING_H
#define MLIR_C_REGISTEREVERYTHING_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern void mlirRegisterAllDialects(MlirDialectRegistry registry);

/// Lets the text of a pipeline name any pass.
extern void mlirRegisterAllPasses(void);

/// The library translates nothing to LLVM IR, so this only checks its argument. Bindings call it on every context.
extern void mlirRegisterAllLLVMTranslations(MlirContext context);

#ifdef __cplusplus
}
#endif

#endif
