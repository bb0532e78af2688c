// Rewriters, patterns, and the drivers that apply them.
// Generated from the sources of opdef-c.

#ifndef MLIR_C_REWRITE_H
#define MLIR_C_REWRITE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirRewriterBase {
  void *ptr;
} MlirRewriterBase;

typedef struct MlirRewritePattern {
  const void *ptr;
} MlirRewritePattern;

typedef struct MlirRewritePatternSet {
  void *ptr;
} MlirRewritePatternSet;

typedef struct MlirFrozenRewritePatternSet {
  void *ptr;
} MlirFrozenRewritePatternSet;

/// The rewriter of one attempt to apply a pattern. It starts before the root.
typedef struct MlirPatternRewriter {
  void *ptr;
} MlirPatternRewriter;

typedef struct MlirGreedyRewriteDriverConfig {
  void *ptr;
} MlirGreedyRewriteDriverConfig;

/// Which ops the driver may visit.
typedef enum MlirGreedyRewriteStrictness {
  MLIR_GREEDY_REWRITE_STRICTNESS_ANY_OP = 0,
  MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_AND_NEW_OPS = 1,
  MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS = 2
} MlirGreedyRewriteStrictness;

typedef enum MlirGreedySimplifyRegionLevel {
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_DISABLED = 0,
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL = 1,
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_AGGRESSIVE = 2
} MlirGreedySimplifyRegionLevel;

/// Must change nothing if it fails.
typedef MlirLogicalResult (*OpdefMatchAndRewriteCallback)(
    MlirRewritePattern pattern,
    MlirOperation op,
    MlirPatternRewriter rewriter,
    void *user_data);

typedef struct MlirRewritePatternCallbacks {
  OpdefUserDataCallback construct;
  OpdefUserDataCallback destruct;
  OpdefMatchAndRewriteCallback matchAndRewrite;
} MlirRewritePatternCallbacks;

/// A rewriter with no insertion point.
extern MlirRewriterBase mlirIRRewriterCreate(MlirContext context);

/// A rewriter that starts before the op.
extern MlirRewriterBase mlirIRRewriterCreateFromOp(MlirOperation op);
extern void mlirIRRewriterDestroy(MlirRewriterBase rewriter);
extern MlirContext mlirRewriterBaseGetContext(MlirRewriterBase rewriter);
extern void mlirRewriterBaseClearInsertionPoint(MlirRewriterBase rewriter);
extern void mlirRewriterBaseSetInsertionPointBefore(MlirRewriterBase rewriter, MlirOperation op);
extern void mlirRewriterBaseSetInsertionPointAfter(MlirRewriterBase rewriter, MlirOperation op);

/// For an argument, that is the start of its block.
extern void mlirRewriterBaseSetInsertionPointAfterValue(MlirRewriterBase rewriter, MlirValue value);
extern void mlirRewriterBaseSetInsertionPointToStart(MlirRewriterBase rewriter, MlirBlock block);
extern void mlirRewriterBaseSetInsertionPointToEnd(MlirRewriterBase rewriter, MlirBlock block);
extern MlirBlock mlirRewriterBaseGetInsertionBlock(MlirRewriterBase rewriter);
extern MlirBlock mlirRewriterBaseGetBlock(MlirRewriterBase rewriter);

/// Returns null at the end of a block.
extern MlirOperation mlirRewriterBaseGetOperationAfterInsertion(MlirRewriterBase rewriter);

/// The insertion point moves into the new block.
extern MlirBlock mlirRewriterBaseCreateBlockBefore(
    MlirRewriterBase rewriter,
    MlirBlock next,
    intptr_t length,
    const MlirType *types,
    const MlirLocation *locations);
extern MlirOperation mlirRewriterBaseInsert(MlirRewriterBase rewriter, MlirOperation op);
extern MlirOperation mlirRewriterBaseClone(MlirRewriterBase rewriter, MlirOperation op);
extern MlirOperation mlirRewriterBaseCloneWithoutRegions(MlirRewriterBase rewriter, MlirOperation op);

/// `next` must be in the region of an op.
extern void mlirRewriterBaseCloneRegionBefore(MlirRewriterBase rewriter, MlirRegion region, MlirBlock next);
extern void mlirRewriterBaseInlineRegionBefore(MlirRewriterBase rewriter, MlirRegion region, MlirBlock next);
extern void mlirRewriterBaseReplaceOpWithValues(
    MlirRewriterBase rewriter,
    MlirOperation op,
    intptr_t length,
    const MlirValue *values);
extern void mlirRewriterBaseReplaceOpWithOperation(
    MlirRewriterBase rewriter,
    MlirOperation op,
    MlirOperation replacement);
extern void mlirRewriterBaseEraseOp(MlirRewriterBase rewriter, MlirOperation op);
extern void mlirRewriterBaseEraseBlock(MlirRewriterBase rewriter, MlirBlock block);

/// Moves the ops of `source` before `op`, and erases the block. `arguments` take the place of its own.
extern void mlirRewriterBaseInlineBlockBefore(
    MlirRewriterBase rewriter,
    MlirBlock source,
    MlirOperation op,
    intptr_t length,
    const MlirValue *arguments);

/// Likewise, to the end of `target`.
extern void mlirRewriterBaseMergeBlocks(
    MlirRewriterBase rewriter,
    MlirBlock source,
    MlirBlock target,
    intptr_t length,
    const MlirValue *arguments);
extern void mlirRewriterBaseMoveOpBefore(MlirRewriterBase rewriter, MlirOperation op, MlirOperation other);
extern void mlirRewriterBaseMoveOpAfter(MlirRewriterBase rewriter, MlirOperation op, MlirOperation other);
extern void mlirRewriterBaseMoveBlockBefore(MlirRewriterBase rewriter, MlirBlock block, MlirBlock next);

