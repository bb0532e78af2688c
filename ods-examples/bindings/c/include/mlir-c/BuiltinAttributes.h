// The builtin attributes.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_BUILTINATTRIBUTES_H
#define MLIR_C_BUILTINATTRIBUTES_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/IntegerSet.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Releases the data of a resource.
typedef void (*OpdefBlobDeleter)(void *user_data, const void *data, size_t size, size_t alignment);

extern bool mlirAttributeIsAUnit(MlirAttribute attr);
extern MlirTypeID mlirUnitAttrGetTypeID(void);
extern MlirStringRef mlirUnitAttrGetName(void);
extern bool mlirAttributeIsAInteger(MlirAttribute attr);
extern MlirTypeID mlirIntegerAttrGetTypeID(void);
extern MlirStringRef mlirIntegerAttrGetName(void);
extern bool mlirAttributeIsAFloat(MlirAttribute attr);
extern MlirTypeID mlirFloatAttrGetTypeID(void);
extern MlirStringRef mlirFloatAttrGetName(void);
extern bool mlirAttributeIsAString(MlirAttribute attr);
extern MlirTypeID mlirStringAttrGetTypeID(void);
extern MlirStringRef mlirStringAttrGetName(void);
extern bool mlirAttributeIsAType(MlirAttribute attr);
extern MlirTypeID mlirTypeAttrGetTypeID(void);
extern MlirStringRef mlirTypeAttrGetName(void);
extern bool mlirAttributeIsAArray(MlirAttribute attr);
extern MlirTypeID mlirArrayAttrGetTypeID(void);
extern MlirStringRef mlirArrayAttrGetName(void);
extern bool mlirAttributeIsADictionary(MlirAttribute attr);
extern MlirTypeID mlirDictionaryAttrGetTypeID(void);
extern MlirStringRef mlirDictionaryAttrGetName(void);
extern bool mlirAttributeIsASymbolRef(MlirAttribute attr);
extern MlirTypeID mlirSymbolRefAttrGetTypeID(void);
extern MlirStringRef mlirSymbolRefAttrGetName(void);
extern bool mlirAttributeIsAAffineMap(MlirAttribute attr);
extern MlirTypeID mlirAffineMapAttrGetTypeID(void);
extern MlirStringRef mlirAffineMapAttrGetName(void);
extern bool mlirAttributeIsAIntegerSet(MlirAttribute attr);
extern MlirTypeID mlirIntegerSetAttrGetTypeID(void);
extern MlirStringRef mlirIntegerSetAttrGetName(void);
extern bool mlirAttributeIsAStridedLayout(MlirAttribute attr);
extern MlirTypeID mlirStridedLayoutAttrGetTypeID(void);
extern MlirStringRef mlirStridedLayoutAttrGetName(void);
extern bool mlirAttributeIsAOpaque(MlirAttribute attr);
extern MlirTypeID mlirOpaqueAttrGetTypeID(void);
extern MlirStringRef mlirOpaqueAttrGetName(void);

extern MlirAttribute mlirAttributeGetNull(void);
extern bool mlirAttributeIsALocation(MlirAttribute attr);
extern MlirAttribute mlirUnitAttrGet(MlirContext context);

/// An attribute that holds another and equals no other. The spelling is MLIR's.
extern MlirAttribute mlirDisctinctAttrCreate(MlirAttribute referenced);

/// The value wraps to the width of the type.
extern MlirAttribute mlirIntegerAttrGet(MlirType ty, int64_t value);

/// This and the next extend the sign.
extern int64_t mlirIntegerAttrGetValueInt(MlirAttribute attr);
extern int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr);
extern uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attr);

/// Whether it is an integer of type `i1`.
extern bool mlirAttributeIsABool(MlirAttribute attr);
extern MlirAttribute mlirBoolAttrGet(MlirContext context, int value);
extern bool mlirBoolAttrGetValue(MlirAttribute attr);

