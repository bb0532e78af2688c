// Affine maps.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_AFFINEMAP_H
#define MLIR_C_AFFINEMAP_H

#include "mlir-c/AffineExpr.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Receives one of several maps.
typedef void (*OpdefAffineMapCallback)(void *user_data, intptr_t position, MlirAffineMap map);

extern MlirContext mlirAffineMapGetContext(MlirAffineMap value);
extern bool mlirAffineMapEqual(MlirAffineMap lhs, MlirAffineMap rhs);
extern void mlirAffineMapPrint(MlirAffineMap value, MlirStringCallback callback, void *user_data);

/// Prints to the standard error.
extern void mlirAffineMapDump(MlirAffineMap value);

extern MlirAffineMap mlirAffineMapGet(
    MlirContext context,
    intptr_t dims,
    intptr_t symbols,
    intptr_t length,
    MlirAffineExpr *results);

/// `() -> ()`
extern MlirAffineMap mlirAffineMapEmptyGet(MlirContext context);
extern MlirAffineMap mlirAffineMapZeroResultGet(MlirContext context, intptr_t dims, intptr_t symbols);
extern MlirAffineMap mlirAffineMapConstantGet(MlirContext context, int64_t value);
extern MlirAffineMap mlirAffineMapMultiDimIdentityGet(MlirContext context, intptr_t dims);

/// The results are the last dimensions.
extern MlirAffineMap mlirAffineMapMinorIdentityGet(MlirContext context, intptr_t dims, intptr_t results);
extern MlirAffineMap mlirAffineMapPermutationGet(MlirContext context, intptr_t length, unsigned *permutation);
extern bool mlirAffineMapIsIdentity(MlirAffineMap map);
extern bool mlirAffineMapIsMinorIdentity(MlirAffineMap map);
extern bool mlirAffineMapIsEmpty(MlirAffineMap map);
extern bool mlirAffineMapIsProjectedPermutation(MlirAffineMap map);
extern bool mlirAffineMapIsPermutation(MlirAffineMap map);
extern bool mlirAffineMapIsSingleConstant(MlirAffineMap map);
extern int64_t mlirAffineMapGetSingleConstantResult(MlirAffineMap map);
extern intptr_t mlirAffineMapGetNumDims(MlirAffineMap map);
extern intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap map);
extern intptr_t mlirAffineMapGetNumInputs(MlirAffineMap map);
extern intptr_t mlirAffineMapGetNumResults(MlirAffineMap map);
extern MlirAffineExpr mlirAffineMapGetResult(MlirAffineMap map, intptr_t position);

/// The map with the results at these positions.
extern MlirAffineMap mlirAffineMapGetSubMap(MlirAffineMap map, intptr_t length, intptr_t *positions);

/// The map with at most `length` of the first results, or null for none.
extern MlirAffineMap mlirAffineMapGetMajorSubMap(MlirAffineMap map, intptr_t length);

/// The map with at most `length` of the last results, or null for none.
extern MlirAffineMap mlirAffineMapGetMinorSubMap(MlirAffineMap map, intptr_t length);
extern MlirAffineMap mlirAffineMapReplace(
    MlirAffineMap map,
    MlirAffineExpr old,
    MlirAffineExpr replacement,
    intptr_t dims,
    intptr_t symbols);

/// Drops the symbols that none of the maps uses, and hands over each new map.
extern void mlirAffineMapCompressUnusedSymbols(
    MlirAffineMap *maps,
    intptr_t length,
    void *user_data,
    OpdefAffineMapCallback callback);

#ifdef __cplusplus
}
#endif

#endif
