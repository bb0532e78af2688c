// Contexts, locations, ops, regions, blocks, values and symbol tables.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_IR_H
#define MLIR_C_IR_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Owns all IR, types and attributes that are made with it.
typedef struct MlirContext {
  void *ptr;
} MlirContext;
static inline bool mlirContextIsNull(MlirContext handle) { return !handle.ptr; }

typedef struct MlirDialect {
  void *ptr;
} MlirDialect;
static inline bool mlirDialectIsNull(MlirDialect handle) { return !handle.ptr; }

typedef struct MlirLocation {
  const void *ptr;
} MlirLocation;
static inline bool mlirLocationIsNull(MlirLocation handle) { return !handle.ptr; }

typedef struct MlirModule {
  const void *ptr;
} MlirModule;
static inline bool mlirModuleIsNull(MlirModule handle) { return !handle.ptr; }

typedef struct MlirOperation {
  void *ptr;
} MlirOperation;
static inline bool mlirOperationIsNull(MlirOperation handle) { return !handle.ptr; }

typedef struct MlirRegion {
  void *ptr;
} MlirRegion;
static inline bool mlirRegionIsNull(MlirRegion handle) { return !handle.ptr; }

typedef struct MlirBlock {
  void *ptr;
} MlirBlock;
static inline bool mlirBlockIsNull(MlirBlock handle) { return !handle.ptr; }

typedef struct MlirValue {
  const void *ptr;
} MlirValue;
static inline bool mlirValueIsNull(MlirValue handle) { return !handle.ptr; }

/// One use of a value.
typedef struct MlirOpOperand {
  void *ptr;
} MlirOpOperand;

typedef struct MlirType {
  const void *ptr;
} MlirType;
static inline bool mlirTypeIsNull(MlirType handle) { return !handle.ptr; }

typedef struct MlirAttribute {
  const void *ptr;
} MlirAttribute;
static inline bool mlirAttributeIsNull(MlirAttribute handle) { return !handle.ptr; }

/// A uniqued string.
typedef struct MlirIdentifier {
  const void *ptr;
} MlirIdentifier;

/// A set of dialects to give to contexts.
typedef struct MlirDialectRegistry {
  void *ptr;
} MlirDialectRegistry;
static inline bool mlirDialectRegistryIsNull(MlirDialectRegistry handle) { return !handle.ptr; }

/// One of the library's dialects. The headers under `Dialect` have a function for each.
typedef struct MlirDialectHandle {
  const void *ptr;
} MlirDialectHandle;

/// Skipping leaves out what is inside the op, in a pre-order walk.
typedef enum MlirWalkResult {
  MlirWalkResultAdvance = 0,
  MlirWalkResultInterrupt = 1,
  MlirWalkResultSkip = 2
} MlirWalkResult;

typedef enum MlirWalkOrder {
  MlirWalkPreOrder = 0,
  MlirWalkPostOrder = 1
} MlirWalkOrder;

typedef struct MlirOpPrintingFlags {
  void *ptr;
} MlirOpPrintingFlags;

/// Printing flags, and the names of values for as long as the IR does not change.
typedef struct MlirAsmState {
  void *ptr;
} MlirAsmState;

typedef struct MlirBytecodeWriterConfig {
  void *ptr;
} MlirBytecodeWriterConfig;

/// The symbols directly in an op, by name. It stays right while they are added and erased through it.
typedef struct MlirSymbolTable {
  void *ptr;
} MlirSymbolTable;
static inline bool mlirSymbolTableIsNull(MlirSymbolTable handle) { return !handle.ptr; }

typedef struct MlirNamedAttribute {
  MlirIdentifier name;
  MlirAttribute attribute;
} MlirNamedAttribute;

/// Describes an op. The arrays come from `malloc`, and `mlirOperationCreate` frees them. The name is not copied.
typedef struct MlirOperationState {
  MlirStringRef name;
  MlirLocation location;
  intptr_t nResults;
  MlirType *results;
  intptr_t nOperands;
  MlirValue *operands;
  intptr_t nRegions;
  MlirRegion *regions;
  intptr_t nSuccessors;
  MlirBlock *successors;
  intptr_t nAttributes;
  MlirNamedAttribute *attributes;
  bool enableResultTypeInference;
} MlirOperationState;

