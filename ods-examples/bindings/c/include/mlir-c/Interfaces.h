// Inferred types, memory effects and speculatability.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_INTERFACES_H
#define MLIR_C_INTERFACES_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// With the last answer, the op is speculatable if every op in its regions is.
typedef enum MlirSpeculatability {
  MlirSpeculatabilityNotSpeculatable = 0,
  MlirSpeculatabilitySpeculatable = 1,
  MlirSpeculatabilityRecursivelySpeculatable = 2
} MlirSpeculatability;

/// A kind of effect.
typedef struct MlirMemoryEffect {
  void *ptr;
} MlirMemoryEffect;

/// What an effect acts on.
typedef struct MlirSideEffectResource {
  void *ptr;
} MlirSideEffectResource;

/// An effect with its resource, its target and its details.
typedef struct MlirMemoryEffectInstance {
  void *ptr;
} MlirMemoryEffectInstance;

/// Receives types in an array that is valid only during the call.
typedef void (*MlirTypesCallback)(intptr_t length, MlirType *types, void *user_data);

typedef MlirSpeculatability (*OpdefSpeculatabilityCallback)(MlirOperation op, void *user_data);

/// `construct` and `destruct` may be null.
typedef struct MlirConditionallySpeculatableOpInterfaceCallbacks {
  OpdefUserDataCallback construct;
  OpdefUserDataCallback destruct;
  OpdefSpeculatabilityCallback getSpeculatability;
  void *userData;
} MlirConditionallySpeculatableOpInterfaceCallbacks;

/// Receives effects that are valid only during the call.
typedef void (*MlirMemoryEffectInstancesCallback)(intptr_t length, MlirMemoryEffectInstance *effects, void *user_data);

/// Passes the op's effects to `report`, which copies them. An op for which it passes none has no effect.
typedef void (*OpdefEffectsCallback)(
    MlirOperation op,
    MlirMemoryEffectInstancesCallback report,
    void *report_data,
    void *user_data);

/// `construct` and `destruct` may be null.
typedef struct MlirMemoryEffectsOpInterfaceCallbacks {
  OpdefUserDataCallback construct;
  OpdefUserDataCallback destruct;
  OpdefEffectsCallback getEffects;
  void *userData;
} MlirMemoryEffectsOpInterfaceCallbacks;

/// Takes one of the identifiers below.
extern bool mlirOperationImplementsInterface(MlirOperation op, MlirTypeID id);
extern bool mlirOperationImplementsInterfaceStatic(MlirStringRef name, MlirContext context, MlirTypeID id);

extern MlirTypeID mlirInferTypeOpInterfaceTypeID(void);

/// Hands over the result types that such an op would have. `location` and `attributes` may be null, and
/// `properties` must be: inherent attributes go with the others.
extern MlirLogicalResult mlirInferTypeOpInterfaceInferReturnTypes(
    MlirStringRef name,
    MlirContext context,
    MlirLocation location,
    intptr_t num_operands,
    MlirValue *operands,
    MlirAttribute attributes,
    void *properties,
    intptr_t num_regions,
    MlirRegion *regions,
    MlirTypesCallback callback,
    void *user_data);

extern MlirTypeID mlirConditionallySpeculatableOpInterfaceTypeID(void);

/// An op that answers this already keeps its answer, with a diagnostic.
extern void mlirConditionallySpeculatableOpInterfaceAttachFallbackModel(
    MlirContext context,
    MlirStringRef name,
    MlirConditionallySpeculatableOpInterfaceCallbacks callbacks);

/// An op without the interface is not speculatable.
extern MlirSpeculatability mlirConditionallySpeculatableOpInterfaceGetSpeculatability(MlirOperation op);

extern MlirMemoryEffect mlirMemoryEffectsAllocateGet(void);
extern MlirMemoryEffect mlirMemoryEffectsFreeGet(void);
extern MlirMemoryEffect mlirMemoryEffectsReadGet(void);
extern MlirMemoryEffect mlirMemoryEffectsWriteGet(void);
extern MlirTypeID mlirMemoryEffectGetEffectID(MlirMemoryEffect kind);

/// Memory in general.
extern MlirSideEffectResource mlirSideEffectsDefaultResourceGet(void);

/// The caller owns the instance. `parameters` may be null, and `is_full` says that every element is affected.
extern MlirMemoryEffectInstance mlirMemoryEffectInstanceCreate(
    MlirMemoryEffect kind,
    MlirAttribute parameters,
    int stage,
    bool is_full,
    MlirSideEffectResource resource);
extern MlirMemoryEffectInstance mlirMemoryEffectInstanceCreateForOpOperand(
    MlirMemoryEffect kind,
    MlirOpOperand usage,
    MlirAttribute parameters,
    int stage,
    bool is_full,
    MlirSideEffectResource resource);
extern MlirMemoryEffectInstance mlirMemoryEffectInstanceCreateForOpResult(
    MlirMemoryEffect kind,
    MlirValue result,
    MlirAttribute parameters,
    int stage,
    bool is_full,
    MlirSideEffectResource resource);
extern MlirMemoryEffectInstance mlirMemoryEffectInstanceCreateForBlockArgument(
    MlirMemoryEffect kind,
    MlirValue argument,
    MlirAttribute parameters,
    int stage,
    bool is_full,
    MlirSideEffectResource resource);
extern MlirMemoryEffectInstance mlirMemoryEffectInstanceCreateForSymbol(
    MlirMemoryEffect kind,
    MlirAttribute reference,
    MlirAttribute parameters,
    int stage,
    bool is_full,
    MlirSideEffectResource resource);

extern MlirMemoryEffectInstance mlirMemoryEffectInstanceClone(MlirMemoryEffectInstance effect);
extern void mlirMemoryEffectInstanceDestroy(MlirMemoryEffectInstance effect);
extern MlirMemoryEffect mlirMemoryEffectInstanceGetEffect(MlirMemoryEffectInstance effect);
extern MlirSideEffectResource mlirMemoryEffectInstanceGetResource(MlirMemoryEffectInstance effect);
extern int mlirMemoryEffectInstanceGetStage(MlirMemoryEffectInstance effect);
extern bool mlirMemoryEffectInstanceGetEffectOnFullRegion(MlirMemoryEffectInstance effect);

/// This and the next two return null if the effect has no such part.
extern MlirAttribute mlirMemoryEffectInstanceGetParameters(MlirMemoryEffectInstance effect);
extern MlirValue mlirMemoryEffectInstanceGetValue(MlirMemoryEffectInstance effect);
extern MlirAttribute mlirMemoryEffectInstanceGetSymbolRef(MlirMemoryEffectInstance effect);

extern MlirTypeID mlirMemoryEffectsOpInterfaceTypeID(void);

/// An op that has a model or no effects already stays as it is, with a diagnostic.
extern void mlirMemoryEffectsOpInterfaceAttachFallbackModel(
    MlirContext context,
    MlirStringRef name,
    MlirMemoryEffectsOpInterfaceCallbacks callbacks);

/// Calls `callback` once, with the effects of the op itself. The op must have the interface.
extern void mlirMemoryEffectsOpInterfaceGetEffects(
    MlirOperation op,
    MlirMemoryEffectInstancesCallback callback,
    void *user_data);

#ifdef __cplusplus
}
#endif

#endif
