// Integer sets.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_INTEGERSET_H
#define MLIR_C_INTEGERSET_H

#include "mlir-c/AffineExpr.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirIntegerSet {
  const void *ptr;
} MlirIntegerSet;
static inline bool mlirIntegerSetIsNull(MlirIntegerSet handle) { return !handle.ptr; }

extern MlirContext mlirIntegerSetGetContext(MlirIntegerSet value);
extern bool mlirIntegerSetEqual(MlirIntegerSet lhs, MlirIntegerSet rhs);
extern void mlirIntegerSetPrint(MlirIntegerSet value, MlirStringCallback callback, void *user_data);

/// Prints to the standard error.
extern void mlirIntegerSetDump(MlirIntegerSet value);

/// Each constraint is `== 0` if its flag is set, and else `>= 0`.
extern MlirIntegerSet mlirIntegerSetGet(
    MlirContext context,
    intptr_t dims,
    intptr_t symbols,
    intptr_t length,
    const MlirAffineExpr *constraints,
    const bool *equalities);

/// The set whose one constraint is `1 == 0`.
extern MlirIntegerSet mlirIntegerSetEmptyGet(MlirContext context, intptr_t dims, intptr_t symbols);

/// Takes one replacement for each dimension and each symbol.
extern MlirIntegerSet mlirIntegerSetReplaceGet(
    MlirIntegerSet set,
    const MlirAffineExpr *dim_replacements,
    const MlirAffineExpr *symbol_replacements,
    intptr_t dims,
    intptr_t symbols);
extern bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set);
extern intptr_t mlirIntegerSetGetNumDims(MlirIntegerSet set);
extern intptr_t mlirIntegerSetGetNumSymbols(MlirIntegerSet set);
extern intptr_t mlirIntegerSetGetNumInputs(MlirIntegerSet set);
extern intptr_t mlirIntegerSetGetNumConstraints(MlirIntegerSet set);
extern intptr_t mlirIntegerSetGetNumEqualities(MlirIntegerSet set);
extern intptr_t mlirIntegerSetGetNumInequalities(MlirIntegerSet set);
extern MlirAffineExpr mlirIntegerSetGetConstraint(MlirIntegerSet set, intptr_t position);
extern bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t position);

#ifdef __cplusplus
}
#endif

#endif
