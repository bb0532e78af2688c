//! Tests of the runtime through its public API.

mod definition;
mod format;
mod op_syntax;
mod text;
