// The `irdl` dialect, and loading what it describes.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_IRDL_H
#define MLIR_C_DIALECT_IRDL_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__irdl__(void);

/// Adds the dialects in the module to its context: all of them, or none after a diagnostic.
extern MlirLogicalResult mlirLoadIRDLDialects(MlirModule module);

/// Takes `single`, `optional` or `variadic`, and returns null for anything else.
extern MlirAttribute mlirIRDLVariadicityAttrGet(MlirContext context, MlirStringRef keyword);
extern MlirStringRef mlirIRDLVariadicityAttrGetName(void);
extern MlirAttribute mlirIRDLVariadicityArrayAttrGet(MlirContext context, intptr_t length, const MlirAttribute *values);
extern MlirStringRef mlirIRDLVariadicityArrayAttrGetName(void);

#ifdef __cplusplus
}
#endif

#endif