typedef MlirWalkResult (*MlirOperationWalkCallback)(MlirOperation op, void *user_data);

/// Also learns whether the IR at hand has every use of the table's symbols.
typedef void (*OpdefSymbolTableCallback)(MlirOperation table, bool sees_all_uses, void *user_data);

/// A context with only the builtin dialect, and with threads on.
extern MlirContext mlirContextCreate(void);
extern MlirContext mlirContextCreateWithThreading(bool has_threads);
extern MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool has_threads);
extern bool mlirContextEqual(MlirContext lhs, MlirContext rhs);

/// Also frees any IR that is left in the context.
extern void mlirContextDestroy(MlirContext context);
extern void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow);
extern bool mlirContextGetAllowUnregisteredDialects(MlirContext context);
extern void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry);
extern intptr_t mlirContextGetNumRegisteredDialects(MlirContext context);

/// A registered dialect is ready for use. It counts as loaded once it is asked for, or one of its ops is made.
extern intptr_t mlirContextGetNumLoadedDialects(MlirContext context);

/// Returns null if the dialect is not registered.
extern MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name);
extern void mlirContextLoadAllAvailableDialects(MlirContext context);

/// Whether a loaded dialect defines the op.
extern bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name);
extern void mlirContextEnableMultithreading(MlirContext context, bool enable);

/// Turns threads on, and takes them from `pool` for as long as that exists.
extern void mlirContextSetThreadPool(MlirContext context, MlirLlvmThreadPool pool);

/// A context without a pool of its own gets one, which it shares with the others that ask.
extern MlirLlvmThreadPool mlirContextGetThreadPool(MlirContext context);
extern unsigned mlirContextGetNumThreads(MlirContext context);
extern MlirContext mlirDialectGetContext(MlirDialect dialect);
extern bool mlirDialectEqual(MlirDialect lhs, MlirDialect rhs);
extern MlirStringRef mlirDialectGetNamespace(MlirDialect dialect);
extern MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle);
extern void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry);
extern void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context);
extern MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context);
extern MlirDialectRegistry mlirDialectRegistryCreate(void);
extern void mlirDialectRegistryDestroy(MlirDialectRegistry registry);

extern MlirContext mlirLocationGetContext(MlirLocation value);
extern bool mlirLocationEqual(MlirLocation lhs, MlirLocation rhs);
extern void mlirLocationPrint(MlirLocation value, MlirStringCallback callback, void *user_data);

extern bool mlirLocationIsAFileLineColRange(MlirLocation location);
extern MlirTypeID mlirLocationFileLineColRangeGetTypeID(void);
extern bool mlirLocationIsACallSite(MlirLocation location);
extern MlirTypeID mlirLocationCallSiteGetTypeID(void);
extern bool mlirLocationIsAFused(MlirLocation location);
extern MlirTypeID mlirLocationFusedGetTypeID(void);
extern bool mlirLocationIsAName(MlirLocation location);
extern MlirTypeID mlirLocationNameGetTypeID(void);

extern MlirAttribute mlirLocationGetAttribute(MlirLocation location);

/// Returns null if the attribute is no location.
extern MlirLocation mlirLocationFromAttribute(MlirAttribute attr);
extern MlirLocation mlirLocationUnknownGet(MlirContext context);
extern MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef file, unsigned line, unsigned column);
extern MlirLocation mlirLocationFileLineColRangeGet(
    MlirContext context,
    MlirStringRef file,
    unsigned line,
    unsigned column,
    unsigned end_line,
    unsigned end_column);
extern MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location);
extern int mlirLocationFileLineColRangeGetStartLine(MlirLocation location);
extern int mlirLocationFileLineColRangeGetStartColumn(MlirLocation location);
extern int mlirLocationFileLineColRangeGetEndLine(MlirLocation location);
extern int mlirLocationFileLineColRangeGetEndColumn(MlirLocation location);
extern MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation caller);
extern MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location);
extern MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location);

