//! What the parser refuses, so that no input can exhaust time, memory or the stack.

pub use crate::values::intern::MAX_NESTING;

/// How deeply a location or an affine expression may nest, through aliases too. Each call site in a chain is a level,
/// and so is each term of a sum.
pub const MAX_CHAIN_NESTING: usize = 32_768;

/// How many digits an integer may have.
pub const MAX_LITERAL_DIGITS: usize = 20_000;

/// By how many bytes a type or attribute may outgrow its file, once its aliases are written out and
/// its elements are stored.
pub const MAX_EXPANSION: usize = 1 << 24;

/// How deeply regions may nest.
pub const MAX_REGION_NESTING: usize = 4096;
