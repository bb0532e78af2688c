// Types and affine structures.
#include "../common.h"

#include "mlir-c/Dialect/LLVM.h"
#include "mlir-c/Dialect/PDL.h"
#include "mlir-c/Dialect/Transform.h"

static MlirContext context;

#define KIND(type, is, id, name)                                                                                       \
  (SHOW(type), SHOW(is(type)), SHOW(is(mlirTypeParseGet(context, S("i7")))), SHOW(name()),                             \
   SHOW(mlirTypeIDEqual(mlirTypeGetTypeID(type), id())))
#define NAMED_KIND(type, Kind) KIND(type, mlirTypeIsA##Kind, mlir##Kind##TypeGetTypeID, mlir##Kind##TypeGetName)
#define LEAF(Kind) NAMED_KIND(mlir##Kind##TypeGet(context), Kind)
#define FLOAT(Kind, Long)                                                                                              \
  KIND(mlir##Kind##TypeGet(context), mlirTypeIsA##Kind, mlir##Long##TypeGetTypeID, mlir##Kind##TypeGetName)

static void scalars(void) {
  LEAF(Index);
  LEAF(None);
  LEAF(Float4E2M1FN);
  LEAF(Float6E2M3FN);
  LEAF(Float6E3M2FN);
  LEAF(Float8E5M2);
  LEAF(Float8E4M3);
  LEAF(Float8E4M3FN);
  LEAF(Float8E5M2FNUZ);
  LEAF(Float8E4M3FNUZ);
  LEAF(Float8E4M3B11FNUZ);
  LEAF(Float8E3M4);
  LEAF(Float8E8M0FNU);
  FLOAT(BF16, BFloat16);
  FLOAT(F16, Float16);
  FLOAT(F32, Float32);
  FLOAT(F64, Float64);
  FLOAT(TF32, FloatTF32);
  MlirType integers[] = {mlirIntegerTypeGet(context, 1), mlirIntegerTypeSignedGet(context, 99),
                         mlirIntegerTypeUnsignedGet(context, 8)};
  for (MlirType *type = integers; type < integers + 3; ++type) {
    NAMED_KIND(*type, Integer);
    SHOW(mlirIntegerTypeGetWidth(*type));
    SHOW(mlirTypeIsAFloat(*type));
    SHOW(mlirIntegerTypeIsSignless(*type));
    SHOW(mlirIntegerTypeIsSigned(*type));
    SHOW(mlirIntegerTypeIsUnsigned(*type));
  }
  MlirType f16 = mlirF16TypeGet(context), complex = mlirComplexTypeGet(f16);
  SHOW(mlirFloatTypeGetWidth(f16));
  SHOW(mlirTypeGetDialect(f16));
  SHOW(mlirContextEqual(mlirTypeGetContext(f16), context));
  NAMED_KIND(complex, Complex);
  SHOW(mlirTypeEqual(mlirComplexTypeGetElementType(complex), f16));
  MlirType tuple = mlirTupleTypeGet(context, 3, integers),
           function = mlirFunctionTypeGet(context, 2, integers, 1, &f16);
  NAMED_KIND(tuple, Tuple);
  SHOW(mlirTupleTypeGetNumTypes(tuple));
  SHOW(mlirTupleTypeGetType(tuple, 2));
  NAMED_KIND(function, Function);
  SHOW(mlirFunctionTypeGetNumInputs(function));
  SHOW(mlirFunctionTypeGetNumResults(function));
  SHOW(mlirFunctionTypeGetInput(function, 1));
  SHOW(mlirFunctionTypeGetResult(function, 0));
  MlirType opaque = mlirOpaqueTypeGet(context, S("far"), S("away"));
  NAMED_KIND(opaque, Opaque);
  SHOW(mlirOpaqueTypeGetDialectNamespace(opaque));
  SHOW(mlirOpaqueTypeGetData(opaque));
}

static void shaped(void) {
  MlirLocation here = mlirLocationUnknownGet(context);
  MlirType f32 = mlirF32TypeGet(context), none = mlirNoneTypeGet(context);
  MlirAttribute null = mlirAttributeGetNull(), space = mlirAttributeParseGet(context, S("3"));
  int64_t fixed[] = {2, 5}, open[] = {mlirShapedTypeGetDynamicSize(), 5}, strides[2], offset;
  bool scalable[] = {false, true};

  MlirType vector = mlirVectorTypeGetScalable(2, fixed, scalable, f32),
           tensor = mlirRankedTensorTypeGet(2, open, f32, space);
  NAMED_KIND(vector, Vector);
  SHOW(mlirVectorTypeIsScalable(vector));
  SHOW(mlirVectorTypeIsDimScalable(vector, 0));
  NAMED_KIND(tensor, RankedTensor);
  SHOW(mlirTypeIsATensor(tensor));
  SHOW(mlirRankedTensorTypeGetEncoding(tensor));
  NAMED_KIND(mlirUnrankedTensorTypeGet(f32), UnrankedTensor);
  NAMED_KIND(mlirUnrankedMemRefTypeGet(f32, space), UnrankedMemRef);
  SHOW(mlirVectorTypeGet(2, fixed, f32));
  SHOW(mlirUnrankedMemrefGetMemorySpace(mlirUnrankedMemRefTypeGet(f32, space)));
  SHOW(mlirTypeIsAShaped(tensor));
  SHOW(mlirShapedTypeGetElementType(tensor));
  SHOW(mlirShapedTypeHasRank(tensor));
  SHOW(mlirShapedTypeGetRank(tensor));
  SHOW(mlirShapedTypeHasStaticShape(tensor));
  SHOW(mlirShapedTypeGetDimSize(tensor, 1));
  SHOW(mlirShapedTypeIsDynamicDim(tensor, 0));
  SHOW(mlirShapedTypeIsStaticDim(tensor, 0));
  SHOW(mlirShapedTypeIsDynamicSize(open[0]));
  SHOW(mlirShapedTypeIsStaticSize(-1));
  SHOW(mlirShapedTypeGetDynamicStrideOrOffset());
  SHOW(mlirShapedTypeIsDynamicStrideOrOffset(0));
  SHOW(mlirShapedTypeIsStaticStrideOrOffset(0));

  const char *layouts[] = {"strided<[?, 2], offset: ?>", "strided<[9, 1]>", "affine_map<(i, j) -> (j, i)>",
                           "affine_map<(i, j) -> (i, j)>"};
  for (int index = 0; index < 4; ++index) {
    MlirType memref = mlirMemRefTypeGet(f32, 2, open, mlirAttributeParseGet(context, S(layouts[index])), null);
    NAMED_KIND(memref, MemRef);
    SHOW(mlirMemRefTypeGetLayout(memref));
    SHOW(mlirMemRefTypeGetAffineMap(memref));
    if (OK(mlirMemRefTypeGetStridesAndOffset(memref, strides, &offset)))
      SHOW(strides[0]), SHOW(strides[1]), SHOW(offset);
  }
  SHOW(mlirMemRefTypeGetMemorySpace(mlirMemRefTypeContiguousGet(f32, 2, fixed, space)));

  int errors = 0;
  MlirDiagnosticHandlerID handler = mlirContextAttachDiagnosticHandler(context, countDiagnostic, &errors, NULL);
  for (MlirType *element = (MlirType[]){f32, none, {NULL}}; element->ptr; ++element) {
    SHOW(mlirVectorTypeGetChecked(here, 2, fixed, *element));
    SHOW(mlirVectorTypeGetScalableChecked(here, 2, fixed, scalable, *element));
    SHOW(mlirRankedTensorTypeGetChecked(here, 2, open, *element, null));
    SHOW(mlirUnrankedTensorTypeGetChecked(here, *element));
    SHOW(mlirMemRefTypeGetChecked(here, *element, 2, open, null, null));
    SHOW(mlirUnrankedMemRefTypeGetChecked(here, *element, null));
    SHOW(mlirMemRefTypeContiguousGetChecked(here, *element, 2, open, space));
    SHOW(errors);
  }
  SHOW(mlirTypeParseGet(context, S("tensor<")));
  SHOW(mlirTypeParseGet(context, S("i32 i32")));
  SHOW(errors);
  mlirContextDetachDiagnosticHandler(context, handler);
}

static void ofDialects(void) {
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), context);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__pdl__(), context);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__transform__(), context);
  MlirType i8 = mlirIntegerTypeGet(context, 8), pointer = mlirLLVMPointerTypeGet(context, 4), fields[] = {i8, pointer};
  MlirType record = mlirLLVMStructTypeLiteralGet(context, 2, fields, true), array = mlirLLVMArrayTypeGet(i8, 3);
  MlirType function = mlirLLVMFunctionTypeGet(mlirLLVMVoidTypeGet(context), 2, fields, true);
  KIND(pointer, mlirTypeIsALLVMPointerType, mlirLLVMPointerTypeGetTypeID, mlirLLVMPointerTypeGetName);
  SHOW(mlirLLVMPointerTypeGetAddressSpace(pointer));
  SHOW(mlirTypeGetDialect(pointer));
  KIND(record, mlirTypeIsALLVMStructType, mlirLLVMStructTypeGetTypeID, mlirLLVMStructTypeGetName);
  SHOW(mlirLLVMStructTypeIsLiteral(record));
  SHOW(mlirLLVMStructTypeIsPacked(record));
  SHOW(mlirLLVMStructTypeGetNumElementTypes(record));
  SHOW(mlirLLVMStructTypeGetElementType(record, 1));
  SHOW(mlirLLVMStructTypeLiteralGetChecked(mlirLocationUnknownGet(context), 1, fields, false));
  MlirType opaque = mlirLLVMStructTypeOpaqueGet(context, S("file"));
  SHOW(opaque);
  SHOW(mlirLLVMStructTypeIsOpaque(opaque));
  SHOW(mlirLLVMStructTypeGetIdentifier(opaque));
  SHOW(array);
  SHOW(mlirLLVMArrayTypeGetElementType(array));
  SHOW(mlirLLVMArrayTypeGetName());
  SHOW(mlirLLVMVoidTypeGetName());
  SHOW(function);
  SHOW(mlirLLVMFunctionTypeGetName());
  SHOW(mlirLLVMFunctionTypeGetNumInputs(function));
  SHOW(mlirLLVMFunctionTypeGetInput(function, 0));
  SHOW(mlirLLVMFunctionTypeGetReturnType(function));

