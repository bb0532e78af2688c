//! Tests of the runtime through its public API.

mod bits;
mod constraints;
mod definition;
mod erasing;
mod excerpts;
mod floats;
mod format;
mod kept_text;
mod layers;
mod op_syntax;
mod parametric;
mod rewrite;
mod text;
mod threads;
mod unlisted;
mod verify;
