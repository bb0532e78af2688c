// Building, inspecting, changing and printing IR.
#include "../common.h"

#include "mlir-c/Interfaces.h"

static MlirContext context;
static MlirLocation here;
static MlirType i1, i32;

static MlirOperation constant(const char *value) {
  return CREATE("arith.constant", .attributes = {named(context, "value", value)}, .infers = true);
}
static MlirBlock emptyBlock(void) { return mlirBlockCreate(0, NULL, NULL); }

static void showUses(MlirValue value) {
  for (MlirOpOperand use = mlirValueGetFirstUse(value); !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use)) {
    SHOW(mlirOperationGetName(mlirOpOperandGetOwner(use)));
    SHOW(mlirOpOperandGetOperandNumber(use));
    CHECK(mlirValueEqual(mlirOpOperandGetValue(use), value));
  }
}

static void contexts(void) {
  MlirContext bare = mlirContextCreate();
  MlirDialectHandle irdl = mlirGetDialectHandle__irdl__();
  SHOW(mlirContextGetNumRegisteredDialects(bare));
  SHOW(mlirContextGetNumLoadedDialects(bare));
  SHOW(mlirContextGetOrLoadDialect(bare, S("irdl")));
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(irdl, registry);
  mlirContextAppendDialectRegistry(bare, registry);
  mlirDialectRegistryDestroy(registry);
  SHOW(mlirContextGetNumRegisteredDialects(bare));
  SHOW(mlirContextGetNumLoadedDialects(bare));
  SHOW(mlirContextIsRegisteredOperation(bare, S("irdl.is")));
  mlirContextLoadAllAvailableDialects(bare);
  MlirDialect loaded = mlirContextGetOrLoadDialect(bare, mlirDialectHandleGetNamespace(irdl));
  SHOW(mlirContextGetNumLoadedDialects(bare));
  SHOW(mlirContextIsRegisteredOperation(bare, S("irdl.is")));
  SHOW(mlirContextIsRegisteredOperation(bare, S("irdl.no")));
  SHOW(mlirDialectEqual(loaded, mlirDialectHandleLoadDialect(irdl, bare)));
  SHOW(mlirContextEqual(mlirDialectGetContext(loaded), bare));
  SHOW(mlirContextGetAllowUnregisteredDialects(bare));
  SHOW(mlirTypeEqual(mlirIntegerTypeGet(bare, 32), i32));
  mlirContextEnableMultithreading(bare, false);
  SHOW(mlirContextGetNumThreads(bare));
  MlirLlvmThreadPool pool = mlirLlvmThreadPoolCreate();
  mlirContextSetThreadPool(bare, pool);
  SHOW(mlirContextGetThreadPool(bare).ptr == pool.ptr);
  mlirContextDestroy(bare);
  mlirLlvmThreadPoolDestroy(pool);

  MlirTypeIDAllocator allocator = mlirTypeIDAllocatorCreate();
  MlirTypeID first = mlirTypeIDAllocatorAllocateTypeID(allocator),
             second = mlirTypeIDAllocatorAllocateTypeID(allocator);
  SHOW(mlirTypeIDEqual(first, second));
  SHOW(mlirTypeIDHashValue(first) == mlirTypeIDHashValue(mlirTypeIDCreate(first.ptr)));
  mlirTypeIDAllocatorDestroy(allocator);
  SHOW(mlirStringRefEqual(S("ab"), mlirStringRefCreate("abc", 2)));
}

