// The builtin types.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_BUILTINTYPES_H
#define MLIR_C_BUILTINTYPES_H

#include "mlir-c/AffineMap.h"

#ifdef __cplusplus
extern "C" {
#endif

extern bool mlirTypeIsAInteger(MlirType ty);
extern MlirTypeID mlirIntegerTypeGetTypeID(void);
extern MlirStringRef mlirIntegerTypeGetName(void);
extern bool mlirTypeIsAIndex(MlirType ty);
extern MlirTypeID mlirIndexTypeGetTypeID(void);
extern MlirStringRef mlirIndexTypeGetName(void);
extern bool mlirTypeIsANone(MlirType ty);
extern MlirTypeID mlirNoneTypeGetTypeID(void);
extern MlirStringRef mlirNoneTypeGetName(void);
extern bool mlirTypeIsAComplex(MlirType ty);
extern MlirTypeID mlirComplexTypeGetTypeID(void);
extern MlirStringRef mlirComplexTypeGetName(void);

/// A signless integer type.
extern MlirType mlirIntegerTypeGet(MlirContext context, unsigned width);
extern MlirType mlirIntegerTypeSignedGet(MlirContext context, unsigned width);
extern MlirType mlirIntegerTypeUnsignedGet(MlirContext context, unsigned width);
extern unsigned mlirIntegerTypeGetWidth(MlirType ty);
extern bool mlirIntegerTypeIsSignless(MlirType ty);
extern bool mlirIntegerTypeIsSigned(MlirType ty);
extern bool mlirIntegerTypeIsUnsigned(MlirType ty);
extern MlirType mlirIndexTypeGet(MlirContext context);
extern MlirType mlirNoneTypeGet(MlirContext context);
extern MlirType mlirComplexTypeGet(MlirType element);
extern MlirType mlirComplexTypeGetElementType(MlirType ty);

/// Whether it is a float type of any format.
extern bool mlirTypeIsAFloat(MlirType ty);
extern unsigned mlirFloatTypeGetWidth(MlirType ty);

extern MlirType mlirFloat4E2M1FNTypeGet(MlirContext context);
extern MlirType mlirFloat6E2M3FNTypeGet(MlirContext context);
extern MlirType mlirFloat6E3M2FNTypeGet(MlirContext context);
extern MlirType mlirFloat8E5M2TypeGet(MlirContext context);
extern MlirType mlirFloat8E4M3TypeGet(MlirContext context);
extern MlirType mlirFloat8E4M3FNTypeGet(MlirContext context);
extern MlirType mlirFloat8E5M2FNUZTypeGet(MlirContext context);
extern MlirType mlirFloat8E4M3FNUZTypeGet(MlirContext context);
extern MlirType mlirFloat8E4M3B11FNUZTypeGet(MlirContext context);
extern MlirType mlirFloat8E3M4TypeGet(MlirContext context);
extern MlirType mlirFloat8E8M0FNUTypeGet(MlirContext context);
extern MlirType mlirBF16TypeGet(MlirContext context);
extern MlirType mlirF16TypeGet(MlirContext context);
extern MlirType mlirF32TypeGet(MlirContext context);
extern MlirType mlirF64TypeGet(MlirContext context);
extern MlirType mlirTF32TypeGet(MlirContext context);

extern bool mlirTypeIsAFloat4E2M1FN(MlirType ty);
extern MlirTypeID mlirFloat4E2M1FNTypeGetTypeID(void);
extern MlirStringRef mlirFloat4E2M1FNTypeGetName(void);
extern bool mlirTypeIsAFloat6E2M3FN(MlirType ty);
extern MlirTypeID mlirFloat6E2M3FNTypeGetTypeID(void);
extern MlirStringRef mlirFloat6E2M3FNTypeGetName(void);
extern bool mlirTypeIsAFloat6E3M2FN(MlirType ty);
extern MlirTypeID mlirFloat6E3M2FNTypeGetTypeID(void);
extern MlirStringRef mlirFloat6E3M2FNTypeGetName(void);
extern bool mlirTypeIsAFloat8E5M2(MlirType ty);
extern MlirTypeID mlirFloat8E5M2TypeGetTypeID(void);
extern MlirStringRef mlirFloat8E5M2TypeGetName(void);
extern bool mlirTypeIsAFloat8E4M3(MlirType ty);
extern MlirTypeID mlirFloat8E4M3TypeGetTypeID(void);
extern MlirStringRef mlirFloat8E4M3TypeGetName(void);
extern bool mlirTypeIsAFloat8E4M3FN(MlirType ty);
extern MlirTypeID mlirFloat8E4M3FNTypeGetTypeID(void);
extern MlirStringRef mlirFloat8E4M3FNTypeGetName(void);
extern bool mlirTypeIsAFloat8E5M2FNUZ(MlirType ty);
extern MlirTypeID mlirFloat8E5M2FNUZTypeGetTypeID(void);
extern MlirStringRef mlirFloat8E5M2FNUZTypeGetName(void);
extern bool mlirTypeIsAFloat8E4M3FNUZ(MlirType ty);
extern MlirTypeID mlirFloat8E4M3FNUZTypeGetTypeID(void);
extern MlirStringRef mlirFloat8E4M3FNUZTypeGetName(void);
extern bool mlirTypeIsAFloat8E4M3B11FNUZ(MlirType ty);
extern MlirTypeID mlirFloat8E4M3B11FNUZTypeGetTypeID(void);
extern MlirStringRef mlirFloat8E4M3B11FNUZTypeGetName(void);
extern bool mlirTypeIsAFloat8E3M4(MlirType ty);
extern MlirTypeID mlirFloat8E3M4TypeGetTypeID(void);
extern MlirStringRef mlirFloat8E3M4TypeGetName(void);
extern bool mlirTypeIsAFloat8E8M0FNU(MlirType ty);
extern MlirTypeID mlirFloat8E8M0FNUTypeGetTypeID(void);
extern MlirStringRef mlirFloat8E8M0FNUTypeGetName(void);
extern bool mlirTypeIsABF16(MlirType ty);
extern MlirTypeID mlirBFloat16TypeGetTypeID(void);
extern MlirStringRef mlirBF16TypeGetName(void);
extern bool mlirTypeIsAF16(MlirType ty);
extern MlirTypeID mlirFloat16TypeGetTypeID(void);
extern MlirStringRef mlirF16TypeGetName(void);
extern bool mlirTypeIsAF32(MlirType ty);
extern MlirTypeID mlirFloat32TypeGetTypeID(void);
extern MlirStringRef mlirF32TypeGetName(void);
extern bool mlirTypeIsAF64(MlirType ty);
extern MlirTypeID mlirFloat64TypeGetTypeID(void);
extern MlirStringRef mlirF64TypeGetName(void);
extern bool mlirTypeIsATF32(MlirType ty);
extern MlirTypeID mlirFloatTF32TypeGetTypeID(void);
extern MlirStringRef mlirTF32TypeGetName(void);

extern bool mlirTypeIsAVector(MlirType ty);
extern MlirTypeID mlirVectorTypeGetTypeID(void);
extern MlirStringRef mlirVectorTypeGetName(void);
extern bool mlirTypeIsARankedTensor(MlirType ty);
extern MlirTypeID mlirRankedTensorTypeGetTypeID(void);
extern MlirStringRef mlirRankedTensorTypeGetName(void);
extern bool mlirTypeIsAUnrankedTensor(MlirType ty);
extern MlirTypeID mlirUnrankedTensorTypeGetTypeID(void);
extern MlirStringRef mlirUnrankedTensorTypeGetName(void);
extern bool mlirTypeIsAMemRef(MlirType ty);
extern MlirTypeID mlirMemRefTypeGetTypeID(void);
extern MlirStringRef mlirMemRefTypeGetName(void);
extern bool mlirTypeIsAUnrankedMemRef(MlirType ty);
extern MlirTypeID mlirUnrankedMemRefTypeGetTypeID(void);
extern MlirStringRef mlirUnrankedMemRefTypeGetName(void);

extern MlirType mlirVectorTypeGet(intptr_t rank, const int64_t *shape, MlirType element);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirVectorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape, MlirType element);
extern MlirType mlirVectorTypeGetScalable(intptr_t rank, const int64_t *shape, const bool *scalable, MlirType element);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirVectorTypeGetScalableChecked(
    MlirLocation location,
    intptr_t rank,
    const int64_t *shape,
    const bool *scalable,
    MlirType element);

