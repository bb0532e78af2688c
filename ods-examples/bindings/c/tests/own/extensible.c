// Ops that get their traits, effects and patterns from C, and the passes that honour them.
#include "../common.h"

#include "mlir-c/ExtensibleDialect.h"
#include "mlir-c/Interfaces.h"

static MlirContext context;
static int errors, liveUserData;

static const char *const DIALECT =
    "irdl.dialect @box {"
    "  irdl.type @of { %t = irdl.is i32  irdl.parameters(element: %t) }"
    "  irdl.attribute @tag { %a = irdl.any  irdl.parameters(name: %a) }"
    "  irdl.operation @scope { %t = irdl.is i32  %r = irdl.region  irdl.results(value: %t)  irdl.regions(body: %r) }"
    "  irdl.operation @yield { %t = irdl.any  irdl.operands(value: %t) }"
    "  irdl.operation @touch { %t = irdl.any  irdl.operands(value: %t)  irdl.results(same: %t) }"
    "  irdl.operation @island { %r = irdl.region  irdl.regions(body: %r) }"
    "}";

static void construct(void *unused) { ++liveUserData; }
static void destruct(void *unused) { --liveUserData; }

static MlirWalkResult countScope(MlirOperation op, void *count) {
  *(int *)count += mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), S("box.scope"));
  return MlirWalkResultAdvance;
}

// `box.touch` does what its attribute says.
static void touchEffects(MlirOperation op, MlirMemoryEffectInstancesCallback report, void *reportData, void *unused) {
  if (mlirOperationGetAttributeByName(op, S("confused")).ptr) mlirOperationGetOperand(op, 7);
  bool writes = mlirOperationGetAttributeByName(op, S("writes")).ptr;
  if (!writes && !mlirOperationGetAttributeByName(op, S("reads")).ptr) return;
  MlirMemoryEffectInstance effect = mlirMemoryEffectInstanceCreateForOpOperand(
      writes ? mlirMemoryEffectsWriteGet() : mlirMemoryEffectsReadGet(), mlirOperationGetOpOperand(op, 0),
      mlirUnitAttrGet(context), 2, true, mlirSideEffectsDefaultResourceGet());
  report(1, &effect, reportData);
  mlirMemoryEffectInstanceDestroy(effect);
}

static void noEffects(MlirOperation op, MlirMemoryEffectInstancesCallback report, void *reportData, void *unused) {
  report(0, NULL, reportData);
}

static MlirSpeculatability touchSpeculation(MlirOperation op, void *unused) {
  return mlirOperationGetAttributeByName(op, S("traps")).ptr ? MlirSpeculatabilityNotSpeculatable
                                                             : MlirSpeculatabilitySpeculatable;
}

// How many of two equal scopes around a `box.touch` are left after a pass.
static int scopesAfter(const char *pass, const char *touch, bool areUsed) {
  char scope[256], text[1024];
  snprintf(
      scope, sizeof scope,
      "\"box.scope\"() ({ %%t = \"box.touch\"(%%x) {%s} : (i32) -> i32  \"box.yield\"(%%t) : (i32) -> () }) : () -> i32",
      touch);
  snprintf(text, sizeof text, "func.func @f(%%x: i32) -> (i32, i32) { %%a = %s  %%b = %s  return %s : i32, i32 }",
           scope, scope, areUsed ? "%a, %b" : "%x, %x");
  MlirModule module = mlirModuleCreateParse(context, S(text));
  CHECK(runPasses(module, pass));
  int count = 0;
  mlirOperationWalk(mlirModuleGetOperation(module), countScope, &count, MlirWalkPreOrder);
  mlirModuleDestroy(module);
  return count;
}

