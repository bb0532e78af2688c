//! The procedural macros of opdef. Use them through the `opdef` crate.

#![forbid(unsafe_code)]