#define OF_DIALECT(Kind, ...)                                                                                          \
  KIND(mlir##Kind##TypeGet(__VA_ARGS__), mlirTypeIsA##Kind##Type, mlir##Kind##TypeGetTypeID, mlir##Kind##TypeGetName)
  MlirType value = mlirPDLValueTypeGet(context);
  OF_DIALECT(PDLAttribute, context);
  OF_DIALECT(PDLOperation, context);
  OF_DIALECT(PDLType, context);
  OF_DIALECT(PDLValue, context);
  OF_DIALECT(PDLRange, value);
  SHOW(mlirPDLRangeTypeGetElementType(mlirPDLRangeTypeGet(value)));
  SHOW(mlirTypeIsAPDLType(value));
  OF_DIALECT(TransformAnyOp, context);
  OF_DIALECT(TransformAnyParam, context);
  OF_DIALECT(TransformAnyValue, context);
  OF_DIALECT(TransformOperation, context, S("a.b"));
  OF_DIALECT(TransformParam, context, i8);
  SHOW(mlirTransformOperationTypeGetOperationName(mlirTransformOperationTypeGet(context, S("a.b"))));
  SHOW(mlirTransformParamTypeGetType(mlirTransformParamTypeGet(context, i8)));
}

static void showCompressed(void *unused, intptr_t position, MlirAffineMap map) { SHOW(position), SHOW(map); }
static MlirAffineMap parseMap(const char *text) {
  return mlirAffineMapAttrGetValue(mlirAttributeParseGet(context, S(text)));
}

