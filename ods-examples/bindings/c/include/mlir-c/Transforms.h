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

/// `mem2reg`
extern MlirPass mlirCreateTransformsMem2Reg(void);
extern void mlirRegisterTransformsMem2Reg(void);

/// `remove-dead-values`
extern MlirPass mlirCreateTransformsRemoveDeadValues(void);
extern void mlirRegisterTransformsRemoveDeadValues(void);

/// `sccp`
extern MlirPass mlirCreateTransformsSCCP(void);
extern void mlirRegisterTransformsSCCP(void);

/// `sroa`
extern MlirPass mlirCreateTransformsSROA(void);
extern void mlirRegisterTransformsSROA(void);

/// `strip-debuginfo`
extern MlirPass mlirCreateTransformsStripDebugInfo(void);
extern void mlirRegisterTransformsStripDebugInfo(void);

/// `symbol-dce`
extern MlirPass mlirCreateTransformsSymbolDCE(void);
extern void mlirRegisterTransformsSymbolDCE(void);

/// `symbol-privatize`
extern MlirPass mlirCreateTransformsSymbolPrivatize(void);
extern void mlirRegisterTransformsSymbolPrivatize(void);

/// `view-op-graph`
extern MlirPass mlirCreateTransformsViewOpGraph(void);
extern void mlirRegisterTransformsViewOpGraph(void);

#ifdef __cplusplus
}
#endif

#endif
