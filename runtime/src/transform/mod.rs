//! Changing IR: rewriting, conversion, inlining, pipelines and the standard passes.

pub mod convert;
pub mod inline;
pub mod pass;
pub mod passes;
pub mod rewrite;
mod standard_context;
pub(crate) mod standard_interfaces;
