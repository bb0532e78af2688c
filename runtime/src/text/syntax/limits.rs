//! What the parser refuses, so that no input can exhaust time, memory or the stack.

use crate::attributes::Element;
pub use crate::values::intern::MAX_NESTING;
use crate::{Diagnostic, Location, Result};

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

/// The size that a type or attribute may have in a file of `file_len` bytes. An element of a dense constant takes at
/// least two bytes of text, and seldom over sixteen in memory.
pub const fn max_size(file_len: usize) -> usize {
    MAX_EXPANSION.saturating_add(file_len.saturating_mul(8))
}

/// Checks what a reader of another format has made from checked parts, as the parser would in a file of
/// `file_len` bytes.
///
/// # Errors
///
/// If `element` is past a limit, or is not well formed. The error has no location.
pub fn check(element: Element, file_len: usize) -> Result<()> {
    let (what, limit, summary) = match element {
        Element::Location(_) => ("locations", MAX_CHAIN_NESTING, element.summary()),
        _ => ("types and attributes", MAX_NESTING, element.summary_as_part()),
    };
    let fault = match element {
        _ if usize::from(summary.depth) > limit => Some(format!("{what} nest past the limit of {limit} levels")),
        _ if summary.size as usize > max_size(file_len) => {
            Some(format!("this type or attribute expands past the limit of {MAX_EXPANSION} bytes"))
        }
        Element::Type(ty) => ty.verified()?.kind().fault(),
        Element::Attribute(attr) => attr.verified()?.kind().fault(),
        Element::Location(_) => None,
    };
    fault.map_or(Ok(()), |fault| Err(Diagnostic::error(Location::UNKNOWN, fault)))
}
