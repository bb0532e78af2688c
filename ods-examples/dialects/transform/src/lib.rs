//! MLIR's `transform` dialect: scripts that steer the optimisation of other IR, the *payload*.
//!
//! Each value of a script is a *handle* to a list of payload ops, values or parameters. [`run_script`] interprets a
//! script, and the pass [`Interpret`] finds one first. Another crate adds an op with
//! `#[dialect(extends = Transform)]`, and gives it the interface [`TransformOp`] or a trait such as
//! [`SingleOpMatcher`].
//!
//! ```
//! use opdef::pass::Pipeline;
//! use opdef::prelude::*;
//! use opdef_transform::Transform;
//!
//! let mut context = Context::new();
//! context.register(Transform);
//! let pipeline = Pipeline::parse("builtin.module(transform-interpreter)", &context)?;
//!
//! let mut ir = Ir::new(context);
//! let text = r#"
//!     module attributes {transform.with_named_sequence} {
//!       transform.named_sequence @__transform_main(%root: !transform.any_op) {
//!         transform.annotate %root "my.seen" : !transform.any_op
//!         transform.yield
//!       }
//!     }"#;
//! let module = ir.parse(text, "script.mlir")?;
//! pipeline.run(&mut ir, module)?;
//! assert_eq!(module.attr(&ir, "my.seen"), Some(Attribute::unit()));
//! # Ok::<(), Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod attr_names;
mod dialect;
mod interpret;
mod library;
mod matchers;
mod normal_forms;
pub mod ops;
mod traits;
mod types;

pub use crate::dialect::Transform;
pub use crate::interpret::{Entity, Failure, FailureMode, Interpret, Outcome, State, run_script};
pub use crate::library::{PreloadLibrary, merge_symbols};
pub use crate::matchers::{
    AtMostOneOpMatcher, MatchAtMostOneOp, MatchSingleOp, MatchSingleValue, SingleOpMatcher, SingleValueMatcher,
};
pub use crate::normal_forms::{GuaranteesNormalForms, NormalForm, NormalizedOpType};
pub use crate::traits::{
    AllowedInMatchers, Consumes, ModifiesPayload, NeedsReplacements, PatternSource, Payload, PossiblyTopLevel,
    ReadsPayload, TransformOp, consumes_argument,
};
pub use crate::types::{
    AffineMapParamType, AnyHandle, AnyOpType, AnyParamType, AnyValueType, HandleKind, HandleType, OpHandle,
    OpOrValueHandle, OpType, ParamHandle, ParamType, TypeParamType, ValueHandle,
};
