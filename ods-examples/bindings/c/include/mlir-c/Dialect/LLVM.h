// The `llvm` dialect and its types.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_DIALECT_LLVM_H
#define MLIR_C_DIALECT_LLVM_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

extern MlirDialectHandle mlirGetDialectHandle__llvm__(void);

extern bool mlirTypeIsALLVMPointerType(MlirType ty);
extern MlirTypeID mlirLLVMPointerTypeGetTypeID(void);
extern MlirStringRef mlirLLVMPointerTypeGetName(void);
extern bool mlirTypeIsALLVMStructType(MlirType ty);
extern MlirTypeID mlirLLVMStructTypeGetTypeID(void);
extern MlirStringRef mlirLLVMStructTypeGetName(void);

extern MlirType mlirLLVMPointerTypeGet(MlirContext context, unsigned address_space);
extern unsigned mlirLLVMPointerTypeGetAddressSpace(MlirType ty);
extern MlirType mlirLLVMVoidTypeGet(MlirContext context);
extern MlirStringRef mlirLLVMVoidTypeGetName(void);
extern MlirType mlirLLVMArrayTypeGet(MlirType element, unsigned length);
extern MlirStringRef mlirLLVMArrayTypeGetName(void);
extern MlirType mlirLLVMArrayTypeGetElementType(MlirType ty);
extern MlirType mlirLLVMFunctionTypeGet(MlirType result, intptr_t length, const MlirType *inputs, bool is_variadic);
extern MlirStringRef mlirLLVMFunctionTypeGetName(void);
extern intptr_t mlirLLVMFunctionTypeGetNumInputs(MlirType ty);
extern MlirType mlirLLVMFunctionTypeGetInput(MlirType ty, intptr_t position);
extern MlirType mlirLLVMFunctionTypeGetReturnType(MlirType ty);

/// A struct without a name.
extern MlirType mlirLLVMStructTypeLiteralGet(
    MlirContext context,
    intptr_t length,
    const MlirType *fields,
    bool is_packed);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirLLVMStructTypeLiteralGetChecked(
    MlirLocation location,
    intptr_t length,
    const MlirType *fields,
    bool is_packed);
extern MlirType mlirLLVMStructTypeOpaqueGet(MlirContext context, MlirStringRef name);
extern bool mlirLLVMStructTypeIsLiteral(MlirType ty);
extern bool mlirLLVMStructTypeIsPacked(MlirType ty);
extern bool mlirLLVMStructTypeIsOpaque(MlirType ty);
extern MlirStringRef mlirLLVMStructTypeGetIdentifier(MlirType ty);
extern intptr_t mlirLLVMStructTypeGetNumElementTypes(MlirType ty);
extern MlirType mlirLLVMStructTypeGetElementType(MlirType ty, intptr_t position);

/// Lets the text of a pipeline name the passes of this group.
extern void mlirRegisterLLVMPasses(void);

/// `llvm-request-c-wrappers`
extern MlirPass mlirCreateLLVMLLVMRequestCWrappersPass(void);
extern void mlirRegisterLLVMLLVMRequestCWrappersPass(void);

#ifdef __cplusplus
}
#endif

#endif