/// `encoding` may be null.
extern MlirType mlirRankedTensorTypeGet(intptr_t rank, const int64_t *shape, MlirType element, MlirAttribute encoding);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirRankedTensorTypeGetChecked(
    MlirLocation location,
    intptr_t rank,
    const int64_t *shape,
    MlirType element,
    MlirAttribute encoding);
extern MlirType mlirUnrankedTensorTypeGet(MlirType element);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirUnrankedTensorTypeGetChecked(MlirLocation location, MlirType element);

/// A layout or a memory space may be null, here and below.
extern MlirType mlirMemRefTypeGet(
    MlirType element,
    intptr_t rank,
    const int64_t *shape,
    MlirAttribute layout,
    MlirAttribute space);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirMemRefTypeGetChecked(
    MlirLocation location,
    MlirType element,
    intptr_t rank,
    const int64_t *shape,
    MlirAttribute layout,
    MlirAttribute space);
extern MlirType mlirMemRefTypeContiguousGet(MlirType element, intptr_t rank, const int64_t *shape, MlirAttribute space);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirMemRefTypeContiguousGetChecked(
    MlirLocation location,
    MlirType element,
    intptr_t rank,
    const int64_t *shape,
    MlirAttribute space);
extern MlirType mlirUnrankedMemRefTypeGet(MlirType element, MlirAttribute space);

