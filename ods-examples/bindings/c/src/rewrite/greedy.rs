//! The greedy driver.

use std::sync::Mutex;

use opdef::rewrite::{Greedy, Simplify, Strictness};

use super::pattern::MlirFrozenRewritePatternSet;
use crate::prelude::*;

handles! {
    MlirGreedyRewriteDriverConfig("void");
}

enumeration! {
    /// Which ops the driver may visit.
    MlirGreedyRewriteStrictness {
        MLIR_GREEDY_REWRITE_STRICTNESS_ANY_OP => ANY_OP = 0,
        MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_AND_NEW_OPS => EXISTING_AND_NEW_OPS = 1,
        MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS => EXISTING_OPS = 2,
    }
}

enumeration! {
    MlirGreedySimplifyRegionLevel {
        MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_DISABLED => DISABLED = 0,
        MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL => NORMAL = 1,
        MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_AGGRESSIVE => AGGRESSIVE = 2,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Config {
    max_iterations: i64,
    max_rewrites: i64,
    top_down: bool,
    fold: bool,
    merge_constants: bool,
    strictness: MlirGreedyRewriteStrictness,
    simplify: MlirGreedySimplifyRegionLevel,
}

const DEFAULTS: Config = Config {
    max_iterations: 10,
    max_rewrites: -1,
    top_down: false,
    fold: true,
    merge_constants: true,
    strictness: MlirGreedyRewriteStrictness::ANY_OP,
    simplify: MlirGreedySimplifyRegionLevel::AGGRESSIVE,
};

owned! {
    MlirGreedyRewriteDriverConfig => Mutex<Config>;
}

fn apply(op: MlirOperation, patterns: MlirFrozenRewritePatternSet, config: MlirGreedyRewriteDriverConfig) -> bool {
    let config = config.non_null().map_or(DEFAULTS, |config| *lock(&config.object()));
    let strictness = match config.strictness {
        MlirGreedyRewriteStrictness::ANY_OP => Strictness::AnyOp,
        MlirGreedyRewriteStrictness::EXISTING_AND_NEW_OPS => Strictness::ExistingAndNewOps,
        MlirGreedyRewriteStrictness::EXISTING_OPS => Strictness::ExistingOps,
        unknown => misuse!("there is no {unknown:?}"),
    };
    let simplify = match config.simplify {
        MlirGreedySimplifyRegionLevel::DISABLED => Simplify::Disabled,
        MlirGreedySimplifyRegionLevel::NORMAL => Simplify::Normal,
        MlirGreedySimplifyRegionLevel::AGGRESSIVE => Simplify::Aggressive,
        unknown => misuse!("there is no {unknown:?}"),
    };
    let patterns = patterns.object();
    let mut driver = Greedy::new(&patterns)
        .max_iterations(config.max_iterations.try_into().ok())
        .max_rewrites(config.max_rewrites.try_into().ok())
        .top_down(config.top_down)
        .fold(config.fold)
        .merge_constants(config.merge_constants)
        .strictness(strictness)
        .simplify(simplify);
    let converged = op.context().attempt(|ir| {
        let op = ir.get(op);
        let outcome = driver.run(ir, op)?;
        outcome.warning.into_iter().for_each(|warning| ir.emit(warning));
        Ok(outcome.converged)
    });
    converged == Some(true)
}

macro_rules! options {
    ($($field:ident: $ty:ty, $set:ident, $get:ident;)*) => {
        export! {$(
            fn $set(config: MlirGreedyRewriteDriverConfig, $field: $ty) { lock(&config.object()).$field = $field }
            fn $get(config: MlirGreedyRewriteDriverConfig) -> $ty { lock(&config.object()).$field }
        )*}
    };
}

export!(
    /// Folds and applies patterns inside the op until nothing changes. Fails if a limit comes first. `config` may be
    /// null.
    fn mlirApplyPatternsAndFoldGreedilyWithOp(
        op: MlirOperation,
        patterns: MlirFrozenRewritePatternSet,
        config: MlirGreedyRewriteDriverConfig,
    ) -> MlirLogicalResult {
        apply(op, patterns, config).into()
    }

    fn mlirApplyPatternsAndFoldGreedily(
        module: MlirModule,
        patterns: MlirFrozenRewritePatternSet,
        config: MlirGreedyRewriteDriverConfig,
    ) -> MlirLogicalResult {
        apply(module.op(), patterns, config).into()
    }

    /// The defaults are MLIR's. A negative limit is none.
    fn mlirGreedyRewriteDriverConfigCreate() -> MlirGreedyRewriteDriverConfig {
        MlirGreedyRewriteDriverConfig::new(Mutex::new(DEFAULTS))
    }

    fn mlirGreedyRewriteDriverConfigDestroy(config: MlirGreedyRewriteDriverConfig) {
        config.destroy()
    }
);

options! {
    max_iterations: i64, mlirGreedyRewriteDriverConfigSetMaxIterations, mlirGreedyRewriteDriverConfigGetMaxIterations;
    max_rewrites: i64, mlirGreedyRewriteDriverConfigSetMaxNumRewrites, mlirGreedyRewriteDriverConfigGetMaxNumRewrites;
    top_down: bool, mlirGreedyRewriteDriverConfigSetUseTopDownTraversal,
        mlirGreedyRewriteDriverConfigGetUseTopDownTraversal;
    fold: bool, mlirGreedyRewriteDriverConfigEnableFolding, mlirGreedyRewriteDriverConfigIsFoldingEnabled;
    merge_constants: bool, mlirGreedyRewriteDriverConfigEnableConstantCSE,
        mlirGreedyRewriteDriverConfigIsConstantCSEEnabled;
    strictness: MlirGreedyRewriteStrictness, mlirGreedyRewriteDriverConfigSetStrictness,
        mlirGreedyRewriteDriverConfigGetStrictness;
    simplify: MlirGreedySimplifyRegionLevel, mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel,
        mlirGreedyRewriteDriverConfigGetRegionSimplificationLevel;
}