/// `metadata` may be null. Without it, a single location stays as it is.
extern MlirLocation mlirLocationFusedGet(
    MlirContext context,
    intptr_t length,
    const MlirLocation *locations,
    MlirAttribute metadata);
extern unsigned mlirLocationFusedGetNumLocations(MlirLocation location);

/// `parts` needs room for them all.
extern void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *parts);
extern MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location);

/// `child` may be null.
extern MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child);
extern MlirIdentifier mlirLocationNameGetName(MlirLocation location);
extern MlirLocation mlirLocationNameGetChildLoc(MlirLocation location);

/// The caller owns the module.
extern MlirModule mlirModuleCreateEmpty(MlirLocation location);

/// Reads and verifies a module, or ops to put in one. Returns null after a diagnostic.
extern MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef source);
extern MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef path);

/// Reads and verifies exactly one op, which the caller owns. Returns null after a diagnostic.
extern MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef source, MlirStringRef file);
extern void mlirModuleDestroy(MlirModule module);
extern MlirContext mlirModuleGetContext(MlirModule module);
extern MlirBlock mlirModuleGetBody(MlirModule module);
extern MlirOperation mlirModuleGetOperation(MlirModule module);

/// Returns null if the op is no module.
extern MlirModule mlirModuleFromOperation(MlirOperation op);
extern bool mlirModuleEqual(MlirModule lhs, MlirModule rhs);
extern size_t mlirModuleHashValue(MlirModule module);

extern MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation location);
extern void mlirOperationStateAddResults(MlirOperationState *state, intptr_t length, const MlirType *results);
extern void mlirOperationStateAddOperands(MlirOperationState *state, intptr_t length, const MlirValue *operands);

/// The op will own the regions. Their handles stay valid.
extern void mlirOperationStateAddOwnedRegions(MlirOperationState *state, intptr_t length, const MlirRegion *regions);
extern void mlirOperationStateAddSuccessors(MlirOperationState *state, intptr_t length, const MlirBlock *successors);
extern void mlirOperationStateAddAttributes(
    MlirOperationState *state,
    intptr_t length,
    const MlirNamedAttribute *attributes);
extern void mlirOperationStateEnableResultTypeInference(MlirOperationState *state);

/// Makes an op in no block, which the caller owns, and uses the state up. Returns null after a diagnostic if the
/// result types cannot be inferred. Nothing is verified.
extern MlirOperation mlirOperationCreate(MlirOperationState *state);

/// A deep copy in no block, which the caller owns.
extern MlirOperation mlirOperationClone(MlirOperation op);

/// An op in a block stays, with a diagnostic, if a result has uses.
extern void mlirOperationDestroy(MlirOperation op);

/// The caller then owns the op.
extern void mlirOperationRemoveFromParent(MlirOperation op);
extern void mlirOperationMoveAfter(MlirOperation op, MlirOperation other);
extern void mlirOperationMoveBefore(MlirOperation op, MlirOperation other);

/// Returns false after a diagnostic if the op, or one in it, is invalid.
extern bool mlirOperationVerify(MlirOperation op);
extern bool mlirOperationEqual(MlirOperation lhs, MlirOperation rhs);
extern size_t mlirOperationHashValue(MlirOperation op);
extern MlirContext mlirOperationGetContext(MlirOperation op);
extern MlirIdentifier mlirOperationGetName(MlirOperation op);

/// Returns null for an unregistered op.
extern MlirTypeID mlirOperationGetTypeID(MlirOperation op);

