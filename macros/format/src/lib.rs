//! The format language of opdef, shared by its macros and its runtime.

#![forbid(unsafe_code)]