static void recursiveEffects(void) {
  CHECK(mlirDynamicOpTraitAttach(mlirDynamicOpTraitIsTerminatorCreate(), S("box.yield"), context));
  CHECK(mlirOperationNameHasTrait(S("func.return"), mlirDynamicOpTraitIsTerminatorGetTypeID(), context));
  mlirMemoryEffectsOpInterfaceAttachFallbackModel(
      context, S("box.yield"), (MlirMemoryEffectsOpInterfaceCallbacks){construct, destruct, noEffects});
  mlirMemoryEffectsOpInterfaceAttachFallbackModel(
      context, S("box.touch"), (MlirMemoryEffectsOpInterfaceCallbacks){construct, destruct, touchEffects});
  // Without the trait, the effects of a scope are unknown.
  CHECK(scopesAfter("cse", "", true) == 2 && scopesAfter("trivial-dce", "", false) == 2);

  MlirTypeID recursive = mlirDynamicOpTraitRecursiveMemoryEffectsGetTypeID();
  CHECK(!mlirOperationNameHasTrait(S("box.scope"), recursive, context));
  CHECK(mlirDynamicOpTraitAttach(mlirDynamicOpTraitRecursiveMemoryEffectsCreate(), S("box.scope"), context));
  CHECK(!mlirDynamicOpTraitAttach(mlirDynamicOpTraitRecursiveMemoryEffectsCreate(), S("box.scope"), context));
  CHECK(mlirOperationNameHasTrait(S("box.scope"), recursive, context));
  CHECK(scopesAfter("cse", "", true) == 1 && scopesAfter("func.func(trivial-dce)", "", false) == 0);
  CHECK(scopesAfter("trivial-dce", "reads", false) == 0);
  CHECK(scopesAfter("cse", "writes", true) == 2 && scopesAfter("trivial-dce", "writes", false) == 2);
  // A callback that got no true answer from the API gives none.
  CHECK(scopesAfter("cse", "confused", true) == 2 && scopesAfter("trivial-dce", "confused", false) == 2);
  CHECK(errors == 0);
}

static void inspectEffects(intptr_t length, MlirMemoryEffectInstance *effects, void *copy) {
  CHECK(length == 1);
  *(MlirMemoryEffectInstance *)copy = mlirMemoryEffectInstanceClone(effects[0]);
}

static void queriesAndHoisting(void) {
  MlirTypeID speculatable = mlirConditionallySpeculatableOpInterfaceTypeID();
  CHECK(!mlirOperationImplementsInterfaceStatic(S("box.touch"), context, speculatable));
  MlirConditionallySpeculatableOpInterfaceCallbacks callbacks = {construct, destruct, touchSpeculation};
  mlirConditionallySpeculatableOpInterfaceAttachFallbackModel(context, S("box.touch"), callbacks);
  MlirModule module = mlirModuleCreateParse(
      context, S("func.func @f(%n: index) { scf.for %i = %n to %n step %n {"
                 "  %a = \"box.touch\"(%n) {traps} : (index) -> index  %b = \"box.touch\"(%n) : (index) -> index"
                 "  %c = \"box.touch\"(%n) {writes} : (index) -> index } return }"));
  MlirBlock body = bodyOf(nth(mlirModuleGetBody(module), 0)), loop = bodyOf(nth(body, 0));
  MlirOperation traps = nth(loop, 0), pure = nth(loop, 1), writes = nth(loop, 2);
  CHECK(mlirOperationImplementsInterface(pure, speculatable) &&
        mlirOperationImplementsInterface(pure, mlirMemoryEffectsOpInterfaceTypeID()));
  CHECK(mlirConditionallySpeculatableOpInterfaceGetSpeculatability(traps) == MlirSpeculatabilityNotSpeculatable);
  CHECK(runPasses(module, "loop-invariant-code-motion"));
  CHECK(mlirBlockEqual(mlirOperationGetBlock(pure), body) &&
        mlirOperationEqual(mlirOperationGetNextInBlock(traps), writes));

  MlirMemoryEffectInstance effect;
  mlirMemoryEffectsOpInterfaceGetEffects(writes, inspectEffects, &effect);
  CHECK(mlirTypeIDEqual(mlirMemoryEffectGetEffectID(mlirMemoryEffectInstanceGetEffect(effect)),
                        mlirMemoryEffectGetEffectID(mlirMemoryEffectsWriteGet())));
  CHECK(mlirValueEqual(mlirMemoryEffectInstanceGetValue(effect), mlirBlockGetArgument(body, 0)) &&
        !mlirMemoryEffectInstanceGetSymbolRef(effect).ptr);
  CHECK(mlirMemoryEffectInstanceGetStage(effect) == 2 && mlirMemoryEffectInstanceGetEffectOnFullRegion(effect));
  CHECK(mlirAttributeIsAUnit(mlirMemoryEffectInstanceGetParameters(effect)));
  CHECK(mlirMemoryEffectInstanceGetResource(effect).ptr == mlirSideEffectsDefaultResourceGet().ptr);
  mlirMemoryEffectInstanceDestroy(effect);
  mlirModuleDestroy(module);

  // A model that contradicts a definition is refused, and its user data released.
  int before = liveUserData;
  mlirConditionallySpeculatableOpInterfaceAttachFallbackModel(context, S("arith.addi"), callbacks);
  CHECK(errors == 1 && liveUserData == before);
}

