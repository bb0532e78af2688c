// Pass managers, passes and patterns that are written in C, and rewriters.
#include "../common.h"

#include "mlir-c/Conversion.h"
#include "mlir-c/Rewrite.h"

static MlirContext context;

static const char *const FUNCTIONS =
    "func.func @f(%a: i32) -> i32 { %b = arith.addi %a, %a : i32  %c = arith.addi %a, %a : i32"
    "  %d = arith.subi %b, %c : i32  return %d : i32 }"
    "module { func.func @g(%a: i32) -> i32 { %b = arith.subi %a, %a : i32  return %b : i32 } }";

static void ignore(MlirStringRef text, void *unused) {}

static void pipelines(void) {
  MlirModule module = mlirModuleCreateParse(context, S(FUNCTIONS));
  MlirOperation root = mlirModuleGetOperation(module);
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager top = mlirPassManagerGetAsOpPassManager(manager);
  SHOW(mlirOpPassManagerAddPipeline(top, S("cse"), ignore, NULL));
  mlirRegisterTransformsCSE();
  MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, S("func.func"));
  MlirOpPassManager inner =
      mlirOpPassManagerGetNestedUnder(mlirPassManagerGetNestedUnder(manager, S("builtin.module")), S("func.func"));
  SHOW(mlirOpPassManagerAddPipeline(functions, S("cse"), ignore, NULL));
  mlirPrintPassPipeline(top, put, NULL);
  mlirOpPassManagerAddOwnedPass(inner, mlirCreateTransformsCanonicalizer());
  SHOW(mlirPassManagerRunOnOp(manager, root));
  SHOW(module);

  SHOW(mlirParsePassPipeline(top, S("cse"), ignore, NULL));
  SHOW(mlirParsePassPipeline(top, S("builtin.module(nothing)"), ignore, NULL));
  SHOW(mlirParsePassPipeline(top, S("func.func(cse)"), ignore, NULL));
  mlirPrintPassPipeline(top, put, NULL);
  SHOW(mlirPassManagerRunOnOp(manager, nth(mlirModuleGetBody(module), 0)));
  mlirPassManagerDestroy(manager);

  // The passes bring the dialects that they need.
  mlirModuleDestroy(module);
  module = mlirModuleCreateParse(context,
                                 S("func.func @f(%a: i32) -> i32 { %b = arith.muli %a, %a : i32  return %b : i32 }"));
  root = mlirModuleGetOperation(module);
  manager = mlirPassManagerCreateOnOperation(context, S("builtin.module"));
  mlirPassManagerAddOwnedPass(manager, mlirCreateConversionArithToLLVMConversionPass());
  mlirPassManagerAddOwnedPass(manager, mlirCreateConversionConvertFuncToLLVMPass());
  SHOW(mlirPassManagerRunOnOp(manager, root));
  SHOW(module);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
}

static void construct(void *name) { printf("construct %s\n", (char *)name); }
static void destruct(void *name) { printf("destruct %s\n", (char *)name); }
static void *share(void *name) { return name; }
static MlirLogicalResult initialize(MlirContext context, void *name) {
  return printf("initialize %s\n", (char *)name), (MlirLogicalResult){*(char *)name != '!'};
}

// Puts a new op with a region at the start of a function.
static void decorate(MlirOperation function, MlirExternalPass pass, void *name) {
  MlirBlock body = bodyOf(function), inner = mlirBlockCreate(0, NULL, NULL);
  append(inner, CREATE("t.use", .operands = {mlirBlockGetArgument(body, 0)}));
  mlirBlockInsertOwnedOperation(body, 0, CREATE("t.wrap", .regions = {regionOf(inner)}));
  mlirOperationSetAttributeByName(function, S("t.seen"), mlirStringAttrGet(context, S(name)));
  CHECK(mlirOperationVerify(function));
}

