//! MLIR's op-definition system as Rust macros.

#![forbid(unsafe_code)]

// Generated code says `::opdef`, here as in any other crate.
extern crate self as opdef;