static MlirLogicalResult needsName(MlirOperation op, void *unused) {
  if (mlirOperationGetAttributeByName(op, S("name")).ptr) return mlirLogicalResultSuccess();
  mlirEmitError(mlirOperationGetLocation(op), "needs a name");
  return mlirLogicalResultFailure();
}

static MlirLogicalResult needsOps(MlirOperation op, void *unused) {
  return (MlirLogicalResult){mlirBlockGetFirstOperation(bodyOf(op)).ptr != NULL};
}

// How many errors the text gives.
static int faults(const char *text) {
  errors = 0;
  mlirModuleDestroy(mlirModuleCreateParse(context, S(text)));
  return errors;
}

static void verifiers(void) {
  static uint64_t identity;
  MlirDynamicOpDefinition island = mlirDynamicOpDefinitionLookup(S("box.island"), context);
  CHECK(!mlirDynamicOpDefinitionLookup(S("arith.addi"), context).ptr);
  CHECK(mlirDynamicOpDefinitionAddTrait(island, mlirDynamicOpTraitNoTerminatorCreate()));
  CHECK(mlirDynamicOpDefinitionAddTrait(island, mlirDynamicOpTraitIsIsolatedFromAboveCreate()));
  MlirDynamicOpTraitCallbacks callbacks = {construct, destruct, needsName, needsOps};
  CHECK(
      mlirDynamicOpDefinitionAddTrait(island, mlirDynamicOpTraitCreate(mlirTypeIDCreate(&identity), callbacks, NULL)));
  mlirDynamicOpTraitDestroy(mlirDynamicOpTraitCreate(mlirTypeIDCreate(&identity), callbacks, NULL));
  CHECK(mlirOperationNameHasTrait(S("box.island"), mlirTypeIDCreate(&identity), context));
  CHECK(faults("\"box.island\"() ({ %a = arith.constant 1 : i32 }) {name} : () -> ()") == 0);
  CHECK(faults("\"box.island\"() ({ %a = arith.constant 1 : i32 }) : () -> ()") == 1);
  CHECK(faults("\"box.island\"() ({ ^empty: }) {name} : () -> ()") == 1);
  CHECK(faults("%a = arith.constant 1 : i32  \"box.island\"() ({ %b = arith.addi %a, %a : i32 }) {name} : () -> ()") ==
        1);
  CHECK(!mlirDynamicOpTraitAttach(mlirDynamicOpTraitIsTerminatorCreate(), S("arith.addi"), context) && errors == 2);
}

static MlirLogicalResult dropTouch(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter,
                                   void *unused) {
  if (mlirOperationGetAttributeByName(op, S("writes")).ptr) return mlirLogicalResultFailure();
  MlirValue operand = mlirOperationGetOperand(op, 0);
  mlirRewriterBaseReplaceOpWithValues(mlirPatternRewriterAsBase(rewriter), op, 1, &operand);
  return mlirLogicalResultSuccess();
}

static void addPatterns(MlirRewritePatternSet set, MlirContext context, void *unused) {
  MlirRewritePatternCallbacks callbacks = {construct, destruct, dropTouch};
  mlirRewritePatternSetAdd(set, mlirOpRewritePatternCreate(S("box.touch"), 1, context, callbacks, NULL, 0, NULL));
}