/// The value is rounded to the type.
extern MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType ty, double value);

/// Returns null after a diagnostic if the type is no float type.
extern MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation location, MlirType ty, double value);
extern double mlirFloatAttrGetValueDouble(MlirAttribute attr);
extern MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef text);
extern MlirAttribute mlirStringAttrTypedGet(MlirType ty, MlirStringRef text);
extern MlirStringRef mlirStringAttrGetValue(MlirAttribute attr);
extern MlirAttribute mlirTypeAttrGet(MlirType ty);
extern MlirType mlirTypeAttrGetValue(MlirAttribute attr);
extern MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t length, const MlirAttribute *elements);
extern intptr_t mlirArrayAttrGetNumElements(MlirAttribute attr);
extern MlirAttribute mlirArrayAttrGetElement(MlirAttribute attr, intptr_t position);

/// The entries may come in any order, and are sorted by name.
extern MlirAttribute mlirDictionaryAttrGet(MlirContext context, intptr_t length, const MlirNamedAttribute *entries);
extern intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attr);
extern MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name);

/// Each of `nested` is a flat reference.
extern MlirAttribute mlirSymbolRefAttrGet(
    MlirContext context,
    MlirStringRef root,
    intptr_t length,
    const MlirAttribute *nested);
extern MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attr);
extern MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attr);
extern intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attr);
extern MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attr, intptr_t position);

/// Whether it is a reference with no nested part.
extern bool mlirAttributeIsAFlatSymbolRef(MlirAttribute attr);
extern MlirStringRef mlirFlatSymbolRefAttrGetName(void);
extern MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef name);
extern MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attr);
extern MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map);
extern MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr);
extern MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set);
extern MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attr);
extern MlirAttribute mlirStridedLayoutAttrGet(
    MlirContext context,
    int64_t offset,
    intptr_t length,
    const int64_t *strides);
extern int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attr);
extern intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attr);
extern int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attr, intptr_t position);

/// An attribute of a dialect that is not registered, kept as text.
extern MlirAttribute mlirOpaqueAttrGet(
    MlirContext context,
    MlirStringRef dialect,
    intptr_t length,
    const char *data,
    MlirType ty);
extern MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr);
extern MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr);

/// Dense arrays of all element types are one kind.
extern MlirTypeID mlirDenseArrayAttrGetTypeID(void);
extern intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr);
extern bool mlirAttributeIsADenseBoolArray(MlirAttribute attr);
extern MlirAttribute mlirDenseBoolArrayGet(MlirContext context, intptr_t length, const int *values);
extern bool mlirDenseBoolArrayGetElement(MlirAttribute attr, intptr_t position);

extern bool mlirAttributeIsADenseI8Array(MlirAttribute attr);
extern MlirAttribute mlirDenseI8ArrayGet(MlirContext context, intptr_t length, const int8_t *values);
extern int8_t mlirDenseI8ArrayGetElement(MlirAttribute attr, intptr_t position);
extern bool mlirAttributeIsADenseI16Array(MlirAttribute attr);
extern MlirAttribute mlirDenseI16ArrayGet(MlirContext context, intptr_t length, const int16_t *values);
extern int16_t mlirDenseI16ArrayGetElement(MlirAttribute attr, intptr_t position);
extern bool mlirAttributeIsADenseI32Array(MlirAttribute attr);
extern MlirAttribute mlirDenseI32ArrayGet(MlirContext context, intptr_t length, const int32_t *values);
extern int32_t mlirDenseI32ArrayGetElement(MlirAttribute attr, intptr_t position);
extern bool mlirAttributeIsADenseI64Array(MlirAttribute attr);
extern MlirAttribute mlirDenseI64ArrayGet(MlirContext context, intptr_t length, const int64_t *values);
extern int64_t mlirDenseI64ArrayGetElement(MlirAttribute attr, intptr_t position);
extern bool mlirAttributeIsADenseF32Array(MlirAttribute attr);
extern MlirAttribute mlirDenseF32ArrayGet(MlirContext context, intptr_t length, const float *values);
extern float mlirDenseF32ArrayGetElement(MlirAttribute attr, intptr_t position);
extern bool mlirAttributeIsADenseF64Array(MlirAttribute attr);
extern MlirAttribute mlirDenseF64ArrayGet(MlirContext context, intptr_t length, const double *values);
extern double mlirDenseF64ArrayGetElement(MlirAttribute attr, intptr_t position);