/// Takes the identifier of a trait from `ExtensibleDialect.h`.
extern bool mlirOperationNameHasTrait(MlirStringRef name, MlirTypeID id, MlirContext context);
extern MlirLocation mlirOperationGetLocation(MlirOperation op);
extern void mlirOperationSetLocation(MlirOperation op, MlirLocation location);
extern MlirBlock mlirOperationGetBlock(MlirOperation op);
extern MlirOperation mlirOperationGetParentOperation(MlirOperation op);
extern MlirOperation mlirOperationGetNextInBlock(MlirOperation op);
extern bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other);
extern intptr_t mlirOperationGetNumRegions(MlirOperation op);
extern MlirRegion mlirOperationGetRegion(MlirOperation op, intptr_t position);
extern MlirRegion mlirOperationGetFirstRegion(MlirOperation op);
extern intptr_t mlirOperationGetNumOperands(MlirOperation op);
extern MlirValue mlirOperationGetOperand(MlirOperation op, intptr_t position);
extern MlirOpOperand mlirOperationGetOpOperand(MlirOperation op, intptr_t position);
extern void mlirOperationSetOperand(MlirOperation op, intptr_t position, MlirValue value);
extern void mlirOperationSetOperands(MlirOperation op, intptr_t length, const MlirValue *operands);

/// Changes the operands of this op only.
extern void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue old, MlirValue replacement);
extern intptr_t mlirOperationGetNumResults(MlirOperation op);
extern MlirValue mlirOperationGetResult(MlirOperation op, intptr_t position);
extern intptr_t mlirOperationGetNumSuccessors(MlirOperation op);
extern MlirBlock mlirOperationGetSuccessor(MlirOperation op, intptr_t position);
extern void mlirOperationSetSuccessor(MlirOperation op, intptr_t position, MlirBlock block);

/// Whether the op's definition has an attribute of this name, be it set or not.
extern bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name);
extern MlirAttribute mlirOperationGetInherentAttributeByName(MlirOperation op, MlirStringRef name);

/// A null attribute unsets it.
extern void mlirOperationSetInherentAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr);
extern intptr_t mlirOperationGetNumDiscardableAttributes(MlirOperation op);

/// They are sorted by name.
extern MlirNamedAttribute mlirOperationGetDiscardableAttribute(MlirOperation op, intptr_t position);
extern MlirAttribute mlirOperationGetDiscardableAttributeByName(MlirOperation op, MlirStringRef name);
extern void mlirOperationSetDiscardableAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr);

/// Returns whether there was one.
extern bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name);

/// This and the next four are about the inherent and the discardable attributes together.
extern intptr_t mlirOperationGetNumAttributes(MlirOperation op);
extern MlirNamedAttribute mlirOperationGetAttribute(MlirOperation op, intptr_t position);
extern MlirAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name);
extern void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr);
extern bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name);

/// The callback may erase the op that it gets: in post-order, or if it then skips the op.
extern void mlirOperationWalk(
    MlirOperation op,
    MlirOperationWalkCallback callback,
    void *user_data,
    MlirWalkOrder order);

/// The caller owns the region.
extern MlirRegion mlirRegionCreate(void);

/// Destroys a region that no op has taken, with its blocks.
extern void mlirRegionDestroy(MlirRegion region);
extern bool mlirRegionEqual(MlirRegion lhs, MlirRegion rhs);
extern MlirBlock mlirRegionGetFirstBlock(MlirRegion region);
extern MlirRegion mlirRegionGetNextInOperation(MlirRegion region);
extern void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block);

/// Takes time for each block of the region.
extern void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t position, MlirBlock block);

/// With a null reference, the block becomes the first.
extern void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block);

/// With a null reference, the block becomes the last.
extern void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block);

/// Destroys the blocks of `target`, and moves those of `source` there.
extern void mlirRegionTakeBody(MlirRegion target, MlirRegion source);

/// The caller owns the block. There is one location for each argument.
extern MlirBlock mlirBlockCreate(intptr_t length, const MlirType *types, const MlirLocation *locations);
extern void mlirBlockDestroy(MlirBlock block);

/// Takes the block out of its region. The caller then owns it.
extern void mlirBlockDetach(MlirBlock block);
extern bool mlirBlockEqual(MlirBlock lhs, MlirBlock rhs);
extern MlirOperation mlirBlockGetParentOperation(MlirBlock block);
extern MlirRegion mlirBlockGetParentRegion(MlirBlock block);
extern MlirBlock mlirBlockGetNextInRegion(MlirBlock block);
extern MlirOperation mlirBlockGetFirstOperation(MlirBlock block);

/// Returns null unless the last op is known to be a terminator.
extern MlirOperation mlirBlockGetTerminator(MlirBlock block);
extern void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation op);