static void canonicalization(void) {
  MlirModule module = mlirModuleCreateParse(
      context,
      S("func.func @f(%x: i32) -> i32 { %a = \"box.touch\"(%x) : (i32) -> i32  %b = \"box.touch\"(%a) {writes} : (i32) -> i32  return %b : i32 }"));
  MlirBlock body = bodyOf(nth(mlirModuleGetBody(module), 0));
  MlirOperation writes = nth(body, 1);
  CHECK(runPasses(module, "canonicalize") && !mlirOperationEqual(nth(body, 0), writes));
  construct(NULL);
  mlirDynamicOpDefinitionSetGetCanonicalizationPatternsFn(mlirDynamicOpDefinitionLookup(S("box.touch"), context),
                                                          addPatterns, destruct, NULL);
  CHECK(runPasses(module, "func.func(canonicalize)") && mlirOperationEqual(nth(body, 0), writes));
  mlirModuleDestroy(module);
}

static void typesAndAttributes(void) {
  MlirDialect box = mlirContextGetOrLoadDialect(context, S("box"));
  CHECK(mlirDialectIsAExtensibleDialect(box) &&
        !mlirDialectIsAExtensibleDialect(mlirContextGetOrLoadDialect(context, S("arith"))));
  MlirDynamicTypeDefinition of = mlirExtensibleDialectLookupTypeDefinition(box, S("of"));
  MlirAttribute i32 = mlirAttributeParseGet(context, S("i32")), unit = mlirUnitAttrGet(context);
  MlirType type = mlirDynamicTypeGet(of, &i32, 1);
  CHECK(mlirTypeEqual(type, mlirTypeParseGet(context, S("!box.of<i32>"))) && mlirTypeIsADynamicType(type) &&
        mlirDynamicTypeGetTypeDef(type).ptr == of.ptr);
  CHECK(mlirDynamicTypeGetNumParams(type) == 1 && mlirAttributeEqual(mlirDynamicTypeGetParam(type, 0), i32));
  CHECK(mlirTypeIDEqual(mlirTypeGetTypeID(type), mlirDynamicTypeDefinitionGetTypeID(of)) &&
        !mlirTypeIsADynamicType(mlirF32TypeGet(context)));
  CHECK(mlirStringRefEqual(mlirDynamicTypeDefinitionGetName(of), S("of")) &&
        mlirDialectEqual(mlirDynamicTypeDefinitionGetDialect(of), box));
  errors = 0;
  CHECK(!mlirDynamicTypeGet(of, &unit, 1).ptr && !mlirDynamicTypeGet(of, NULL, 0).ptr && errors == 2);

  MlirDynamicAttrDefinition tag = mlirExtensibleDialectLookupAttrDefinition(box, S("tag"));
  MlirAttribute attr = mlirDynamicAttrGet(tag, &unit, 1);
  CHECK(mlirAttributeEqual(attr, mlirAttributeParseGet(context, S("#box.tag<unit>"))) &&
        mlirAttributeIsADynamicAttr(attr));
  CHECK(mlirDynamicAttrGetAttrDef(attr).ptr == tag.ptr && mlirAttributeEqual(mlirDynamicAttrGetParam(attr, 0), unit));
  CHECK(!mlirExtensibleDialectLookupAttrDefinition(box, S("of")).ptr);
}

int main(void) {
  // Each context has its own definitions, so the second round starts as the first did.
  for (int round = 0; round < 2; ++round) {
    context = newContext();
    errors = 0;
    mlirContextAttachDiagnosticHandler(context, countDiagnostic, &errors, NULL);
    MlirModule dialect = mlirModuleCreateParse(context, S(DIALECT));
    CHECK(OK(mlirLoadIRDLDialects(dialect)));
    recursiveEffects();
    queriesAndHoisting();
    verifiers();
    canonicalization();
    typesAndAttributes();
    CHECK(!OK(mlirLoadIRDLDialects(dialect)));
    mlirModuleDestroy(dialect);
    mlirContextDestroy(context);
    CHECK(liveUserData == 0);
  }
}