/// Returns null after a diagnostic if the type is invalid.
extern MlirType mlirUnrankedMemRefTypeGetChecked(MlirLocation location, MlirType element, MlirAttribute space);

/// Whether it is a vector, a tensor or a memref.
extern bool mlirTypeIsAShaped(MlirType ty);
extern MlirType mlirShapedTypeGetElementType(MlirType ty);
extern bool mlirShapedTypeHasRank(MlirType ty);
extern int64_t mlirShapedTypeGetRank(MlirType ty);
extern bool mlirShapedTypeHasStaticShape(MlirType ty);
extern int64_t mlirShapedTypeGetDimSize(MlirType ty, intptr_t dim);
extern bool mlirShapedTypeIsDynamicDim(MlirType ty, intptr_t dim);
extern bool mlirShapedTypeIsStaticDim(MlirType ty, intptr_t dim);

/// The number that stands for `?`.
extern int64_t mlirShapedTypeGetDynamicSize(void);
extern bool mlirShapedTypeIsDynamicSize(int64_t size);
extern bool mlirShapedTypeIsStaticSize(int64_t size);
extern int64_t mlirShapedTypeGetDynamicStrideOrOffset(void);
extern bool mlirShapedTypeIsDynamicStrideOrOffset(int64_t value);
extern bool mlirShapedTypeIsStaticStrideOrOffset(int64_t value);

/// Whether any dimension is scalable.
extern bool mlirVectorTypeIsScalable(MlirType ty);
extern bool mlirVectorTypeIsDimScalable(MlirType ty, intptr_t dim);

/// Whether it is a ranked or an unranked tensor.
extern bool mlirTypeIsATensor(MlirType ty);
extern MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType ty);

/// The default layout is the identity map.
extern MlirAttribute mlirMemRefTypeGetLayout(MlirType ty);
extern MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType ty);

/// `strides` needs room for one number for each dimension. Fails if the layout is not strided.
extern MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType ty, int64_t *strides, int64_t *offset);

/// The default memory space is null.
extern MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType ty);
extern MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType ty);

extern bool mlirTypeIsATuple(MlirType ty);
extern MlirTypeID mlirTupleTypeGetTypeID(void);
extern MlirStringRef mlirTupleTypeGetName(void);
extern bool mlirTypeIsAFunction(MlirType ty);
extern MlirTypeID mlirFunctionTypeGetTypeID(void);
extern MlirStringRef mlirFunctionTypeGetName(void);
extern bool mlirTypeIsAOpaque(MlirType ty);
extern MlirTypeID mlirOpaqueTypeGetTypeID(void);
extern MlirStringRef mlirOpaqueTypeGetName(void);

extern MlirType mlirTupleTypeGet(MlirContext context, intptr_t length, const MlirType *types);
extern intptr_t mlirTupleTypeGetNumTypes(MlirType ty);
extern MlirType mlirTupleTypeGetType(MlirType ty, intptr_t position);
extern MlirType mlirFunctionTypeGet(
    MlirContext context,
    intptr_t num_inputs,
    const MlirType *inputs,
    intptr_t num_results,
    const MlirType *results);
extern intptr_t mlirFunctionTypeGetNumInputs(MlirType ty);
extern intptr_t mlirFunctionTypeGetNumResults(MlirType ty);
extern MlirType mlirFunctionTypeGetInput(MlirType ty, intptr_t position);
extern MlirType mlirFunctionTypeGetResult(MlirType ty, intptr_t position);

/// A type of a dialect that is not registered, kept as text.
extern MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialect, MlirStringRef data);
extern MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType ty);
extern MlirStringRef mlirOpaqueTypeGetData(MlirType ty);

#ifdef __cplusplus
}
#endif

#endif