/// Takes time for each op before the position.
extern void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t position, MlirOperation op);

/// With a null reference, the op becomes the first.
extern void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference, MlirOperation op);

/// With a null reference, the op becomes the last.
extern void mlirBlockInsertOwnedOperationBefore(MlirBlock block, MlirOperation reference, MlirOperation op);
extern intptr_t mlirBlockGetNumArguments(MlirBlock block);
extern MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t position);
extern MlirValue mlirBlockAddArgument(MlirBlock block, MlirType ty, MlirLocation location);
extern MlirValue mlirBlockInsertArgument(MlirBlock block, intptr_t position, MlirType ty, MlirLocation location);

/// An argument that has uses stays, with a diagnostic.
extern void mlirBlockEraseArgument(MlirBlock block, unsigned position);
extern intptr_t mlirBlockGetNumSuccessors(MlirBlock block);
extern MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t position);

/// This and the next take time for each predecessor.
extern intptr_t mlirBlockGetNumPredecessors(MlirBlock block);
extern MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t position);

extern bool mlirValueEqual(MlirValue lhs, MlirValue rhs);
extern MlirContext mlirValueGetContext(MlirValue value);
extern MlirLocation mlirValueGetLocation(MlirValue value);
extern MlirType mlirValueGetType(MlirValue value);
extern void mlirValueSetType(MlirValue value, MlirType ty);
extern bool mlirValueIsABlockArgument(MlirValue value);
extern MlirBlock mlirBlockArgumentGetOwner(MlirValue value);
extern intptr_t mlirBlockArgumentGetArgNumber(MlirValue value);
extern void mlirBlockArgumentSetType(MlirValue value, MlirType ty);
extern void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation location);
extern bool mlirValueIsAOpResult(MlirValue value);
extern MlirOperation mlirOpResultGetOwner(MlirValue value);
extern intptr_t mlirOpResultGetResultNumber(MlirValue value);
extern void mlirValueReplaceAllUsesOfWith(MlirValue old, MlirValue replacement);
extern void mlirValueReplaceAllUsesExcept(
    MlirValue old,
    MlirValue replacement,
    intptr_t length,
    MlirOperation *exceptions);

/// Returns null if the value is unused.
extern MlirOpOperand mlirValueGetFirstUse(MlirValue value);
extern bool mlirOpOperandIsNull(MlirOpOperand usage);

/// Returns null after the last use, and for null.
extern MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand usage);
extern MlirValue mlirOpOperandGetValue(MlirOpOperand usage);
extern MlirOperation mlirOpOperandGetOwner(MlirOpOperand usage);
extern unsigned mlirOpOperandGetOperandNumber(MlirOpOperand usage);

extern MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void);
extern void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags);

/// Leaves out the elements of a constant that has more than `limit` and is no splat.
extern void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags, intptr_t limit);

/// Leaves out the data of a resource whose text is longer than `limit`.
extern void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags, intptr_t limit);

/// Locations are printed in the form that reads back, whatever the last argument says.
extern void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool pretty_form);
extern void mlirOpPrintingFlagsPrintGenericOpForm(MlirOpPrintingFlags flags);

/// Without this, an invalid op is printed in generic form.
extern void mlirOpPrintingFlagsAssumeVerified(MlirOpPrintingFlags flags);

/// Prints no aliases and no resources.
extern void mlirOpPrintingFlagsUseLocalScope(MlirOpPrintingFlags flags);
extern void mlirOpPrintingFlagsSkipRegions(MlirOpPrintingFlags flags);

/// The flags are copied.
extern MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags);
extern MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags);
extern void mlirAsmStateDestroy(MlirAsmState state);
extern void mlirOperationPrint(MlirOperation op, MlirStringCallback callback, void *user_data);
extern void mlirOperationPrintWithFlags(
    MlirOperation op,
    MlirOpPrintingFlags flags,
    MlirStringCallback callback,
    void *user_data);

/// `state` may be null.
extern void mlirOperationPrintWithState(
    MlirOperation op,
    MlirAsmState state,
    MlirStringCallback callback,
    void *user_data);

