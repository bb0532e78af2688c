//! Passes and pass managers.

/// Declares a function that creates and one that registers each pass, and one that registers them all.
macro_rules! passes {
    ($register_all:ident: $($name:literal $create:ident, $register:ident;)*) => {
        passes! { $register_all = [$($name),*]; $($name $create, $register;)* }
    };
    ($register_all:ident = $all:expr; $($name:literal $create:ident, $register:ident;)*) => {
        export! {
            /// Lets the text of a pipeline name the passes of this group.
            fn $register_all() { crate::pass::register($all) }
            $(
                #[doc = concat!(" `", $name, "`")]
                fn $create() -> crate::pass::MlirPass { crate::pass::MlirPass::named($name) }
                fn $register() { crate::pass::register([$name]) }
            )*
        }
    };
}

mod external;
mod instrument;
mod manager;
mod pipeline;
mod registry;

use std::sync::Arc;

pub(crate) use self::registry::{all_passes, register};
use crate::prelude::*;

handles! {
    MlirPass("void");
}

#[derive(Clone)]
pub(crate) enum Pass {
    Named(&'static str),
    External(Arc<external::ExternalPass>),
}

owned! {
    MlirPass => Pass;
}

impl MlirPass {
    pub(crate) fn named(name: &'static str) -> Self {
        Self::new(Pass::Named(name))
    }
}

mod transforms {
    passes! {
        mlirRegisterTransformsPasses = super::registry::general_passes();
        "canonicalize" mlirCreateTransformsCanonicalizer, mlirRegisterTransformsCanonicalizer;
        "control-flow-sink" mlirCreateTransformsControlFlowSink, mlirRegisterTransformsControlFlowSink;
        "cse" mlirCreateTransformsCSE, mlirRegisterTransformsCSE;
        "inline" mlirCreateTransformsInliner, mlirRegisterTransformsInliner;
        "loop-invariant-code-motion" mlirCreateTransformsLoopInvariantCodeMotion,
            mlirRegisterTransformsLoopInvariantCodeMotion;
        "mem2reg" mlirCreateTransformsMem2Reg, mlirRegisterTransformsMem2Reg;
        "remove-dead-values" mlirCreateTransformsRemoveDeadValues, mlirRegisterTransformsRemoveDeadValues;
        "sccp" mlirCreateTransformsSCCP, mlirRegisterTransformsSCCP;
        "sroa" mlirCreateTransformsSROA, mlirRegisterTransformsSROA;
        "strip-debuginfo" mlirCreateTransformsStripDebugInfo, mlirRegisterTransformsStripDebugInfo;
        "symbol-dce" mlirCreateTransformsSymbolDCE, mlirRegisterTransformsSymbolDCE;
        "symbol-privatize" mlirCreateTransformsSymbolPrivatize, mlirRegisterTransformsSymbolPrivatize;
        "view-op-graph" mlirCreateTransformsViewOpGraph, mlirRegisterTransformsViewOpGraph;
    }
}

mod conversion {
    passes! {
        mlirRegisterConversionPasses:
        "convert-arith-to-llvm" mlirCreateConversionArithToLLVMConversionPass,
            mlirRegisterConversionArithToLLVMConversionPass;
        "convert-cf-to-llvm" mlirCreateConversionConvertControlFlowToLLVMPass,
            mlirRegisterConversionConvertControlFlowToLLVMPass;
        "convert-func-to-llvm" mlirCreateConversionConvertFuncToLLVMPass,
            mlirRegisterConversionConvertFuncToLLVMPass;
        "convert-index-to-llvm" mlirCreateConversionConvertIndexToLLVMPass,
            mlirRegisterConversionConvertIndexToLLVMPass;
        "convert-math-to-libm" mlirCreateConversionConvertMathToLibmPass,
            mlirRegisterConversionConvertMathToLibmPass;
        "convert-math-to-llvm" mlirCreateConversionConvertMathToLLVMPass,
            mlirRegisterConversionConvertMathToLLVMPass;
        "convert-pdl-to-pdl-interp" mlirCreateConversionConvertPDLToPDLInterpPass,
            mlirRegisterConversionConvertPDLToPDLInterpPass;
        "convert-scf-to-cf" mlirCreateConversionSCFToControlFlowPass,
            mlirRegisterConversionSCFToControlFlowPass;
        "convert-to-llvm" mlirCreateConversionConvertToLLVMPass,
            mlirRegisterConversionConvertToLLVMPass;
        "convert-ub-to-llvm" mlirCreateConversionUBToLLVMConversionPass,
            mlirRegisterConversionUBToLLVMConversionPass;
        "finalize-memref-to-llvm" mlirCreateConversionFinalizeMemRefToLLVMConversionPass,
            mlirRegisterConversionFinalizeMemRefToLLVMConversionPass;
        "lower-affine" mlirCreateConversionLowerAffinePass,
            mlirRegisterConversionLowerAffinePass;
        "reconcile-unrealized-casts" mlirCreateConversionReconcileUnrealizedCastsPass,
            mlirRegisterConversionReconcileUnrealizedCastsPass;
    }
}
