// Attributes and locations.
#include "../common.h"

static MlirContext context;

static MlirType type(const char *text) { return mlirTypeParseGet(context, S(text)); }
static MlirAttribute attr(const char *text) { return mlirAttributeParseGet(context, S(text)); }

#define KIND(value, Kind)                                                                                              \
  (SHOW(value), SHOW(mlirAttributeIsA##Kind(value)), SHOW(mlirAttributeIsA##Kind(attr("loc(unknown)"))),               \
   SHOW(mlir##Kind##AttrGetName()), SHOW(mlirAttributeGetType(value)),                                                 \
   SHOW(mlirTypeIDEqual(mlirAttributeGetTypeID(value), mlir##Kind##AttrGetTypeID())))

static void simple(void) {
  MlirAttribute byte = mlirIntegerAttrGet(type("i8"), -3), real = mlirFloatAttrDoubleGet(context, type("f16"), 0.1);
  KIND(byte, Integer);
  SHOW(mlirIntegerAttrGetValueInt(byte));
  SHOW(mlirIntegerAttrGetValueSInt(attr("-3 : si8")));
  SHOW(mlirIntegerAttrGetValueUInt(attr("253 : ui8")));
  SHOW(mlirAttributeIsABool(byte));
  SHOW(mlirAttributeGetDialect(byte));
  SHOW(mlirBoolAttrGet(context, 7));
  SHOW(mlirBoolAttrGetValue(attr("true")));
  SHOW(mlirAttributeEqual(byte, attr("-3 : i8")));
  KIND(real, Float);
  SHOW(mlirFloatAttrGetValueDouble(real));
  SHOW(mlirFloatAttrDoubleGetChecked(mlirLocationUnknownGet(context), type("i1"), 1));
  MlirAttribute text = mlirStringAttrGet(context, mlirStringRefCreate("a\0\xff", 3));
  KIND(text, String);
  SHOW(mlirStringAttrGetValue(text).length);
  SHOW(mlirStringAttrTypedGet(type("i1"), S("b")));
  KIND(mlirUnitAttrGet(context), Unit);
  KIND(mlirTypeAttrGet(type("f32")), Type);
  SHOW(mlirTypeAttrGetValue(attr("i3")));
  KIND(mlirAffineMapAttrGet(mlirAffineMapConstantGet(context, 1)), AffineMap);
  KIND(attr("affine_set<(i) : (i >= 0)>"), IntegerSet);

  MlirAttribute array = mlirArrayAttrGet(context, 2, (MlirAttribute[]){byte, real});
  KIND(array, Array);
  SHOW(mlirArrayAttrGetNumElements(array));
  SHOW(mlirArrayAttrGetElement(array, 1));
  MlirAttribute table =
      mlirDictionaryAttrGet(context, 2, (MlirNamedAttribute[]){named(context, "z", "1"), named(context, "a", "unit")});
  KIND(table, Dictionary);
  SHOW(mlirDictionaryAttrGetNumElements(table));
  SHOW(mlirDictionaryAttrGetElement(table, 0));
  SHOW(mlirDictionaryAttrGetElementByName(table, S("z")));
  SHOW(mlirDictionaryAttrGetElementByName(table, S("q")));

  MlirAttribute flat = mlirFlatSymbolRefAttrGet(context, S("leaf")),
                path = mlirSymbolRefAttrGet(context, S("root"), 1, &flat);
  KIND(path, SymbolRef);
  SHOW(mlirAttributeIsAFlatSymbolRef(path));
  SHOW(mlirFlatSymbolRefAttrGetValue(flat));
  SHOW(mlirFlatSymbolRefAttrGetName());
  SHOW(mlirSymbolRefAttrGetRootReference(path));
  SHOW(mlirSymbolRefAttrGetLeafReference(path));
  SHOW(mlirSymbolRefAttrGetNumNestedReferences(path));
  SHOW(mlirSymbolRefAttrGetNestedReference(path, 0));

  MlirAttribute layout = mlirStridedLayoutAttrGet(context, 4, 2, (int64_t[]){8, 1}),
                opaque = mlirOpaqueAttrGet(context, S("far"), 2, "off", type("i2"));
  KIND(layout, StridedLayout);
  SHOW(mlirStridedLayoutAttrGetOffset(layout));
  SHOW(mlirStridedLayoutAttrGetNumStrides(layout));
  SHOW(mlirStridedLayoutAttrGetStride(layout, 0));
  KIND(opaque, Opaque);
  SHOW(mlirOpaqueAttrGetDialectNamespace(opaque));
  SHOW(mlirOpaqueAttrGetData(opaque));
  SHOW(mlirDisctinctAttrCreate(byte));
  SHOW(mlirAttributeGetDialect(attr("#arith.fastmath<fast>")));
  MlirAttribute optional = mlirIRDLVariadicityAttrGet(context, S("optional"));
  SHOW(mlirIRDLVariadicityArrayAttrGet(context, 1, &optional));
  SHOW(mlirIRDLVariadicityAttrGetName());
  SHOW(mlirIRDLVariadicityArrayAttrGetName());
}

static void arrays(void) {
#define ARRAY(Kind, Element)                                                                                           \
  {                                                                                                                    \
    MlirAttribute array = mlirDense##Kind##ArrayGet(context, 3, (Element[]){0, -5, 100});                              \
    SHOW(array), SHOW(mlirAttributeIsADense##Kind##Array(array)),                                                      \
        SHOW(mlirAttributeIsADense##Kind##Array(attr("array<i16>")));                                                  \
    SHOW(mlirDenseArrayGetNumElements(array)), SHOW(mlirDense##Kind##ArrayGetElement(array, 1));                       \
    SHOW(mlirTypeIDEqual(mlirAttributeGetTypeID(array), mlirDenseArrayAttrGetTypeID()));                               \
  }
  ARRAY(Bool, int);
  ARRAY(I8, int8_t);
  ARRAY(I16, int16_t);
  ARRAY(I32, int32_t);
  ARRAY(I64, int64_t);
  ARRAY(F32, float);
  ARRAY(F64, double);
  SHOW(mlirAttributeEqual(mlirDenseI16ArrayGet(context, 1, (int16_t[]){2}), attr("array<i16: 2>")));
}

static void showDeletion(void *name, const void *data, size_t size, size_t alignment) {
  printf("deleted %s %zu\n", (char *)name, size);
}

static void constants(void) {
#define DENSE(Kind, Element, element)                                                                                  \
  {                                                                                                                    \
    static const Element values[] = {1, 0, (Element) - 3, 9};                                                          \
    MlirAttribute dense = mlirDenseElementsAttr##Kind##Get(type("tensor<2x2x" element ">"), 4, values);                \
    SHOW(dense), SHOW(mlirDenseElementsAttrGet##Kind##Value(dense, 2)), SHOW(mlirDenseElementsAttrIsSplat(dense));     \
    SHOW(mlirAttributeIsADenseIntElements(dense)), SHOW(mlirAttributeIsADenseFPElements(dense));                       \
    SHOW(*(const uint8_t *)mlirDenseElementsAttrGetRawData(dense));                                                    \
  }
#define RESOURCE(Kind, Element, element)                                                                               \
  {                                                                                                                    \
    static const Element values[] = {1, (Element) - 3};                                                                \
    MlirAttribute blob =                                                                                               \
        mlirUnmanagedDense##Kind##ResourceElementsAttrGet(type("tensor<2x" element ">"), S("blob"), 2, values);        \
    SHOW(blob), SHOW(mlirDense##Kind##ResourceElementsAttrGetValue(blob, 1)),                                          \
        SHOW(mlirAttributeIsADenseResourceElements(blob));                                                             \
  }
#define SPLAT(Kind, element)                                                                                           \
  {                                                                                                                    \
    MlirAttribute splat = mlirDenseElementsAttr##Kind##SplatGet(type("vector<3x" element ">"), 1);                     \
    SHOW(splat), SHOW(mlirDenseElementsAttrGet##Kind##SplatValue(splat)),                                              \
        SHOW(mlirDenseElementsAttrGet##Kind##Value(splat, 2));                                                         \
    SHOW(mlirDenseElementsAttrGetSplatValue(splat)), SHOW(*(const uint8_t *)mlirDenseElementsAttrGetRawData(splat));   \
  }
#define ALL(Kind, Element, element) DENSE(Kind, Element, element) RESOURCE(Kind, Element, element) SPLAT(Kind, element)
  DENSE(Bool, int, "i1");
  SPLAT(Bool, "i1");
  ALL(Int8, int8_t, "i8");
  ALL(UInt8, uint8_t, "ui8");
  DENSE(Int16, int16_t, "i16");
  RESOURCE(Int16, int16_t, "i16");
  DENSE(UInt16, uint16_t, "ui16");
  RESOURCE(UInt16, uint16_t, "ui16");
  ALL(Int32, int32_t, "i32");
  ALL(UInt32, uint32_t, "ui32");
  ALL(Int64, int64_t, "i64");
  ALL(UInt64, uint64_t, "ui64");
  ALL(Float, float, "f32");
  ALL(Double, double, "f64");

  uint16_t bits[] = {0x3c00, 0x4000};
  SHOW(mlirDenseElementsAttrFloat16Get(type("tensor<2xf16>"), 2, bits));
  SHOW(mlirDenseElementsAttrBFloat16Get(type("tensor<2xbf16>"), 2, bits));
  SHOW(mlirDenseElementsAttrRawBufferGet(type("tensor<2xi16>"), 4, bits));
  SHOW(mlirDenseElementsAttrRawBufferGet(type("tensor<5xi16>"), 2, bits));
  SHOW(mlirDenseElementsAttrRawBufferGet(type("tensor<3xi16>"), 4, bits));
  SHOW(mlirDenseElementsAttrRawBufferGet(type("tensor<3xi1>"), 1, "\5"));
  MlirAttribute pair =
      mlirDenseElementsAttrGet(type("tensor<2xindex>"), 2, (MlirAttribute[]){attr("4 : index"), attr("5 : index")});
  SHOW(mlirDenseElementsAttrGetIndexValue(pair, 1));
  SHOW(mlirDenseElementsAttrReshapeGet(pair, type("tensor<2x1xindex>")));
  SHOW(mlirDenseElementsAttrSplatGet(type("tensor<9xf32>"), attr("2.5 : f32")));
  SHOW(mlirAttributeIsAElements(pair));
  SHOW(mlirAttributeIsADenseElements(pair));
  SHOW(mlirTypeIDEqual(mlirAttributeGetTypeID(pair), mlirDenseIntOrFPElementsAttrGetTypeID()));
  SHOW(mlirDenseResourceElementsAttrGetName());
  MlirAttribute strings =
      mlirDenseElementsAttrStringGet(type("tensor<2x!far.text>"), 2, (MlirStringRef[]){S("a"), S("b")});
  SHOW(strings);
  SHOW(mlirDenseElementsAttrGetStringValue(strings, 1));
  SHOW(mlirDenseElementsAttrGetStringSplatValue(attr("dense<\"c\"> : tensor<2x!far.text>")));

  MlirAttribute sparse = mlirSparseElementsAttribute(type("tensor<2x3xf32>"), attr("dense<[[1, 2]]> : tensor<1x2xi64>"),
                                                     attr("dense<7.0> : tensor<1xf32>"));
  SHOW(sparse);
  SHOW(mlirAttributeIsASparseElements(sparse));
  SHOW(mlirSparseElementsAttrGetIndices(sparse));
  SHOW(mlirSparseElementsAttrGetValues(sparse));
  SHOW(mlirElementsAttrGetNumElements(sparse));
  SHOW(mlirTypeIDEqual(mlirAttributeGetTypeID(sparse), mlirSparseElementsAttrGetTypeID()));
  uint64_t last[] = {1, 2}, outside[] = {2, 0};
  SHOW(mlirElementsAttrGetValue(sparse, 2, last));
  SHOW(mlirElementsAttrGetValue(pair, 1, last));
  SHOW(mlirElementsAttrIsValidIndex(sparse, 2, outside));
  static uint32_t words[] = {1, 2};
  SHOW(mlirUnmanagedDenseResourceElementsAttrGet(type("tensor<2xi32>"), S("words"), words, 8, 4, false, showDeletion,
                                                 "words"));
}

static void locations(void) {
  MlirLocation file = mlirLocationFileLineColGet(context, S("a.c"), 1, 2),
               range = mlirLocationFileLineColRangeGet(context, S("b.c"), 3, 4, 5, 6);
  MlirLocation call = mlirLocationCallSiteGet(file, range), name = mlirLocationNameGet(context, S("x"), file),
               parts[] = {file, name};
  MlirLocation fused = mlirLocationFusedGet(context, 2, parts, attr("1")), unknown = mlirLocationUnknownGet(context);
  for (MlirLocation *at = (MlirLocation[]){file, range, call, name, fused, unknown, {NULL}}; at->ptr; ++at) {
    MlirAttribute held = mlirLocationGetAttribute(*at);
    MlirTypeID id = mlirAttributeGetTypeID(held);
    SHOW(*at);
    SHOW(mlirAttributeIsALocation(held));
    SHOW(mlirLocationEqual(mlirLocationFromAttribute(held), *at));
    SHOW(mlirLocationIsAFileLineColRange(*at));
    SHOW(mlirLocationIsACallSite(*at));
    SHOW(mlirLocationIsAName(*at));
    SHOW(mlirLocationIsAFused(*at));
    SHOW(mlirTypeIDEqual(id, mlirLocationFileLineColRangeGetTypeID()));
    SHOW(mlirTypeIDEqual(id, mlirLocationCallSiteGetTypeID()));
    SHOW(mlirTypeIDEqual(id, mlirLocationNameGetTypeID()));
    SHOW(mlirTypeIDEqual(id, mlirLocationFusedGetTypeID()));
  }
  SHOW(mlirLocationFileLineColRangeGetFilename(range));
  SHOW(mlirLocationFileLineColRangeGetStartLine(range));
  SHOW(mlirLocationFileLineColRangeGetStartColumn(range));
  SHOW(mlirLocationFileLineColRangeGetEndLine(range));
  SHOW(mlirLocationFileLineColRangeGetEndColumn(range));
  SHOW(mlirLocationCallSiteGetCallee(call));
  SHOW(mlirLocationCallSiteGetCaller(call));
  SHOW(mlirLocationNameGetName(name));
  SHOW(mlirLocationNameGetChildLoc(name));
  SHOW(mlirLocationNameGet(context, S("y"), (MlirLocation){NULL}));
  SHOW(mlirLocationFusedGetNumLocations(fused));
  SHOW(mlirLocationFusedGetMetadata(fused));
  SHOW(mlirLocationFusedGet(context, 0, NULL, mlirAttributeGetNull()));
  MlirLocation found[2];
  mlirLocationFusedGetLocations(fused, found);
  SHOW(found[1]);
  SHOW(mlirContextEqual(mlirLocationGetContext(file), context));
}

int main(void) {
  context = newContext();
  mlirContextAttachDiagnosticHandler(context, showDiagnostic, NULL, NULL);
  simple();
  arrays();
  constants();
  locations();
  puts("destroying");
  mlirContextDestroy(context);
}
