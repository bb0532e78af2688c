// Affine expressions.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_AFFINEEXPR_H
#define MLIR_C_AFFINEEXPR_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirAffineExpr {
  const void *ptr;
} MlirAffineExpr;
static inline bool mlirAffineExprIsNull(MlirAffineExpr handle) { return !handle.ptr; }

typedef struct MlirAffineMap {
  const void *ptr;
} MlirAffineMap;
static inline bool mlirAffineMapIsNull(MlirAffineMap handle) { return !handle.ptr; }

extern MlirContext mlirAffineExprGetContext(MlirAffineExpr value);
extern bool mlirAffineExprEqual(MlirAffineExpr lhs, MlirAffineExpr rhs);
extern void mlirAffineExprPrint(MlirAffineExpr value, MlirStringCallback callback, void *user_data);

/// Prints to the standard error.
extern void mlirAffineExprDump(MlirAffineExpr value);

extern bool mlirAffineExprIsSymbolicOrConstant(MlirAffineExpr expr);

/// Whether it multiplies and divides only by constants.
extern bool mlirAffineExprIsPureAffine(MlirAffineExpr expr);
extern int64_t mlirAffineExprGetLargestKnownDivisor(MlirAffineExpr expr);
extern bool mlirAffineExprIsMultipleOf(MlirAffineExpr expr, int64_t factor);
extern bool mlirAffineExprIsFunctionOfDim(MlirAffineExpr expr, intptr_t position);

/// Puts the results of the map in place of the dimensions.
extern MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr expr, MlirAffineMap map);

/// Adds `shift` to the positions from `start` up to, but not including, `end`.
extern MlirAffineExpr mlirAffineExprShiftDims(MlirAffineExpr expr, uint32_t end, uint32_t shift, uint32_t start);
extern MlirAffineExpr mlirAffineExprShiftSymbols(MlirAffineExpr expr, uint32_t end, uint32_t shift, uint32_t start);
extern MlirAffineExpr mlirSimplifyAffineExpr(MlirAffineExpr expr, uint32_t dims, uint32_t symbols);
extern bool mlirAffineExprIsADim(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineDimExprGet(MlirContext context, intptr_t position);
extern intptr_t mlirAffineDimExprGetPosition(MlirAffineExpr expr);
extern bool mlirAffineExprIsASymbol(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineSymbolExprGet(MlirContext context, intptr_t position);
extern intptr_t mlirAffineSymbolExprGetPosition(MlirAffineExpr expr);
extern bool mlirAffineExprIsAConstant(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineConstantExprGet(MlirContext context, int64_t value);
extern int64_t mlirAffineConstantExprGetValue(MlirAffineExpr expr);

/// The functions that make a binary expression simplify it, so the result may be of another kind.
extern bool mlirAffineExprIsABinary(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr expr);

extern bool mlirAffineExprIsAAdd(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineAddExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);
extern bool mlirAffineExprIsAMul(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineMulExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);
extern bool mlirAffineExprIsAMod(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineModExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);
extern bool mlirAffineExprIsAFloorDiv(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineFloorDivExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);
extern bool mlirAffineExprIsACeilDiv(MlirAffineExpr expr);
extern MlirAffineExpr mlirAffineCeilDivExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

#ifdef __cplusplus
}
#endif

#endif