// The function is in its module first. Its blocks and a nested region are filled before they are in it.
static void outsideIn(void) {
  MlirModule module = mlirModuleCreateEmpty(here);
  MlirBlock entry = mlirBlockCreate(2, (MlirType[]){i1, i32}, (MlirLocation[]){here, here}), exit = emptyBlock(),
            middle = emptyBlock();
  MlirOperation function =
      CREATE("func.func", .regions = {regionOf(entry)},
             .attributes = {named(context, "sym_name", "\"f\""), named(context, "function_type", "(i1, i32) -> i32")});
  MlirRegion body = mlirOperationGetRegion(function, 0);
  append(mlirModuleGetBody(module), function);
  MlirValue flag = mlirBlockGetArgument(entry, 0), x = mlirBlockGetArgument(entry, 1),
            joined = mlirBlockAddArgument(exit, i32, here);

  MlirBlock then = emptyBlock(), otherwise = emptyBlock();
  MlirOperation twice = append(then, CREATE("arith.addi", .operands = {x, x}, .infers = true));
  append(then, CREATE("scf.yield", .operands = {result(twice)}));
  append(otherwise, CREATE("scf.yield", .operands = {x}));
  SHOW(mlirValueEqual(mlirOperationGetOperand(twice, 0), x));
  SHOW(mlirBlockGetParentOperation(then));
  SHOW(then);
  showUses(x);
  MlirOperation choice = append(
      middle, CREATE("scf.if", .operands = {flag}, .regions = {regionOf(then), regionOf(otherwise)}, .infers = true));
  MlirOperation jump = append(middle, CREATE("cf.br", .operands = {result(choice)}, .successors = {exit}));
  append(entry, CREATE("cf.cond_br", .operands = {flag, x}, .successors = {middle, exit},
                       .attributes = {named(context, "operandSegmentSizes", "array<i32: 1, 0, 1>")}));
  append(exit, CREATE("func.return", .operands = {joined}));
  SHOW(mlirBlockGetNumPredecessors(exit));
  SHOW(mlirBlockEqual(mlirOperationGetSuccessor(jump, 0), exit));
  mlirRegionAppendOwnedBlock(body, exit);
  mlirRegionInsertOwnedBlockAfter(body, entry, middle);
  mlirFuncSetArgAttr(function, 1, S("my.arg"), mlirUnitAttrGet(context));
  mlirFuncSetResultAttr(function, 0, S("my.result"), mlirUnitAttrGet(context));
  SHOW(mlirOperationVerify(function));
  SHOW(module);
  SHOW(middle);
  SHOW(entry);
  SHOW(twice);
  SHOW(x);
  SHOW(result(choice));

  SHOW(mlirRegionEqual(mlirBlockGetParentRegion(exit), body));
  SHOW(mlirOperationEqual(mlirOperationGetParentOperation(twice), choice));
  SHOW(mlirBlockEqual(mlirRegionGetFirstBlock(mlirRegionGetNextInOperation(mlirOperationGetFirstRegion(choice))),
                      otherwise));
  SHOW(mlirBlockGetNumSuccessors(entry));
  SHOW(mlirBlockEqual(mlirBlockGetSuccessor(entry, 1), exit));
  SHOW(mlirOperationGetNumSuccessors(jump));
  SHOW(mlirBlockEqual(mlirBlockGetPredecessor(middle, 0), entry));
  SHOW(mlirBlockGetTerminator(middle));
  SHOW(mlirOperationIsBeforeInBlock(choice, jump));
  SHOW(mlirValueIsABlockArgument(x));
  SHOW(mlirBlockArgumentGetArgNumber(x));
  SHOW(mlirBlockEqual(mlirBlockArgumentGetOwner(joined), exit));
  SHOW(mlirValueIsAOpResult(x));
  SHOW(mlirOpResultGetResultNumber(result(choice)));
  SHOW(mlirValueGetType(flag));
  SHOW(mlirValueGetLocation(x));
  SHOW(mlirModuleFromOperation(function));
  SHOW(mlirModuleEqual(mlirModuleFromOperation(mlirOperationGetParentOperation(function)), module));
  SHOW(mlirTypeIDEqual(mlirOperationGetTypeID(twice), mlirOperationGetTypeID(jump)));
  SHOW(mlirContextEqual(mlirValueGetContext(x), context));

  MlirOperation copy = mlirOperationClone(choice);
  SHOW(mlirValueEqual(mlirOperationGetOperand(copy, 0), flag));
  mlirBlockInsertOwnedOperationBefore(middle, jump, copy);
  mlirOperationSetOperand(jump, 0, result(copy));
  MlirModule other = mlirModuleCreateEmpty(here);
  mlirOperationRemoveFromParent(function);
  mlirModuleDestroy(module);
  append(mlirModuleGetBody(other), function);
  mlirOperationDestroy(choice);
  SHOW(other);
  SHOW(mlirOperationVerify(function));
  SHOW(mlirOperationEqual(mlirBlockGetTerminator(middle), jump));
  mlirModuleDestroy(other);
}

