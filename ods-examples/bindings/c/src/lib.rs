//! MLIR's C API on opdef. The headers are in `include`, and `docs/c.md` in the repository is the manual.
//!
//! | Module | Job |
//! |---|---|
//! | `boundary` | Declares functions and types for C, stops panics, and has all `unsafe` code |
//! | `handle` | Maps C's handles to objects and to values of the runtime |
//! | `context` | Gives access to the IR, and keeps handles and uses right when parts of it move |
//! | `headers` | Makes the headers from the declarations, in a test |
//! | The others | Each is the API of one header, or of a few |

#[macro_use]
mod boundary;
#[macro_use]
mod handle;
#[macro_use]
mod support;
#[macro_use]
mod pass;

mod affine;
mod builtin_attributes;
mod builtin_types;
mod context;
mod diagnostics;
mod dialects;
mod extensible;
#[cfg(test)]
mod headers;
mod interfaces;
mod ir;
mod prelude;
mod rewrite;