/// A driver learns of every change by itself, so these three only check their op. As in MLIR, cancelling undoes
/// nothing.
extern void mlirRewriterBaseStartOpModification(MlirRewriterBase rewriter, MlirOperation op);
extern void mlirRewriterBaseFinalizeOpModification(MlirRewriterBase rewriter, MlirOperation op);
extern void mlirRewriterBaseCancelOpModification(MlirRewriterBase rewriter, MlirOperation op);
extern void mlirRewriterBaseReplaceAllUsesWith(MlirRewriterBase rewriter, MlirValue old, MlirValue replacement);
extern void mlirRewriterBaseReplaceAllValueRangeUsesWith(
    MlirRewriterBase rewriter,
    intptr_t length,
    const MlirValue *old,
    const MlirValue *replacements);
extern void mlirRewriterBaseReplaceAllOpUsesWithValueRange(
    MlirRewriterBase rewriter,
    MlirOperation op,
    intptr_t length,
    const MlirValue *replacements);
extern void mlirRewriterBaseReplaceAllOpUsesWithOperation(
    MlirRewriterBase rewriter,
    MlirOperation op,
    MlirOperation replacement);

/// Changes the users that lie inside the op that holds `block`.
extern void mlirRewriterBaseReplaceOpUsesWithinBlock(
    MlirRewriterBase rewriter,
    MlirOperation op,
    intptr_t length,
    const MlirValue *replacements,
    MlirBlock block);
extern void mlirRewriterBaseReplaceAllUsesExcept(
    MlirRewriterBase rewriter,
    MlirValue old,
    MlirValue replacement,
    MlirOperation exception);

extern MlirRewriterBase mlirPatternRewriterAsBase(MlirPatternRewriter rewriter);

/// A pattern for the ops called `root`. `construct` is called now, and `destruct` when its set is destroyed.
extern MlirRewritePattern mlirOpRewritePatternCreate(
    MlirStringRef root,
    unsigned benefit,
    MlirContext context,
    MlirRewritePatternCallbacks callbacks,
    void *user_data,
    size_t num_generated,
    MlirStringRef *generated);
extern MlirRewritePatternSet mlirRewritePatternSetCreate(MlirContext context);
extern void mlirRewritePatternSetDestroy(MlirRewritePatternSet set);

/// The set then owns the pattern.
extern void mlirRewritePatternSetAdd(MlirRewritePatternSet set, MlirRewritePattern pattern);

/// Moves the patterns out of the set, which the caller still owns.
extern MlirFrozenRewritePatternSet mlirFreezeRewritePattern(MlirRewritePatternSet set);
extern void mlirFrozenRewritePatternSetDestroy(MlirFrozenRewritePatternSet set);

/// Tries the patterns once on each op inside `op`, inner ops first.
extern void mlirWalkAndApplyPatterns(MlirOperation op, MlirFrozenRewritePatternSet patterns);

/// Folds and applies patterns inside the op until nothing changes. Fails if a limit comes first. `config` may be
/// null.
extern MlirLogicalResult mlirApplyPatternsAndFoldGreedilyWithOp(
    MlirOperation op,
    MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config);
extern MlirLogicalResult mlirApplyPatternsAndFoldGreedily(
    MlirModule module,
    MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config);

/// The defaults are MLIR's. A negative limit is none.
extern MlirGreedyRewriteDriverConfig mlirGreedyRewriteDriverConfigCreate(void);
extern void mlirGreedyRewriteDriverConfigDestroy(MlirGreedyRewriteDriverConfig config);

extern void mlirGreedyRewriteDriverConfigSetMaxIterations(MlirGreedyRewriteDriverConfig config, int64_t max_iterations);
extern int64_t mlirGreedyRewriteDriverConfigGetMaxIterations(MlirGreedyRewriteDriverConfig config);
extern void mlirGreedyRewriteDriverConfigSetMaxNumRewrites(MlirGreedyRewriteDriverConfig config, int64_t max_rewrites);
extern int64_t mlirGreedyRewriteDriverConfigGetMaxNumRewrites(MlirGreedyRewriteDriverConfig config);
extern void mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(MlirGreedyRewriteDriverConfig config, bool top_down);
extern bool mlirGreedyRewriteDriverConfigGetUseTopDownTraversal(MlirGreedyRewriteDriverConfig config);
extern void mlirGreedyRewriteDriverConfigEnableFolding(MlirGreedyRewriteDriverConfig config, bool fold);
extern bool mlirGreedyRewriteDriverConfigIsFoldingEnabled(MlirGreedyRewriteDriverConfig config);
extern void mlirGreedyRewriteDriverConfigEnableConstantCSE(MlirGreedyRewriteDriverConfig config, bool merge_constants);
extern bool mlirGreedyRewriteDriverConfigIsConstantCSEEnabled(MlirGreedyRewriteDriverConfig config);
extern void mlirGreedyRewriteDriverConfigSetStrictness(
    MlirGreedyRewriteDriverConfig config,
    MlirGreedyRewriteStrictness strictness);
extern MlirGreedyRewriteStrictness mlirGreedyRewriteDriverConfigGetStrictness(MlirGreedyRewriteDriverConfig config);
extern void mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(
    MlirGreedyRewriteDriverConfig config,
    MlirGreedySimplifyRegionLevel simplify);
extern MlirGreedySimplifyRegionLevel mlirGreedyRewriteDriverConfigGetRegionSimplificationLevel(
    MlirGreedyRewriteDriverConfig config);

#ifdef __cplusplus
}
#endif

#endif