static void lists(void) {
  MlirBlock a = emptyBlock(), b = emptyBlock(), c = emptyBlock(), d = emptyBlock(), none = {NULL};
  MlirRegion region = mlirRegionCreate();
  mlirRegionInsertOwnedBlockBefore(region, none, c);
  mlirRegionInsertOwnedBlockAfter(region, none, a);
  mlirRegionInsertOwnedBlock(region, 1, b);
  mlirRegionInsertOwnedBlockAfter(region, c, d);
  SHOW(mlirBlockEqual(mlirBlockGetNextInRegion(b), c));
  SHOW(mlirRegionEqual(mlirBlockGetParentRegion(d), region));
  SHOW(mlirBlockGetNumArguments(a));
  MlirOperation one = CREATE("t.one"), two = CREATE("t.two"), three = CREATE("t.three"), null = {NULL};
  mlirBlockInsertOwnedOperationBefore(a, null, three);
  mlirBlockInsertOwnedOperationAfter(a, null, one);
  mlirBlockInsertOwnedOperation(a, 1, two);
  append(b, CREATE("t.b"));
  append(c, CREATE("t.c"));
  SHOW(mlirBlockGetTerminator(b));
  SHOW(mlirTypeIDIsNull(mlirOperationGetTypeID(one)));
  MlirOperation outer = CREATE("t.outer", .regions = {region, mlirRegionCreate()});
  region = mlirOperationGetRegion(outer, 0);
  SHOW(outer);
  mlirOperationMoveAfter(one, three);
  mlirOperationMoveBefore(two, nth(c, 0));
  mlirBlockDetach(b);
  SHOW(mlirBlockGetParentRegion(b).ptr != NULL);
  MlirValue first = mlirBlockAddArgument(c, i32, here), second = mlirBlockInsertArgument(c, 0, i32, here);
  mlirBlockArgumentSetType(second, i1);
  mlirBlockArgumentSetLocation(second, mlirLocationFileLineColGet(context, S("a"), 1, 1));
  SHOW(outer);
  mlirBlockEraseArgument(c, 0);
  SHOW(mlirBlockArgumentGetArgNumber(first));
  MlirRegion spare = regionOf(b);
  mlirRegionTakeBody(mlirOperationGetRegion(outer, 1), spare);
  mlirRegionTakeBody(spare, region);
  SHOW(outer);
  SHOW(mlirBlockEqual(mlirRegionGetFirstBlock(spare), a));
  SHOW(mlirOperationGetParentOperation(one));
  mlirRegionDestroy(spare);
  mlirOperationDestroy(outer);
  mlirBlockDestroy(emptyBlock());
}

static void uses(void) {
  MlirOperation zero = constant("0 : i32"), one = constant("1 : i32");
  MlirValue x = result(zero), y = result(one);
  MlirOperation a = CREATE("t.a", .operands = {x, y, x}), b = CREATE("t.b", .operands = {x});
  SHOW(x);
  SHOW(a);
  showUses(x);
  mlirValueReplaceAllUsesExcept(x, y, 1, &b);
  showUses(x);
  mlirOperationReplaceUsesOfWith(b, x, y);
  showUses(x);
  mlirOperationSetOperands(a, 1, &x);
  mlirValueReplaceAllUsesOfWith(y, x);
  showUses(x);
  SHOW(mlirOperationGetNumOperands(a));
  mlirValueSetType(y, i1);
  mlirOperationSetLocation(one, mlirLocationNameGet(context, S("one"), here));
  SHOW(mlirOperationVerify(one));
  SHOW(one);
  mlirOperationDestroy(a);
  mlirOperationDestroy(b);
  showUses(x);
  mlirOperationDestroy(zero);
  mlirOperationDestroy(one);
  SHOW(CREATE("t.unknown", .infers = true).ptr == NULL);
}

