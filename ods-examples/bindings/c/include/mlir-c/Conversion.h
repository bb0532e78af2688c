// The passes that lower one dialect to another.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_CONVERSION_H
#define MLIR_C_CONVERSION_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Lets the text of a pipeline name the passes of this group.
extern void mlirRegisterConversionPasses(void);

/// `convert-arith-to-llvm`
extern MlirPass mlirCreateConversionArithToLLVMConversionPass(void);
extern void mlirRegisterConversionArithToLLVMConversionPass(void);

/// `convert-cf-to-llvm`
extern MlirPass mlirCreateConversionConvertControlFlowToLLVMPass(void);
extern void mlirRegisterConversionConvertControlFlowToLLVMPass(void);

/// `convert-func-to-llvm`
extern MlirPass mlirCreateConversionConvertFuncToLLVMPass(void);
extern void mlirRegisterConversionConvertFuncToLLVMPass(void);

/// `convert-index-to-llvm`
extern MlirPass mlirCreateConversionConvertIndexToLLVMPass(void);
extern void mlirRegisterConversionConvertIndexToLLVMPass(void);

/// `convert-math-to-libm`
extern MlirPass mlirCreateConversionConvertMathToLibmPass(void);
extern void mlirRegisterConversionConvertMathToLibmPass(void);

/// `convert-math-to-llvm`
extern MlirPass mlirCreateConversionConvertMathToLLVMPass(void);
extern void mlirRegisterConversionConvertMathToLLVMPass(void);

/// `convert-pdl-to-pdl-interp`
extern MlirPass mlirCreateConversionConvertPDLToPDLInterpPass(void);
extern void mlirRegisterConversionConvertPDLToPDLInterpPass(void);

/// `convert-scf-to-cf`
extern MlirPass mlirCreateConversionSCFToControlFlowPass(void);
extern void mlirRegisterConversionSCFToControlFlowPass(void);

/// `convert-to-llvm`
extern MlirPass mlirCreateConversionConvertToLLVMPass(void);
extern void mlirRegisterConversionConvertToLLVMPass(void);

/// `convert-ub-to-llvm`
extern MlirPass mlirCreateConversionUBToLLVMConversionPass(void);
extern void mlirRegisterConversionUBToLLVMConversionPass(void);

/// `finalize-memref-to-llvm`
extern MlirPass mlirCreateConversionFinalizeMemRefToLLVMConversionPass(void);
extern void mlirRegisterConversionFinalizeMemRefToLLVMConversionPass(void);

/// `lower-affine`
extern MlirPass mlirCreateConversionLowerAffinePass(void);
extern void mlirRegisterConversionLowerAffinePass(void);

/// `reconcile-unrealized-casts`
extern MlirPass mlirCreateConversionReconcileUnrealizedCastsPass(void);
extern void mlirRegisterConversionReconcileUnrealizedCastsPass(void);

#ifdef __cplusplus
}
#endif

#endif