extern bool mlirAttributeIsASparseElements(MlirAttribute attr);
extern MlirTypeID mlirSparseElementsAttrGetTypeID(void);

/// Whether it is a dense or sparse constant, or one in a resource.
extern bool mlirAttributeIsAElements(MlirAttribute attr);
extern int64_t mlirElementsAttrGetNumElements(MlirAttribute attr);
extern bool mlirElementsAttrIsValidIndex(MlirAttribute attr, intptr_t rank, uint64_t *indices);

/// Not for a resource, or a sparse constant of strings or of over 16 MiB.
extern MlirAttribute mlirElementsAttrGetValue(MlirAttribute attr, intptr_t rank, uint64_t *indices);

/// Returns null after a diagnostic if the parts do not fit.
extern MlirAttribute mlirSparseElementsAttribute(MlirType ty, MlirAttribute indices, MlirAttribute values);
extern MlirAttribute mlirSparseElementsAttrGetIndices(MlirAttribute attr);
extern MlirAttribute mlirSparseElementsAttrGetValues(MlirAttribute attr);

/// Whether it is a dense constant of numbers or of strings.
extern bool mlirAttributeIsADenseElements(MlirAttribute attr);
extern bool mlirAttributeIsADenseIntElements(MlirAttribute attr);
extern bool mlirAttributeIsADenseFPElements(MlirAttribute attr);
extern MlirTypeID mlirDenseIntOrFPElementsAttrGetTypeID(void);

/// Here and below, the elements are in row-major order, or one stands for all.
extern MlirAttribute mlirDenseElementsAttrGet(MlirType ty, intptr_t length, const MlirAttribute *elements);
extern MlirAttribute mlirDenseElementsAttrSplatGet(MlirType ty, MlirAttribute element);
extern MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attr, MlirType ty);
extern bool mlirDenseElementsAttrIsSplat(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr);

/// Numbers are padded to whole bytes, but those of one bit are packed. Returns null if the size does not fit.
extern MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType ty, size_t size, const void *data);

/// The data lasts as long as the context. A splat has one element.
extern const void *mlirDenseElementsAttrGetRawData(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrStringGet(MlirType ty, intptr_t length, MlirStringRef *strings);
extern MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attr, intptr_t position);
extern MlirStringRef mlirDenseElementsAttrGetStringSplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrBoolGet(MlirType ty, intptr_t length, const int *values);
extern bool mlirDenseElementsAttrGetBoolValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrBoolSplatGet(MlirType ty, bool value);
extern int mlirDenseElementsAttrGetBoolSplatValue(MlirAttribute attr);

/// This and the next take the bits of each number.
extern MlirAttribute mlirDenseElementsAttrFloat16Get(MlirType ty, intptr_t length, const uint16_t *bits);
extern MlirAttribute mlirDenseElementsAttrBFloat16Get(MlirType ty, intptr_t length, const uint16_t *bits);
extern uint64_t mlirDenseElementsAttrGetIndexValue(MlirAttribute attr, intptr_t position);