static void attributes(void) {
  MlirOperation op =
      mlirOperationCreateParse(context, S("func.func private @f() attributes {z.z, a.a = 1}"), S("f.mlir"));
  SHOW(mlirOperationGetLocation(op));
  SHOW(mlirOperationGetNumAttributes(op));
  SHOW(mlirOperationGetNumDiscardableAttributes(op));
  for (intptr_t index = 0; index < mlirOperationGetNumAttributes(op); ++index)
    SHOW(mlirOperationGetAttribute(op, index));
  SHOW(mlirOperationGetDiscardableAttribute(op, 1));
  SHOW(mlirOperationGetDiscardableAttributeByName(op, S("sym_name")));
  SHOW(mlirOperationHasInherentAttributeByName(op, S("arg_attrs")));
  SHOW(mlirOperationHasInherentAttributeByName(op, S("z.z")));
  mlirOperationSetInherentAttributeByName(op, S("sym_name"), mlirStringAttrGet(context, S("g")));
  mlirOperationSetAttributeByName(op, S("m.m"), mlirUnitAttrGet(context));
  SHOW(mlirOperationGetInherentAttributeByName(op, S("sym_name")));
  SHOW(mlirOperationRemoveDiscardableAttributeByName(op, S("z.z")));
  SHOW(mlirOperationRemoveDiscardableAttributeByName(op, S("z.z")));
  SHOW(mlirOperationRemoveAttributeByName(op, S("a.a")));
  SHOW(mlirOperationGetAttributeByName(op, S("a.a")));
  SHOW(op);
  mlirOperationDestroy(op);

  MlirModule dialect = mlirModuleCreateParse(
      context, S("irdl.dialect @d { irdl.operation @op { %0 = irdl.any  irdl.attributes {\"a\" = %0} } }"));
  SHOW(mlirLoadIRDLDialects(dialect));
  mlirModuleDestroy(dialect);
  op = CREATE("d.op");
  mlirOperationSetDiscardableAttributeByName(op, S("a"), mlirUnitAttrGet(context));
  SHOW(mlirOperationVerify(op));
  SHOW(op);
  SHOW(mlirOperationGetDiscardableAttribute(op, 0));
  SHOW(mlirOperationRemoveDiscardableAttributeByName(op, S("a")));
  mlirOperationDestroy(op);
}

static void printing(void) {
  MlirModule module = mlirModuleCreateParse(
      context, S("func.func @f(%a: i32) { %c = arith.constant dense<[1, 2, 3]> : tensor<3xi32>\n"
                 "%p:2 = \"t.p\"() {m = affine_map<(i) -> (i)>, r = dense_resource<r> : tensor<1xi8>,"
                 "s = dense_resource<s> : tensor<2xi8>} : () -> (i1, i1) return }"
                 "{-# dialect_resources: { builtin: { r: \"0x0100000007\", s: \"0x010000000708\" } } #-}"));
  MlirOperation root = mlirModuleGetOperation(module);
  MlirBlock body = bodyOf(nth(mlirModuleGetBody(module), 0));
  for (int choice = 0; choice < 8; ++choice) {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    if (choice == 1) mlirOpPrintingFlagsElideLargeElementsAttrs(flags, 2);
    if (choice == 2) mlirOpPrintingFlagsElideLargeResourceString(flags, 15);
    if (choice == 3)
      mlirOpPrintingFlagsElideLargeResourceString(flags, 16), mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
    if (choice == 4) mlirOpPrintingFlagsPrintGenericOpForm(flags);
    if (choice == 5) mlirOpPrintingFlagsUseLocalScope(flags);
    if (choice == 6) mlirOpPrintingFlagsSkipRegions(flags);
    if (choice == 7) mlirOpPrintingFlagsAssumeVerified(flags);
    mlirOperationPrintWithFlags(root, flags, put, NULL);
    MlirAsmState state = mlirAsmStateCreateForOperation(root, flags);
    for (MlirValue *at =
             (MlirValue[]){mlirBlockGetArgument(body, 0), result(nth(body, 0)), result(nth(body, 1)), {NULL}};
         at->ptr; ++at)
      mlirValuePrintAsOperand(*at, state, put, NULL);
    puts("");
    if (choice == 4) mlirOperationPrintWithState(nth(body, 0), state, put, NULL);
    mlirAsmStateDestroy(state);
    mlirOpPrintingFlagsDestroy(flags);
  }
  mlirModuleDestroy(module);
}

static MlirWalkResult visit(MlirOperation op, void *answerAtB) {
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
  puts(name.data);
  if (mlirStringRefEqual(name, S("t.gone"))) return mlirOperationDestroy(op), MlirWalkResultSkip;
  return mlirStringRefEqual(name, S("t.b")) ? *(MlirWalkResult *)answerAtB : MlirWalkResultAdvance;
}

static void visitTable(MlirOperation table, bool seesAllUses, void *unused) {
  SHOW(mlirOperationGetAttributeByName(table, S("sym_name"))), SHOW(seesAllUses);
}

