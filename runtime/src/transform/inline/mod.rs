//! Replacing calls with the bodies that they call.
//!
//! A dialect takes part by implementing [`Inliner`]. [`inline_call`] inlines one call, and the pass
//! [`Inline`](crate::passes::Inline) inlines all that it can, callees first.

mod call;
mod call_graph;
mod interface;
mod locations;

pub use call::{check_inlining, inline_call};
pub use call_graph::CallGraph;
pub use interface::{Inliner, Inlining};

pub(crate) use call::{Plan, callers_to_keep, repeats_in_frame};
