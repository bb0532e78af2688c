// What the tests share.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/IRDL.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
#include "mlir-c/Transforms.h"

#define S(text) mlirStringRefCreateFromCString(text)
#define OK(result) mlirLogicalResultIsSuccess(result)
#define CHECK(condition) ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))

static inline void put(MlirStringRef text, void *unused) { fwrite(text.data, 1, text.length, stdout); }

#define SHOWER(name, Type, print)                                                                                      \
  static inline void name(Type value) { value.ptr ? print(value, put, NULL) : (void)printf("null"); }
SHOWER(showType, MlirType, mlirTypePrint)
SHOWER(showAttribute, MlirAttribute, mlirAttributePrint)
SHOWER(showLocation, MlirLocation, mlirLocationPrint)
SHOWER(showOperation, MlirOperation, mlirOperationPrint)
SHOWER(showBlock, MlirBlock, mlirBlockPrint)
SHOWER(showValue, MlirValue, mlirValuePrint)
SHOWER(showExpr, MlirAffineExpr, mlirAffineExprPrint)
SHOWER(showMap, MlirAffineMap, mlirAffineMapPrint)
SHOWER(showSet, MlirIntegerSet, mlirIntegerSetPrint)
static inline void showString(MlirStringRef text) { put(text, NULL); }
static inline void showIdentifier(MlirIdentifier name) { showString(mlirIdentifierStr(name)); }
static inline void showDialect(MlirDialect dialect) {
  showString(dialect.ptr ? mlirDialectGetNamespace(dialect) : S("null"));
}
static inline void showModule(MlirModule module) {
  module.ptr ? showOperation(mlirModuleGetOperation(module)) : (void)printf("null");
}
static inline void showNamed(MlirNamedAttribute named) {
  showIdentifier(named.name), printf(" = "), showAttribute(named.attribute);
}
static inline void showResult(MlirLogicalResult result) { printf(OK(result) ? "success" : "failure"); }
static inline void showReal(double value) { printf("%g", value); }
static inline void showInteger(long long value) { printf("%lld", value); }

// Prints an expression and its value.
#define SHOW(...)                                                                                                      \
  (printf("%s: ", #__VA_ARGS__),                                                                                       \
   _Generic((__VA_ARGS__),                                                                                             \
       MlirType: showType,                                                                                             \
       MlirAttribute: showAttribute,                                                                                   \
       MlirLocation: showLocation,                                                                                     \
       MlirOperation: showOperation,                                                                                   \
       MlirBlock: showBlock,                                                                                           \
       MlirValue: showValue,                                                                                           \
       MlirAffineExpr: showExpr,                                                                                       \
       MlirAffineMap: showMap,                                                                                         \
       MlirIntegerSet: showSet,                                                                                        \
       MlirStringRef: showString,                                                                                      \
       MlirIdentifier: showIdentifier,                                                                                 \
       MlirDialect: showDialect,                                                                                       \
       MlirModule: showModule,                                                                                         \
       MlirNamedAttribute: showNamed,                                                                                  \
       MlirLogicalResult: showResult,                                                                                  \
       float: showReal,                                                                                                \
       double: showReal,                                                                                               \
       default: showInteger)(__VA_ARGS__),                                                                             \
   puts(""))

static inline MlirLogicalResult showDiagnostic(MlirDiagnostic diagnostic, void *unused) {
  printf("[%d ", mlirDiagnosticGetSeverity(diagnostic));
  showLocation(mlirDiagnosticGetLocation(diagnostic));
  printf(" ");
  mlirDiagnosticPrint(diagnostic, put, NULL);
  for (intptr_t note = 0; note < mlirDiagnosticGetNumNotes(diagnostic); ++note)
    showDiagnostic(mlirDiagnosticGetNote(diagnostic, note), NULL);
  printf("]");
  return mlirLogicalResultSuccess();
}

static inline MlirLogicalResult countDiagnostic(MlirDiagnostic diagnostic, void *count) {
  ++*(int *)count;
  return mlirLogicalResultSuccess();
}

// A context with a few dialects, which allows unregistered ones.
static inline MlirContext newContext(void) {
  MlirContext context = mlirContextCreateWithThreading(false);
  MlirDialectHandle handles[] = {mlirGetDialectHandle__arith__(), mlirGetDialectHandle__cf__(),
                                 mlirGetDialectHandle__func__(), mlirGetDialectHandle__irdl__(),
                                 mlirGetDialectHandle__scf__()};
  for (size_t index = 0; index < sizeof handles / sizeof *handles; ++index)
    mlirDialectHandleLoadDialect(handles[index], context);
  mlirContextSetAllowUnregisteredDialects(context, true);
  return context;
}

static inline MlirNamedAttribute named(MlirContext context, const char *name, const char *value) {
  return mlirNamedAttributeGet(mlirIdentifierGet(context, S(name)), mlirAttributeParseGet(context, S(value)));
}

// The parts of an op. Each list ends at its first null.
typedef struct {
  MlirValue operands[4];
  MlirType results[3];
  MlirNamedAttribute attributes[3];
  MlirRegion regions[3];
  MlirBlock successors[3];
  bool infers;
} Parts;

static inline MlirOperation create(MlirContext context, const char *name, Parts parts) {
  MlirOperationState state = mlirOperationStateGet(S(name), mlirLocationUnknownGet(context));
  for (MlirValue *at = parts.operands; at->ptr; ++at) mlirOperationStateAddOperands(&state, 1, at);
  for (MlirType *at = parts.results; at->ptr; ++at) mlirOperationStateAddResults(&state, 1, at);
  for (MlirNamedAttribute *at = parts.attributes; at->name.ptr; ++at) mlirOperationStateAddAttributes(&state, 1, at);
  for (MlirRegion *at = parts.regions; at->ptr; ++at) mlirOperationStateAddOwnedRegions(&state, 1, at);
  for (MlirBlock *at = parts.successors; at->ptr; ++at) mlirOperationStateAddSuccessors(&state, 1, at);
  if (parts.infers) mlirOperationStateEnableResultTypeInference(&state);
  return mlirOperationCreate(&state);
}
#define CREATE(name, ...) create(context, name, (Parts){__VA_ARGS__})

static inline MlirOperation append(MlirBlock block, MlirOperation op) {
  mlirBlockAppendOwnedOperation(block, op);
  return op;
}

static inline MlirRegion regionOf(MlirBlock block) {
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, block);
  return region;
}

static inline MlirValue result(MlirOperation op) { return mlirOperationGetResult(op, 0); }
static inline MlirBlock bodyOf(MlirOperation op) { return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)); }

static inline MlirOperation nth(MlirBlock block, int position) {
  MlirOperation op = mlirBlockGetFirstOperation(block);
  while (position--) op = mlirOperationGetNextInBlock(op);
  return op;
}

static inline bool runPasses(MlirModule module, const char *passes) {
  mlirRegisterTransformsPasses();
  MlirPassManager manager = mlirPassManagerCreate(mlirModuleGetContext(module));
  CHECK(OK(mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), S(passes), put, NULL)));
  bool ran = OK(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  mlirPassManagerDestroy(manager);
  return ran;
}