extern MlirAttribute mlirDenseElementsAttrInt8Get(MlirType ty, intptr_t length, const int8_t *values);
extern int8_t mlirDenseElementsAttrGetInt8Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrInt8SplatGet(MlirType ty, int8_t value);
extern int8_t mlirDenseElementsAttrGetInt8SplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrUInt8Get(MlirType ty, intptr_t length, const uint8_t *values);
extern uint8_t mlirDenseElementsAttrGetUInt8Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrUInt8SplatGet(MlirType ty, uint8_t value);
extern uint8_t mlirDenseElementsAttrGetUInt8SplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrInt16Get(MlirType ty, intptr_t length, const int16_t *values);
extern int16_t mlirDenseElementsAttrGetInt16Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrUInt16Get(MlirType ty, intptr_t length, const uint16_t *values);
extern uint16_t mlirDenseElementsAttrGetUInt16Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrInt32Get(MlirType ty, intptr_t length, const int32_t *values);
extern int32_t mlirDenseElementsAttrGetInt32Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrInt32SplatGet(MlirType ty, int32_t value);
extern int32_t mlirDenseElementsAttrGetInt32SplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrUInt32Get(MlirType ty, intptr_t length, const uint32_t *values);
extern uint32_t mlirDenseElementsAttrGetUInt32Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrUInt32SplatGet(MlirType ty, uint32_t value);
extern uint32_t mlirDenseElementsAttrGetUInt32SplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrInt64Get(MlirType ty, intptr_t length, const int64_t *values);
extern int64_t mlirDenseElementsAttrGetInt64Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrInt64SplatGet(MlirType ty, int64_t value);
extern int64_t mlirDenseElementsAttrGetInt64SplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrUInt64Get(MlirType ty, intptr_t length, const uint64_t *values);
extern uint64_t mlirDenseElementsAttrGetUInt64Value(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrUInt64SplatGet(MlirType ty, uint64_t value);
extern uint64_t mlirDenseElementsAttrGetUInt64SplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrFloatGet(MlirType ty, intptr_t length, const float *values);
extern float mlirDenseElementsAttrGetFloatValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrFloatSplatGet(MlirType ty, float value);
extern float mlirDenseElementsAttrGetFloatSplatValue(MlirAttribute attr);
extern MlirAttribute mlirDenseElementsAttrDoubleGet(MlirType ty, intptr_t length, const double *values);
extern double mlirDenseElementsAttrGetDoubleValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirDenseElementsAttrDoubleSplatGet(MlirType ty, double value);
extern double mlirDenseElementsAttrGetDoubleSplatValue(MlirAttribute attr);

extern bool mlirAttributeIsADenseResourceElements(MlirAttribute attr);
extern MlirStringRef mlirDenseResourceElementsAttrGetName(void);

/// Here and below, the data is copied, so a later change to it has no effect. `deleter` may be null, and is called
/// when the context is destroyed.
extern MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    void *data,
    size_t size,
    size_t alignment,
    bool is_mutable,
    OpdefBlobDeleter deleter,
    void *user_data);
extern MlirAttribute mlirUnmanagedDenseBoolResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const int *values);
extern bool mlirDenseBoolResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);

extern MlirAttribute mlirUnmanagedDenseInt8ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const int8_t *values);
extern int8_t mlirDenseInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseUInt8ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const uint8_t *values);
extern uint8_t mlirDenseUInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseInt16ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const int16_t *values);
extern int16_t mlirDenseInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseUInt16ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const uint16_t *values);
extern uint16_t mlirDenseUInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseInt32ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const int32_t *values);
extern int32_t mlirDenseInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseUInt32ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const uint32_t *values);
extern uint32_t mlirDenseUInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseInt64ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const int64_t *values);
extern int64_t mlirDenseInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseUInt64ResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const uint64_t *values);
extern uint64_t mlirDenseUInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseFloatResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const float *values);
extern float mlirDenseFloatResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);
extern MlirAttribute mlirUnmanagedDenseDoubleResourceElementsAttrGet(
    MlirType ty,
    MlirStringRef name,
    intptr_t length,
    const double *values);
extern double mlirDenseDoubleResourceElementsAttrGetValue(MlirAttribute attr, intptr_t position);

#ifdef __cplusplus
}
#endif

#endif