static void walksAndSymbols(void) {
  for (MlirWalkResult answer = 0; answer < 3; ++answer)
    for (MlirWalkOrder order = 0; order < 2; ++order) {
      MlirModule module = mlirModuleCreateParse(
          context, S("\"t.gone\"() : () -> () \"t.b\"() ({ \"t.c\"() : () -> () }) : () -> () \"t.d\"() : () -> ()"));
      mlirOperationWalk(mlirModuleGetOperation(module), visit, &answer, order);
      mlirModuleDestroy(module);
    }
  MlirModule module = mlirModuleCreateParse(
      context, S("module @top { func.func private @f() func.func @g() { call @f() : () -> () return }"
                 "module @open {} module @shut attributes {sym_visibility = \"private\"} {} }"));
  MlirOperation root = mlirModuleGetOperation(module);
  mlirSymbolTableWalkSymbolTables(root, false, visitTable, NULL);
  MlirSymbolTable table = mlirSymbolTableCreate(root);
  MlirOperation f = mlirSymbolTableLookup(table, S("f")), twin = mlirOperationClone(f);
  SHOW(mlirSymbolTableIsNull(mlirSymbolTableCreate(f)));
  SHOW(mlirSymbolTableLookup(table, S("h")));
  SHOW(mlirSymbolTableInsert(table, twin));
  SHOW(mlirOperationEqual(mlirSymbolTableLookup(table, S("f_0")), twin));
  SHOW(mlirSymbolTableReplaceAllSymbolUses(S("f"), S("f_0"), root));
  mlirSymbolTableErase(table, f);
  SHOW(mlirSymbolTableLookup(table, S("f")));
  SHOW(module);
  SHOW(mlirSymbolTableGetSymbolAttributeName());
  SHOW(mlirSymbolTableGetVisibilityAttributeName());
  mlirSymbolTableDestroy(table);
  mlirModuleDestroy(module);
}

static MlirLogicalResult passOn(MlirDiagnostic diagnostic, void *name) {
  return printf("%s passes ", (char *)name), mlirLogicalResultFailure();
}
static void release(void *name) { printf("%s is released\n", (char *)name); }
static void showTypes(intptr_t length, MlirType *types, void *unused) { SHOW(length), SHOW(types[0]); }

static void diagnosticsAndInference(void) {
  MlirDiagnosticHandlerID handler = mlirContextAttachDiagnosticHandler(context, passOn, "first", release);
  mlirContextAttachDiagnosticHandler(context, passOn, "second", release);
  mlirEmitError(mlirLocationFileLineColGet(context, S("a.c"), 1, 2), "broken");
  mlirContextDetachDiagnosticHandler(context, handler);
  SHOW(mlirModuleCreateParse(context, S("module {")));
  SHOW(mlirOperationCreateParse(context, S("module {} module {}"), S("two")));
  SHOW(mlirModuleCreateParse(context, S("func.func private @f() func.func private @f()")));

  MlirOperation one = constant("1 : i32");
  MlirValue pair[] = {result(one), result(one)};
  MlirTypeID infers = mlirInferTypeOpInterfaceTypeID();
  SHOW(mlirOperationImplementsInterface(one, infers));
  SHOW(mlirOperationImplementsInterfaceStatic(S("func.return"), context, infers));
  SHOW(mlirOperationImplementsInterfaceStatic(S("arith.extsi"), context, infers));
  SHOW(mlirOperationImplementsInterfaceStatic(S("no.op"), context, infers));
  SHOW(mlirInferTypeOpInterfaceInferReturnTypes(S("arith.cmpi"), context, here, 2, pair, mlirAttributeGetNull(), NULL,
                                                0, NULL, showTypes, NULL));
  mlirOperationDestroy(one);
}

int main(void) {
  context = newContext();
  here = mlirLocationUnknownGet(context);
  i1 = mlirIntegerTypeGet(context, 1);
  i32 = mlirIntegerTypeGet(context, 32);
  mlirContextAttachDiagnosticHandler(context, showDiagnostic, NULL, NULL);
  contexts();
  outsideIn();
  lists();
  uses();
  attributes();
  printing();
  walksAndSymbols();
  diagnosticsAndInference();
  mlirContextDestroy(context);
}
