//! Showing diagnostics to the user, and checking them against `expected-error` comments.

mod expect;
mod render;
mod source;

pub(crate) use expect::{Expectations, Strictness};
pub use render::Renderer;
pub(crate) use render::render;
pub(crate) use source::{Source, Sources};
