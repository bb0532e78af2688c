// The `memref` dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_MEMREF_H
#define MLIR_C_DIALECT_MEMREF_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__memref__(void);

/// Lets the text of a pipeline name the passes of this group.
extern void mlirRegisterMemRefPasses(void);

/// `expand-strided-metadata`
extern MlirPass mlirCreateMemRefExpandStridedMetadataPass(void);
extern void mlirRegisterMemRefExpandStridedMetadataPass(void);

#ifdef __cplusplus
}
#endif

#endif
