//! Finds the standard interfaces that an op, type, attribute or dialect implements, whether or not it lists them.
//!
//! An implementation that went unnoticed would let invalid IR verify, or a pass see too little. As for the hooks of an
//! op, an inherent constant of `Probe` wins over a trait's only where its bounds hold. Each probe costs build time, so an
//! op is asked only about the interfaces that can apply to its fields. A probe gives a reference, because the compiler
//! searches any other constant for interior mutability, at each use.

use crate::definition::hooks::Probe;
use crate::interface::{HasModel, Implementor, Model};
use crate::{Attribute, Op, Type, attributes, effects, inline, interfaces as i, rewrite, syntax, types};

const ABSENT: &Model = &Model::ABSENT;

macro_rules! probes {
    ($($subject:ty { $($probe:ident: $interface:path,)* })*) => {
        /// What a probe finds where the interface is not implemented.
        #[doc(hidden)]
        pub trait NoInterface { $($(const $probe: &'static Model = ABSENT;)*)* }

        impl<T> NoInterface for Probe<T> {}

        $($(
            #[doc(hidden)]
            impl<T: $interface + Implementor<$subject>> Probe<T> {
                pub const $probe: &'static Model = &<dyn $interface as HasModel<T>>::MODEL;
            }
        )*)*
    };
}

probes! {
    Op {
        MEMORY_EFFECTS: effects::MemoryEffects,
        SPECULATABLE: effects::ConditionallySpeculatable,
        SYMBOL_USER: i::SymbolUser,
        DECLARABLE: i::Declarable,
        CALL: i::Call,
        CAST_LIKE: i::CastLike,
        SELECT_LIKE: i::SelectLike,
        VIEW_LIKE: i::ViewLike,
        SHAPED_DIM: i::ShapedDim,
        DESTINATION_STYLE: i::DestinationStyle,
        OFFSET_SIZE_AND_STRIDE: i::OffsetSizeAndStride,
        REGION_BRANCH_TERMINATOR: i::RegionBranchTerminator,
        PARALLEL_COMBINING: i::ParallelCombining,
        CALLABLE: i::Callable,
        FUNCTION_LIKE: i::FunctionLike,
        REGION_KINDS: i::RegionKinds,
        REGION_BRANCH: i::RegionBranch,
        LOOP_LIKE: i::LoopLike,
        IN_PARALLEL: i::InParallel,
        BRANCH: i::Branch,
        WEIGHTED_BRANCH: i::WeightedBranch,
    }
    Type {
        MEMREF_ELEMENT: types::MemRefElement,
        VECTOR_ELEMENT: types::VectorElement,
    }
    Attribute {
        SYMBOL_USER_ATTR: i::SymbolUserAttr,
        TENSOR_ENCODING: attributes::TensorEncoding,
    }
    () {
        MATERIALIZE_CONSTANT: rewrite::MaterializeConstant,
        DIALECT_PATTERNS: rewrite::DialectPatterns,
        INLINER: inline::Inliner,
        VERIFY_ATTRS: i::VerifyAttrs,
        DIALECT_SYNTAX: syntax::DialectSyntax,
    }
}

/// The slice of what the probe `$p` finds on an op. The words say which kinds of field the op has.
#[doc(hidden)]
#[macro_export]
macro_rules! __probe_op {
    ($p:ident $($more:ident)*;) => {
        &[
            $p::MEMORY_EFFECTS, $p::SPECULATABLE, $p::SYMBOL_USER, $p::DECLARABLE, $p::CALL, $p::CAST_LIKE,
            $p::SELECT_LIKE, $p::VIEW_LIKE, $p::SHAPED_DIM, $p::DESTINATION_STYLE, $p::OFFSET_SIZE_AND_STRIDE,
            $p::REGION_BRANCH_TERMINATOR, $p::PARALLEL_COMBINING, $($p::$more),*
        ]
    };
    ($p:ident; regions $($rest:ident)*) => {
        $crate::__private::probe_op!($p CALLABLE FUNCTION_LIKE REGION_KINDS REGION_BRANCH LOOP_LIKE IN_PARALLEL; $($rest)*)
    };
    ($p:ident $($more:ident)*; successors) => { $crate::__private::probe_op!($p $($more)* BRANCH WEIGHTED_BRANCH;) };
}
pub use __probe_op as probe_op;

/// The slice of the listed models, followed by those that the probe `$p` finds on a type, attribute or dialect.
#[doc(hidden)]
#[macro_export]
macro_rules! __models_of {
    ($p:ty, [$($model:expr),*], ty) => { &[$($model,)* *<$p>::MEMREF_ELEMENT, *<$p>::VECTOR_ELEMENT] };
    ($p:ty, [$($model:expr),*], attr) => { &[$($model,)* *<$p>::SYMBOL_USER_ATTR, *<$p>::TENSOR_ENCODING] };
    ($p:ty, [$($model:expr),*], dialect) => {
        &[
            $($model,)* *<$p>::MATERIALIZE_CONSTANT, *<$p>::DIALECT_PATTERNS, *<$p>::INLINER, *<$p>::VERIFY_ATTRS,
            *<$p>::DIALECT_SYNTAX,
        ]
    };
}
pub use __models_of as models_of;