static void affine(void) {
  MlirAffineExpr d = mlirAffineDimExprGet(context, 1), s = mlirAffineSymbolExprGet(context, 2),
                 six = mlirAffineConstantExprGet(context, 6);
  MlirAffineExpr scaled = mlirAffineMulExprGet(six, d), sum = mlirAffineAddExprGet(scaled, s);
  MlirAffineExpr all[] = {d,
                          s,
                          six,
                          scaled,
                          sum,
                          mlirAffineModExprGet(d, s),
                          mlirAffineFloorDivExprGet(sum, six),
                          mlirAffineCeilDivExprGet(s, six)};
  SHOW(mlirAffineDimExprGetPosition(d));
  SHOW(mlirAffineSymbolExprGetPosition(s));
  SHOW(mlirAffineConstantExprGetValue(six));
  for (MlirAffineExpr *at = all; at < all + 8; ++at) {
    MlirAffineExpr e = *at;
    SHOW(e);
    SHOW(mlirAffineExprIsADim(e));
    SHOW(mlirAffineExprIsASymbol(e));
    SHOW(mlirAffineExprIsAConstant(e));
    SHOW(mlirAffineExprIsAAdd(e));
    SHOW(mlirAffineExprIsAMul(e));
    SHOW(mlirAffineExprIsAMod(e));
    SHOW(mlirAffineExprIsAFloorDiv(e));
    SHOW(mlirAffineExprIsACeilDiv(e));
    SHOW(mlirAffineExprIsSymbolicOrConstant(e));
    SHOW(mlirAffineExprIsPureAffine(e));
    SHOW(mlirAffineExprGetLargestKnownDivisor(e));
    SHOW(mlirAffineExprIsMultipleOf(e, 3));
    SHOW(mlirAffineExprIsFunctionOfDim(e, 1));
    SHOW(mlirAffineExprShiftDims(e, 2, 3, 1));
    SHOW(mlirAffineExprShiftSymbols(e, 3, 1, 0));
    SHOW(mlirSimplifyAffineExpr(e, 2, 3));
    SHOW(mlirAffineExprCompose(e, parseMap("affine_map<(i, j) -> (j, i + 2)>")));
    SHOW(mlirAffineExprEqual(e, sum));
    if (mlirAffineExprIsABinary(e)) SHOW(mlirAffineBinaryOpExprGetLHS(e)), SHOW(mlirAffineBinaryOpExprGetRHS(e));
  }

  MlirAffineMap mixed = mlirAffineMapGet(context, 2, 3, 5, all);
  MlirAffineMap maps[] = {mixed,
                          mlirAffineMapEmptyGet(context),
                          mlirAffineMapZeroResultGet(context, 2, 1),
                          mlirAffineMapConstantGet(context, -4),
                          mlirAffineMapMultiDimIdentityGet(context, 2),
                          mlirAffineMapMinorIdentityGet(context, 3, 2),
                          mlirAffineMapPermutationGet(context, 3, (unsigned[]){2, 0, 1}),
                          parseMap("affine_map<(i, j) -> (i, i)>")};
  for (MlirAffineMap *at = maps; at < maps + 8; ++at) {
    MlirAffineMap m = *at;
    SHOW(m);
    SHOW(mlirAffineMapIsIdentity(m));
    SHOW(mlirAffineMapIsMinorIdentity(m));
    SHOW(mlirAffineMapIsEmpty(m));
    SHOW(mlirAffineMapIsPermutation(m));
    SHOW(mlirAffineMapIsProjectedPermutation(m));
    SHOW(mlirAffineMapEqual(m, mixed));
    SHOW(mlirAffineMapGetNumDims(m));
    SHOW(mlirAffineMapGetNumSymbols(m));
    SHOW(mlirAffineMapGetNumInputs(m));
    SHOW(mlirAffineMapGetNumResults(m));
    SHOW(mlirAffineMapGetMajorSubMap(m, 2));
    SHOW(mlirAffineMapGetMinorSubMap(m, 2));
    SHOW(mlirAffineMapGetMinorSubMap(m, 0));
    if (mlirAffineMapIsSingleConstant(m)) SHOW(mlirAffineMapGetSingleConstantResult(m));
  }
  SHOW(mlirAffineMapGetResult(mixed, 4));
  SHOW(mlirAffineMapGetSubMap(mixed, 2, (intptr_t[]){4, 0}));
  SHOW(mlirAffineMapReplace(mixed, s, six, 2, 0));
  mlirAffineMapCompressUnusedSymbols((MlirAffineMap[]){mixed, parseMap("affine_map<(i, j)[a, b, c] -> (a + j)>")}, 2,
                                     NULL, showCompressed);

  MlirIntegerSet set = mlirIntegerSetGet(context, 2, 3, 2, all + 3, (bool[]){true, false}),
                 empty = mlirIntegerSetEmptyGet(context, 1, 0);
  SHOW(set);
  SHOW(empty);
  SHOW(mlirIntegerSetIsCanonicalEmpty(set));
  SHOW(mlirIntegerSetIsCanonicalEmpty(empty));
  SHOW(mlirIntegerSetEqual(set, empty));
  SHOW(mlirIntegerSetGetNumDims(set));
  SHOW(mlirIntegerSetGetNumSymbols(set));
  SHOW(mlirIntegerSetGetNumInputs(set));
  SHOW(mlirIntegerSetGetNumConstraints(set));
  SHOW(mlirIntegerSetGetNumEqualities(empty));
  SHOW(mlirIntegerSetGetNumInequalities(empty));
  SHOW(mlirIntegerSetGetConstraint(set, 1));
  SHOW(mlirIntegerSetIsConstraintEq(set, 1));
  SHOW(mlirIntegerSetReplaceGet(set, (MlirAffineExpr[]){d, s}, (MlirAffineExpr[]){s, s, six}, 2, 3));
  SHOW(mlirIntegerSetAttrGetValue(mlirIntegerSetAttrGet(set)));
  SHOW(mlirContextEqual(mlirIntegerSetGetContext(set), mlirAffineMapGetContext(mixed)));
}

int main(void) {
  context = newContext();
  scalars();
  shaped();
  ofDialects();
  affine();
  mlirContextDestroy(context);
}