static void decorateFirst(MlirOperation module, MlirExternalPass pass, void *name) {
  decorate(nth(bodyOf(module), 0), pass, name);
}

static void fail(MlirOperation op, MlirExternalPass pass, void *name) {
  mlirEmitError(mlirOperationGetLocation(op), name);
  mlirExternalPassSignalFailure(pass);
}

static void external(const char *nest, char *name, void (*run)(MlirOperation, MlirExternalPass, void *)) {
  static uint64_t identity;
  MlirModule module = mlirModuleCreateParse(context, S(FUNCTIONS));
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirExternalPassCallbacks callbacks = {construct, destruct, initialize, share, run};
  MlirPass pass = mlirCreateExternalPass(mlirTypeIDCreate(&identity), S(name), S("my-pass"), S(""), S(nest), 0, NULL,
                                         callbacks, name);
  mlirOpPassManagerAddOwnedPass(
      *nest ? mlirPassManagerGetNestedUnder(manager, S(nest)) : mlirPassManagerGetAsOpPassManager(manager), pass);
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), put, NULL);
  SHOW(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  SHOW(module);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
}

static MlirLogicalResult addToMultiply(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter,
                                       void *unused) {
  MlirRewriterBase base = mlirPatternRewriterAsBase(rewriter);
  MlirValue x = mlirOperationGetOperand(op, 0);
  if (!mlirValueEqual(x, mlirOperationGetOperand(op, 1))) return mlirLogicalResultFailure();
  MlirOperation two = mlirRewriterBaseInsert(
      base, CREATE("arith.constant", .attributes = {named(context, "value", "2 : i32")}, .infers = true));
  mlirRewriterBaseReplaceOpWithOperation(
      base, op, mlirRewriterBaseInsert(base, CREATE("arith.muli", .operands = {x, result(two)}, .infers = true)));
  return mlirLogicalResultSuccess();
}

static void patterns(void) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  MlirRewritePatternCallbacks callbacks = {construct, destruct, addToMultiply};
  mlirRewritePatternSetAdd(set, mlirOpRewritePatternCreate(S("arith.addi"), 1, context, callbacks, "pattern", 0, NULL));
  MlirFrozenRewritePatternSet frozen = mlirFreezeRewritePattern(set);
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  for (int round = 0; round < 3; ++round) {
    MlirModule module = mlirModuleCreateParse(context, S(FUNCTIONS));
    SHOW(mlirGreedyRewriteDriverConfigGetMaxIterations(config));
    SHOW(mlirGreedyRewriteDriverConfigGetMaxNumRewrites(config));
    SHOW(mlirGreedyRewriteDriverConfigGetUseTopDownTraversal(config));
    SHOW(mlirGreedyRewriteDriverConfigIsFoldingEnabled(config));
    SHOW(mlirGreedyRewriteDriverConfigGetStrictness(config));
    SHOW(mlirGreedyRewriteDriverConfigGetRegionSimplificationLevel(config));
    SHOW(mlirGreedyRewriteDriverConfigIsConstantCSEEnabled(config));
    if (round < 2)
      SHOW(mlirApplyPatternsAndFoldGreedily(module, frozen, config));
    else
      mlirWalkAndApplyPatterns(mlirModuleGetOperation(module), frozen);
    SHOW(module);
    mlirModuleDestroy(module);
    mlirGreedyRewriteDriverConfigEnableFolding(config, false);
    mlirGreedyRewriteDriverConfigEnableConstantCSE(config, false);
    mlirGreedyRewriteDriverConfigSetMaxIterations(config, 1);
    mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(config, true);
  }
  mlirGreedyRewriteDriverConfigDestroy(config);
  mlirFrozenRewritePatternSetDestroy(frozen);
  mlirRewritePatternSetDestroy(set);
}

