// Pass managers, and passes that are written in C.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_PASS_H
#define MLIR_C_PASS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirPass {
  void *ptr;
} MlirPass;

typedef enum MlirPassDisplayMode {
  MLIR_PASS_DISPLAY_MODE_LIST = 0,
  MLIR_PASS_DISPLAY_MODE_PIPELINE = 1
} MlirPassDisplayMode;

typedef struct MlirPassManager {
  void *ptr;
} MlirPassManager;
static inline bool mlirPassManagerIsNull(MlirPassManager handle) { return !handle.ptr; }

/// The pipeline for one kind of op. It belongs to a pass manager.
typedef struct MlirOpPassManager {
  void *ptr;
} MlirOpPassManager;

/// One run of a pass that is written in C.
typedef struct MlirExternalPass {
  void *ptr;
} MlirExternalPass;

typedef MlirLogicalResult (*OpdefPassInitializeCallback)(MlirContext context, void *user_data);

typedef void *(*OpdefPassCloneCallback)(void *user_data);

typedef void (*OpdefPassRunCallback)(MlirOperation op, MlirExternalPass pass, void *user_data);

/// Only `run` is required. `initialize` is called before the first run. `clone` never is, as the pass stays on the
/// calling thread.
typedef struct MlirExternalPassCallbacks {
  OpdefUserDataCallback construct;
  OpdefUserDataCallback destruct;
  OpdefPassInitializeCallback initialize;
  OpdefPassCloneCallback clone;
  OpdefPassRunCallback run;
} MlirExternalPassCallbacks;

/// A pass manager for an op of any kind that is isolated from above.
extern MlirPassManager mlirPassManagerCreate(MlirContext context);
extern MlirPassManager mlirPassManagerCreateOnOperation(MlirContext context, MlirStringRef anchor);
extern void mlirPassManagerDestroy(MlirPassManager manager);
extern MlirOpPassManager mlirPassManagerGetAsOpPassManager(MlirPassManager manager);
extern MlirOpPassManager mlirPassManagerGetNestedUnder(MlirPassManager manager, MlirStringRef name);
extern void mlirPassManagerAddOwnedPass(MlirPassManager manager, MlirPass pass);
extern MlirLogicalResult mlirPassManagerRunOnOp(MlirPassManager manager, MlirOperation op);

/// Whether to verify after each pass that changed something. The default is yes.
extern void mlirPassManagerEnableVerifier(MlirPassManager manager, bool enable);

/// Prints to the standard error, so `directory` must be empty.
extern void mlirPassManagerEnableIRPrinting(
    MlirPassManager manager,
    bool before,
    bool after,
    bool shows_module,
    bool only_after_change,
    bool only_after_failure,
    MlirOpPrintingFlags flags,
    MlirStringRef directory);

/// This and the next print a report to the standard error after each run.
extern void mlirPassManagerEnableTiming(MlirPassManager manager);
extern void mlirPassManagerEnableStatistics(MlirPassManager manager, MlirPassDisplayMode mode);

/// Appends a pipeline for each op of that name directly in this pipeline's op.
extern MlirOpPassManager mlirOpPassManagerGetNestedUnder(MlirOpPassManager pipeline, MlirStringRef name);

/// A pass for another kind of op is nested.
extern void mlirOpPassManagerAddOwnedPass(MlirOpPassManager pipeline, MlirPass pass);

/// Appends a list such as `cse,func.func(canonicalize)`. The callback gets any error.
extern MlirLogicalResult mlirOpPassManagerAddPipeline(
    MlirOpPassManager pipeline,
    MlirStringRef text,
    MlirStringCallback callback,
    void *user_data);

/// Replaces the pipeline with one such as `builtin.module(cse)`. The callback gets any error.
extern MlirLogicalResult mlirParsePassPipeline(
    MlirOpPassManager pipeline,
    MlirStringRef text,
    MlirStringCallback callback,
    void *user_data);
extern void mlirPrintPassPipeline(MlirOpPassManager pipeline, MlirStringCallback callback, void *user_data);

/// `op_name` is empty for a pass on any op. `construct` is called now, and `destruct` when the pass manager that
/// owns the pass is destroyed.
extern MlirPass mlirCreateExternalPass(
    MlirTypeID id,
    MlirStringRef name,
    MlirStringRef argument,
    MlirStringRef description,
    MlirStringRef op_name,
    intptr_t num_dialects,
    MlirDialectHandle *dialects,
    MlirExternalPassCallbacks callbacks,
    void *user_data);
extern void mlirExternalPassSignalFailure(MlirExternalPass pass);

#ifdef __cplusplus
}
#endif

#endif
