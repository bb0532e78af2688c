//! The behaviour that an op may add to its definition by implementing a trait.
//!
//! `#[op]` finds these impls by itself, so none can be promised and forgotten, or written and left unused.

use std::marker::PhantomData;

use super::{TypedOp, Verifier};
use crate::rewrite::{Canonicalize, Fold, Folded, Patterns};
pub(super) use crate::syntax::op::SyntaxHooks;
use crate::syntax::op::{AsmNames, AsmNamesHooks, Syntax};
use crate::{Ir, Op, Result, Type};

/// Checks what an op's fields and traits cannot say. It runs after they hold, and before the ops inside are checked.
pub trait Verify: TypedOp {
    /// Checks the op.
    ///
    /// # Errors
    ///
    /// If the op is invalid. [`Op::error`] makes the diagnostic.
    fn verify(self, ir: &Ir) -> Result<()>;
}

/// Like [`Verify`], but runs once the ops in the regions are known to be valid.
pub trait VerifyRegions: TypedOp {
    /// Checks the op.
    ///
    /// # Errors
    ///
    /// If the op is invalid.
    fn verify_regions(self, ir: &Ir) -> Result<()>;
}

/// Computes result types that no type relation can describe, for the parser, the builder and the verifier.
pub trait InferResultTypes: TypedOp {
    /// The result types that follow from the op's operands, attributes and regions. It may have no results yet.
    ///
    /// # Errors
    ///
    /// If none follow.
    fn infer_result_types(self, ir: &Ir) -> Result<Vec<Type>>;

    /// Whether an op may have the `actual` result types where these were `inferred`.
    fn accepts_result_types(inferred: &[Type], actual: &[Type]) -> bool {
        inferred == actual
    }
}

#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "only generated code holds one")]
pub struct Inference {
    pub(crate) infer: &'static (dyn Fn(&Ir, Op) -> Result<Vec<Type>> + Sync),
    pub(crate) accepts: &'static AcceptsTypes,
}

pub(crate) type AcceptsTypes = dyn Fn(&[Type], &[Type]) -> bool + Send + Sync;

pub(crate) type Folder = dyn Fn(&Ir, Op) -> Option<Folded> + Sync;

/// Asks whether `O` implements a hook: an inherent const wins over a trait's, but only where its bounds hold.
#[derive(Debug)]
pub struct Probe<O>(PhantomData<O>);

/// Declares the table of hooks, and a probe for each. `$d` is a dollar sign, for the macro that this one defines.
macro_rules! hooks {
    ($d:tt $($field:ident, $probe:ident: $ty:ty = where $op:ident: $bound:path => $value:expr;)*) => {
        #[derive(Clone, Copy)]
        #[doc(hidden)]
        #[expect(missing_debug_implementations, reason = "only generated code holds one")]
        pub struct Hooks { $(pub $field: Option<$ty>,)* }

        impl Hooks {
            pub(crate) const NONE: Self = Self { $($field: None,)* };
        }

        /// What a probe finds where the op lacks the hook.
        #[doc(hidden)]
        pub trait NoHook { $(const $probe: Option<$ty> = None;)* }

        impl<O> NoHook for Probe<O> {}

        $(#[doc(hidden)] impl<$op: $bound> Probe<$op> { pub const $probe: Option<$ty> = Some($value); })*

        #[doc(hidden)]
        #[macro_export]
        macro_rules! __hooks_of {
            ($d probe:ident) => {
                $d crate::__private::Hooks { $($field: $d probe::$probe,)* }
            };
        }
        pub use __hooks_of as hooks_of;
    };
}

hooks! { $
    syntax, SYNTAX: SyntaxHooks = where O: Syntax => SyntaxHooks::of::<O>();
    asm_names, ASM_NAMES: AsmNamesHooks = where O: AsmNames => AsmNamesHooks::of::<O>();
    verify, VERIFY: &'static Verifier = where O: Verify => &|ir, op| O::from_op_unchecked(op).verify(ir);
    verify_regions, VERIFY_REGIONS: &'static Verifier = where O: VerifyRegions =>
        &|ir, op| O::from_op_unchecked(op).verify_regions(ir);
    fold, FOLD: &'static Folder = where O: Fold => &|ir, op| O::from_op_unchecked(op).fold(ir);
    canonicalize, CANONICALIZE: &'static (dyn Fn(&mut Patterns) + Sync) = where O: Canonicalize => &O::canonicalize;
    inference, INFERENCE: Inference = where O: InferResultTypes =>
        Inference { infer: &|ir, op| O::from_op_unchecked(op).infer_result_types(ir), accepts: &O::accepts_result_types };
}