static void rewriter(void) {
  MlirModule module = mlirModuleCreateParse(
      context,
      S("%a = \"t.a\"() : () -> i32  %b = \"t.b\"() : () -> i32  \"t.use\"(%a, %b) : (i32, i32) -> ()"
        "\"t.nest\"() ({ ^x(%x: i32): \"t.x\"(%x, %a) : (i32, i32) -> () ^y(%y: i32): \"t.y\"(%y) : (i32) -> () }) : () -> ()"
        "\"t.other\"() ({ \"t.z\"(%a) : (i32) -> () }) : () -> ()"));
  MlirBlock top = mlirModuleGetBody(module);
  MlirOperation a = nth(top, 0), b = nth(top, 1), use = nth(top, 2), nest = nth(top, 3), other = nth(top, 4);
  MlirBlock x = bodyOf(nest), y = mlirBlockGetNextInRegion(x), z = bodyOf(other);
  MlirValue va = result(a), vb = result(b);
  MlirRewriterBase r = mlirIRRewriterCreateFromOp(use);
  mlirRewriterBaseClone(r, nest);
  mlirRewriterBaseCloneWithoutRegions(r, nest);
  mlirRewriterBaseSetInsertionPointAfterValue(r, mlirBlockGetArgument(y, 0));
  mlirRewriterBaseInsert(r, CREATE("t.start"));
  SHOW(mlirBlockEqual(mlirRewriterBaseGetInsertionBlock(r), y));
  SHOW(mlirOperationGetName(mlirRewriterBaseGetOperationAfterInsertion(r)));
  mlirRewriterBaseSetInsertionPointAfter(r, a);
  mlirRewriterBaseInsert(r, CREATE("t.after"));
  mlirRewriterBaseSetInsertionPointToEnd(r, z);
  mlirRewriterBaseInsert(r, CREATE("t.end"));
  SHOW(module);

  mlirRewriterBaseReplaceOpUsesWithinBlock(r, a, 1, &vb, z);
  mlirRewriterBaseReplaceAllUsesExcept(r, vb, va, nth(z, 0));
  mlirRewriterBaseCloneRegionBefore(r, mlirOperationGetRegion(nest, 0), z);
  mlirRewriterBaseMoveBlockBefore(r, z, bodyOf(other));
  SHOW(module);
  MlirBlock fresh = mlirRewriterBaseCreateBlockBefore(r, y, 0, NULL, NULL);
  mlirRewriterBaseInsert(r, CREATE("t.fresh"));
  mlirRewriterBaseMergeBlocks(r, y, fresh, 1, &vb);
  mlirRewriterBaseInlineBlockBefore(r, x, use, 1, &va);
  mlirRewriterBaseInlineRegionBefore(r, mlirOperationGetRegion(nest, 0), z);
  SHOW(module);

  mlirRewriterBaseEraseBlock(r, fresh);
  mlirRewriterBaseEraseOp(r, nest);
  mlirRewriterBaseMoveOpBefore(r, b, a);
  mlirRewriterBaseMoveOpAfter(r, use, other);
  mlirRewriterBaseStartOpModification(r, use);
  mlirOperationSetOperand(use, 0, vb);
  mlirRewriterBaseFinalizeOpModification(r, use);
  SHOW(module);
  mlirRewriterBaseReplaceAllOpUsesWithOperation(r, b, a);
  mlirRewriterBaseReplaceOpWithValues(r, a, 1, &vb);
  SHOW(module);
  mlirRewriterBaseClearInsertionPoint(r);
  SHOW(mlirRewriterBaseGetBlock(r));
  mlirIRRewriterDestroy(r);
  mlirModuleDestroy(module);
}

int main(void) {
  context = newContext();
  mlirContextAttachDiagnosticHandler(context, showDiagnostic, NULL, NULL);
  pipelines();
  external("func.func", "nested", decorate);
  external("", "whole", decorateFirst);
  external("", "failing", fail);
  external("", "!unready", fail);
  patterns();
  rewriter();
  mlirContextDestroy(context);
}