/// Prints to the standard error.
extern void mlirOperationDump(MlirOperation op);
extern void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *user_data);

/// Prints the op that defines the value, or describes the argument.
extern void mlirValuePrint(MlirValue value, MlirStringCallback callback, void *user_data);

/// Prints to the standard error.
extern void mlirValueDump(MlirValue value);

/// Prints the name of the value, such as `%0`.
extern void mlirValuePrintAsOperand(MlirValue value, MlirAsmState state, MlirStringCallback callback, void *user_data);

extern MlirBytecodeWriterConfig mlirBytecodeWriterConfigCreate(void);
extern void mlirBytecodeWriterConfigDestroy(MlirBytecodeWriterConfig config);

/// Writing fails for any version but the current one, which is 6.
extern void mlirBytecodeWriterConfigDesiredEmitVersion(MlirBytecodeWriterConfig config, int64_t version);
extern void mlirOperationWriteBytecode(MlirOperation op, MlirStringCallback callback, void *user_data);
extern MlirLogicalResult mlirOperationWriteBytecodeWithConfig(
    MlirOperation op,
    MlirBytecodeWriterConfig config,
    MlirStringCallback callback,
    void *user_data);

extern MlirContext mlirTypeGetContext(MlirType value);
extern bool mlirTypeEqual(MlirType lhs, MlirType rhs);
extern void mlirTypePrint(MlirType value, MlirStringCallback callback, void *user_data);

/// Prints to the standard error.
extern void mlirTypeDump(MlirType value);

/// Returns null after a diagnostic.
extern MlirType mlirTypeParseGet(MlirContext context, MlirStringRef text);
extern MlirTypeID mlirTypeGetTypeID(MlirType ty);
extern MlirDialect mlirTypeGetDialect(MlirType ty);

extern MlirContext mlirAttributeGetContext(MlirAttribute value);
extern bool mlirAttributeEqual(MlirAttribute lhs, MlirAttribute rhs);
extern void mlirAttributePrint(MlirAttribute value, MlirStringCallback callback, void *user_data);

/// Prints to the standard error.
extern void mlirAttributeDump(MlirAttribute value);

/// Returns null after a diagnostic.
extern MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef text);

/// Returns `none` for an attribute that has no type.
extern MlirType mlirAttributeGetType(MlirAttribute attr);
extern MlirTypeID mlirAttributeGetTypeID(MlirAttribute attr);
extern MlirDialect mlirAttributeGetDialect(MlirAttribute attr);
extern MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attribute);
extern MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef text);
extern MlirContext mlirIdentifierGetContext(MlirIdentifier identifier);
extern bool mlirIdentifierEqual(MlirIdentifier lhs, MlirIdentifier rhs);
extern MlirStringRef mlirIdentifierStr(MlirIdentifier identifier);

extern MlirStringRef mlirSymbolTableGetSymbolAttributeName(void);
extern MlirStringRef mlirSymbolTableGetVisibilityAttributeName(void);

/// Returns null if the op is no symbol table.
extern MlirSymbolTable mlirSymbolTableCreate(MlirOperation table);
extern void mlirSymbolTableDestroy(MlirSymbolTable table);
extern MlirOperation mlirSymbolTableLookup(MlirSymbolTable table, MlirStringRef name);

/// Moves the op into the table unless it is there, renames it if its name is taken, and returns the name.
extern MlirAttribute mlirSymbolTableInsert(MlirSymbolTable table, MlirOperation op);

/// Destroys the op.
extern void mlirSymbolTableErase(MlirSymbolTable table, MlirOperation handle);

/// Changes the references inside `scope`, but not those in nested tables. Fails if an unregistered op might be one.
extern MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(
    MlirStringRef old,
    MlirStringRef name,
    MlirOperation scope);

/// Visits the tables in post-order.
extern void mlirSymbolTableWalkSymbolTables(
    MlirOperation root,
    bool sees_all_uses,
    OpdefSymbolTableCallback callback,
    void *user_data);

#ifdef __cplusplus
}
#endif

#endif
