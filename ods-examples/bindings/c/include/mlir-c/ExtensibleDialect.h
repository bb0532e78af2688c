// Traits, patterns, types and attributes of dialects that were loaded from IRDL.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_EXTENSIBLEDIALECT_H
#define MLIR_C_EXTENSIBLEDIALECT_H

#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirDynamicOpDefinition {
  void *ptr;
} MlirDynamicOpDefinition;

/// A trait that is yet to be attached.
typedef struct MlirDynamicOpTrait {
  void *ptr;
} MlirDynamicOpTrait;

typedef struct MlirDynamicTypeDefinition {
  void *ptr;
} MlirDynamicTypeDefinition;

typedef struct MlirDynamicAttrDefinition {
  void *ptr;
} MlirDynamicAttrDefinition;

/// Says what is wrong with `mlirEmitError`, and cannot change the IR.
typedef MlirLogicalResult (*OpdefVerifyCallback)(MlirOperation op, void *user_data);

/// Each may be null. `verifyRegionTrait` runs once the ops in the regions are known to be valid.
typedef struct MlirDynamicOpTraitCallbacks {
  OpdefUserDataCallback construct;
  OpdefUserDataCallback destruct;
  OpdefVerifyCallback verifyTrait;
  OpdefVerifyCallback verifyRegionTrait;
} MlirDynamicOpTraitCallbacks;

/// Adds patterns to a set that it does not own.
typedef void (*MlirDynamicOpDefinitionGetCanonicalizationPatternsFn)(
    MlirRewritePatternSet patterns,
    MlirContext context,
    void *user_data);

typedef void (*MlirDynamicOpDefinitionDestructUserDataFn)(void *user_data);

/// Whether the dialect was loaded from IRDL.
extern bool mlirDialectIsAExtensibleDialect(MlirDialect dialect);

/// Returns null unless an extensible dialect has the op.
extern MlirDynamicOpDefinition mlirDynamicOpDefinitionLookup(MlirStringRef name, MlirContext context);

/// The op ends a block.
extern MlirDynamicOpTrait mlirDynamicOpTraitIsTerminatorCreate(void);
extern MlirTypeID mlirDynamicOpTraitIsTerminatorGetTypeID(void);

/// The op's blocks need no terminator.
extern MlirDynamicOpTrait mlirDynamicOpTraitNoTerminatorCreate(void);
extern MlirTypeID mlirDynamicOpTraitNoTerminatorGetTypeID(void);

/// The op's regions use no value from outside. This must be attached before the first such op is made.
extern MlirDynamicOpTrait mlirDynamicOpTraitIsIsolatedFromAboveCreate(void);
extern MlirTypeID mlirDynamicOpTraitIsIsolatedFromAboveGetTypeID(void);

/// The op's effects are those of the ops in its regions, and any that its model lists.
extern MlirDynamicOpTrait mlirDynamicOpTraitRecursiveMemoryEffectsCreate(void);
extern MlirTypeID mlirDynamicOpTraitRecursiveMemoryEffectsGetTypeID(void);

/// `construct` is called now, and `destruct` when the trait is refused or destroyed, or its context is.
extern MlirDynamicOpTrait mlirDynamicOpTraitCreate(
    MlirTypeID id,
    MlirDynamicOpTraitCallbacks callbacks,
    void *user_data);

/// Destroys a trait that was not attached.
extern void mlirDynamicOpTraitDestroy(MlirDynamicOpTrait op_trait);

/// Uses the trait up. Returns false if the op has it already, or after a diagnostic if it cannot have it.
extern bool mlirDynamicOpTraitAttach(MlirDynamicOpTrait op_trait, MlirStringRef name, MlirContext context);
extern bool mlirDynamicOpDefinitionAddTrait(MlirDynamicOpDefinition definition, MlirDynamicOpTrait op_trait);

/// `add_patterns` is called before the next run of a pass manager. `destruct` may be null, and is called when the
/// callback is replaced or the context is destroyed.
extern void mlirDynamicOpDefinitionSetGetCanonicalizationPatternsFn(
    MlirDynamicOpDefinition definition,
    MlirDynamicOpDefinitionGetCanonicalizationPatternsFn add_patterns,
    MlirDynamicOpDefinitionDestructUserDataFn destruct,
    void *user_data);

/// Takes the name without the dialect's, and returns null if there is no such definition.
extern MlirDynamicTypeDefinition mlirExtensibleDialectLookupTypeDefinition(MlirDialect dialect, MlirStringRef name);
extern MlirTypeID mlirDynamicTypeDefinitionGetTypeID(MlirDynamicTypeDefinition definition);
extern MlirStringRef mlirDynamicTypeDefinitionGetName(MlirDynamicTypeDefinition definition);
extern MlirDialect mlirDynamicTypeDefinitionGetDialect(MlirDynamicTypeDefinition definition);

/// Returns null after a diagnostic if the parameters break the definition.
extern MlirType mlirDynamicTypeGet(MlirDynamicTypeDefinition definition, MlirAttribute *params, intptr_t length);
extern bool mlirTypeIsADynamicType(MlirType value);
extern MlirDynamicTypeDefinition mlirDynamicTypeGetTypeDef(MlirType value);
extern intptr_t mlirDynamicTypeGetNumParams(MlirType value);
extern MlirAttribute mlirDynamicTypeGetParam(MlirType value, intptr_t position);

/// Takes the name without the dialect's, and returns null if there is no such definition.
extern MlirDynamicAttrDefinition mlirExtensibleDialectLookupAttrDefinition(MlirDialect dialect, MlirStringRef name);
extern MlirTypeID mlirDynamicAttrDefinitionGetTypeID(MlirDynamicAttrDefinition definition);
extern MlirStringRef mlirDynamicAttrDefinitionGetName(MlirDynamicAttrDefinition definition);
extern MlirDialect mlirDynamicAttrDefinitionGetDialect(MlirDynamicAttrDefinition definition);

/// Returns null after a diagnostic if the parameters break the definition.
extern MlirAttribute mlirDynamicAttrGet(MlirDynamicAttrDefinition definition, MlirAttribute *params, intptr_t length);
extern bool mlirAttributeIsADynamicAttr(MlirAttribute value);
extern MlirDynamicAttrDefinition mlirDynamicAttrGetAttrDef(MlirAttribute value);
extern intptr_t mlirDynamicAttrGetNumParams(MlirAttribute value);
extern MlirAttribute mlirDynamicAttrGetParam(MlirAttribute value, intptr_t position);

#ifdef __cplusplus
}
#endif

#endif
