// Calls that are undefined in MLIR. Here each says what is wrong, returns nothing, and leaves the IR usable.
#define _POSIX_C_SOURCE 200809L
#include <unistd.h>

#include "../common.h"

static MlirContext context;
static int errors;
static FILE *complaints;

// Whether the standard error has got `text` since the last call.
static bool said(const char *text) {
  static off_t seen;
  char buffer[4096] = {0};
  seen += pread(fileno(complaints), buffer, sizeof buffer - 1, seen);
  return strstr(buffer, text);
}

static MlirModule twoFunctions(void) {
  return mlirModuleCreateParse(context,
                               S("func.func @f(%a: i32) -> i32 { %b = arith.addi %a, %a : i32  return %b : i32 }"
                                 "func.func @g() { return }"));
}

static void handles(void) {
  MlirModule module = twoFunctions();
  MlirOperation f = nth(mlirModuleGetBody(module), 0), add = nth(bodyOf(f), 0);
  CHECK(!mlirOperationGetOperand(add, 2).ptr && said("mlirOperationGetOperand: position 2 is out of range"));
  CHECK(!mlirOperationGetResult(add, -1).ptr && said("out of range"));
  CHECK(mlirOperationGetNumResults((MlirOperation){NULL}) == 0 && said("is null"));
  CHECK(mlirIntegerTypeGetWidth(mlirF32TypeGet(context)) == 0 && said("another kind of type"));
  CHECK(!mlirDenseElementsAttrInt32Get(mlirTypeParseGet(context, S("tensor<3xi32>")), 2, (int32_t[]){1, 2}).ptr &&
        said("do not fit"));
  CHECK(!mlirTupleTypeGet(context, 2, NULL).ptr && said("is null"));

  MlirContext other = newContext();
  MlirModule foreign = mlirModuleCreateEmpty(mlirLocationUnknownGet(other));
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(foreign), f);
  CHECK(said("another context"));
  MlirType type = mlirF32TypeGet(other);
  mlirContextDestroy(other);
  CHECK(!mlirTypeIsAF32(type) && said("gone"));

  mlirOperationDestroy(add);
  mlirBlockEraseArgument(bodyOf(f), 0);
  mlirBlockAppendOwnedOperation(bodyOf(f), f);
  CHECK(errors == 3 && mlirOperationVerify(mlirModuleGetOperation(module)));
  mlirModuleDestroy(module);
  CHECK(!mlirOperationGetBlock(add).ptr && said("erased"));
  mlirModuleDestroy(module);
  CHECK(said("erased"));
}

static void uses(void) {
  // Ops that C owns may go in any order. What is left does not verify.
  MlirModule module = twoFunctions();
  MlirOperation f = nth(mlirModuleGetBody(module), 0), g = mlirOperationGetNextInBlock(f), add = nth(bodyOf(f), 0);
  MlirOperation loose = CREATE("t.loose", .results = {mlirIntegerTypeGet(context, 32)});
  mlirOperationSetOperand(add, 0, result(loose));
  mlirOperationDestroy(loose);
  errors = 0;
  CHECK(!mlirOperationVerify(f) && errors == 1);

  // A use may cross from one function to another for a while.
  MlirValue argument = mlirBlockGetArgument(bodyOf(f), 0);
  mlirOperationSetOperand(add, 0, argument);
  mlirOperationMoveBefore(add, nth(bodyOf(g), 0));
  CHECK(!mlirOperationVerify(g) && mlirValueEqual(mlirOperationGetOperand(add, 1), argument));
  mlirOperationMoveBefore(add, nth(bodyOf(f), 0));
  CHECK(mlirOperationVerify(mlirModuleGetOperation(module)));
  mlirModuleDestroy(module);
}

static void eraseSibling(MlirOperation function, MlirExternalPass pass, void *unused) {
  mlirOperationDestroy(mlirOperationGetNextInBlock(function));
}
static void destroyContext(MlirOperation function, MlirExternalPass pass, void *unused) { mlirContextDestroy(context); }

static void refusedPass(void (*run)(MlirOperation, MlirExternalPass, void *), const char *reason) {
  MlirModule module = twoFunctions();
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, S("builtin.module"));
  MlirExternalPassCallbacks callbacks = {.run = run};
  mlirPassManagerAddOwnedPass(manager, mlirCreateExternalPass((MlirTypeID){NULL}, S(""), S("a rude pass"), S(""),
                                                              S("func.func"), 0, NULL, callbacks, NULL));
  errors = 0;
  CHECK(!OK(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module))) && errors > 0 && said(reason));
  CHECK(nth(mlirModuleGetBody(module), 1).ptr && mlirOperationVerify(mlirModuleGetOperation(module)));
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
}

static void reports(void) {
  MlirModule module = twoFunctions();
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, S("func.func")), mlirCreateTransformsCSE());
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirPassManagerEnableIRPrinting(manager, false, true, false, false, false, flags, S("some/directory"));
  CHECK(said("directory"));
  for (int scope = 0; scope < 2; ++scope) {
    mlirPassManagerEnableIRPrinting(manager, false, true, scope, false, false, flags, S(""));
    CHECK(OK(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module))) &&
          said(scope ? "module {" : "(cse) //----- //\nfunc.func @g"));
  }
  mlirPassManagerEnableTiming(manager);
  mlirPassManagerEnableStatistics(manager, MLIR_PASS_DISPLAY_MODE_LIST);
  CHECK(OK(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module))) && said("(S) 0"));
  mlirOpPrintingFlagsDestroy(flags);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
}

int main(void) {
  complaints = tmpfile();
  dup2(fileno(complaints), STDERR_FILENO);
  context = newContext();
  CHECK(!mlirModuleCreateParseFromFile(context, S("no/such/file")).ptr &&
        said("error: could not open input file no/such/file"));
  mlirContextAttachDiagnosticHandler(context, countDiagnostic, &errors, NULL);
  handles();
  uses();
  refusedPass(eraseSibling, "outside the op");
  refusedPass(destroyContext, "its own callbacks");
  reports();
  mlirContextDestroy(context);
  fclose(complaints);
}
