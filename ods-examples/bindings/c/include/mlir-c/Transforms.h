// The passes that work on any dialect.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_TRANSFORMS_H
#define MLIR_C_TRANSFORMS_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Lets the text of a pipeline name the passes of this group.
extern void mlirRegisterTransformsPasses(void);

/// `canonicalize`
extern MlirPass mlirCreateTransformsCanonicalizer(void);
extern void mlirRegisterTransformsCanonicalizer(void);

/// `control-flow-sink`
extern MlirPass mlirCreateTransformsControlFlowSink(void);
extern void mlirRegisterTransformsControlFlowSink(void);

/// `cse`
extern MlirPass mlirCreateTransformsCSE(void);
extern void mlirRegisterTransformsCSE(void);

/// `inline`
extern MlirPass mlirCreateTransformsInliner(void);
extern void mlirRegisterTransformsInliner(void);

/// `loop-invariant-code-motion`
extern MlirPass mlirCreateTransformsLoopInvariantCodeMotion(void);
extern void mlirRegisterTransformsLoopInvariantCodeMotion(void);

/// `symbol-dce`
extern MlirPass mlirCreateTransformsSymbolDCE(void);
extern void mlirRegisterTransformsSymbolDCE(void);

/// `view-op-graph`
extern MlirPass mlirCreateTransformsViewOpGraph(void);
extern void mlirRegisterTransformsViewOpGraph(void);

#ifdef __cplusplus
}
#endif

#endif
