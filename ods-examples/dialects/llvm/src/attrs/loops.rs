//! Hints on how to optimize a loop. They stand on the branch that goes back to its header.
//!
//! A `followup` holds the hints for a loop that the transformation leaves behind.

#![expect(missing_docs, reason = "each field is the `llvm.loop` hint of that name")]

use opdef::attributes::IntegerAttr;
use opdef::prelude::*;

use super::{AccessGroupAttr, Interned, List};

/// Declares attributes whose parameters are all optional, and that are printed under an alias.
macro_rules! hints {
    ($($(#[$doc:meta])* $name:ident = $mnemonic:literal { $($(#[$option:meta])* $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Attribute)]
        #[attr_def(mnemonic = $mnemonic, format = "`<` struct(params) `>`", alias = |_| Some($mnemonic.into()))]
        pub struct $name {
            $($(#[$option])* pub $field: Option<$ty>,)*
        }
    )*};
}

hints! {
    /// Whether and how to vectorize.
    LoopVectorizeAttr = "loop_vectorize" {
        disable: bool,
        #[param(name = "predicateEnable")] predicate_enable: bool,
        #[param(name = "scalableEnable")] scalable_enable: bool,
        width: IntegerAttr,
        #[param(name = "followupVectorized")] followup_vectorized: Interned<LoopAnnotationAttr>,
        #[param(name = "followupEpilogue")] followup_epilogue: Interned<LoopAnnotationAttr>,
        #[param(name = "followupAll")] followup_all: Interned<LoopAnnotationAttr>,
    }
    /// Whether and how to unroll.
    LoopUnrollAttr = "loop_unroll" {
        disable: bool,
        count: IntegerAttr,
        #[param(name = "runtimeDisable")] runtime_disable: bool,
        full: bool,
        #[param(name = "followupUnrolled")] followup_unrolled: Interned<LoopAnnotationAttr>,
        #[param(name = "followupRemainder")] followup_remainder: Interned<LoopAnnotationAttr>,
        #[param(name = "followupAll")] followup_all: Interned<LoopAnnotationAttr>,
    }
    /// Whether and how to unroll an outer loop and fuse the copies of the inner one.
    LoopUnrollAndJamAttr = "loop_unroll_and_jam" {
        disable: bool,
        count: IntegerAttr,
        #[param(name = "followupOuter")] followup_outer: Interned<LoopAnnotationAttr>,
        #[param(name = "followupInner")] followup_inner: Interned<LoopAnnotationAttr>,
        #[param(name = "followupRemainderOuter")] followup_remainder_outer: Interned<LoopAnnotationAttr>,
        #[param(name = "followupRemainderInner")] followup_remainder_inner: Interned<LoopAnnotationAttr>,
        #[param(name = "followupAll")] followup_all: Interned<LoopAnnotationAttr>,
    }
    /// Whether to hoist invariant code.
    LoopLicmAttr = "loop_licm" {
        disable: bool,
        #[param(name = "versioningDisable")] versioning_disable: bool,
    }
    /// Whether to split the loop into several.
    LoopDistributeAttr = "loop_distribute" {
        disable: bool,
        #[param(name = "followupCoincident")] followup_coincident: Interned<LoopAnnotationAttr>,
        #[param(name = "followupSequential")] followup_sequential: Interned<LoopAnnotationAttr>,
        #[param(name = "followupFallback")] followup_fallback: Interned<LoopAnnotationAttr>,
        #[param(name = "followupAll")] followup_all: Interned<LoopAnnotationAttr>,
    }
    /// Whether and how to overlap iterations.
    LoopPipelineAttr = "loop_pipeline" {
        disable: bool,
        #[param(name = "initiationinterval")] initiation_interval: IntegerAttr,
    }
    /// How many iterations have been peeled off.
    LoopPeeledAttr = "loop_peeled" {
        count: IntegerAttr,
    }
    /// Whether to move invariant conditions out.
    LoopUnswitchAttr = "loop_unswitch" {
        #[param(name = "partialDisable")] partial_disable: bool,
    }
}

/// How many iterations to interleave.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`", alias = |_| Some("loop_interleave".into()))]
pub struct LoopInterleaveAttr {
    pub count: IntegerAttr,
}

/// All the hints for one loop.
#[derive(Clone, Debug, Default, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`", alias = |_| Some("loop_annotation".into()))]
pub struct LoopAnnotationAttr {
    #[param(name = "disableNonforced")]
    pub disable_nonforced: Option<bool>,
    pub vectorize: Option<LoopVectorizeAttr>,
    pub interleave: Option<LoopInterleaveAttr>,
    pub unroll: Option<LoopUnrollAttr>,
    #[param(name = "unrollAndJam")]
    pub unroll_and_jam: Option<LoopUnrollAndJamAttr>,
    pub licm: Option<LoopLicmAttr>,
    pub distribute: Option<LoopDistributeAttr>,
    pub pipeline: Option<LoopPipelineAttr>,
    pub peeled: Option<LoopPeeledAttr>,
    pub unswitch: Option<LoopUnswitchAttr>,
    #[param(name = "mustProgress")]
    pub must_progress: Option<bool>,
    #[param(name = "isVectorized")]
    pub is_vectorized: Option<bool>,
    #[param(name = "startLoc")]
    pub start: Option<Location>,
    #[param(name = "endLoc")]
    pub end: Option<Location>,
    #[param(name = "parallelAccesses", default)]
    pub parallel_accesses: List<AccessGroupAttr>,
}
