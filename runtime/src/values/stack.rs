//! Room for deep recursion.

/// Covers the work between two calls of [`grow`]. It must stay well below the 1 MiB that a main thread has on Windows:
/// on a stack that is no larger, every call maps a segment.
const RESERVE: usize = 256 << 10;
const SEGMENT: usize = 8 << 20;

/// Runs `work`, on a fresh stack segment if less than 256 KiB of the current one is left.
///
/// Call it once per level in a function that recurses into regions, types, attributes, locations or affine
/// expressions. The input decides how deep those are.
///
/// ```
/// use opdef::{Ir, Op, stack};
///
/// fn height(ir: &Ir, op: Op) -> usize {
///     1 + stack::grow(|| op.children(ir).map(|child| height(ir, child)).max().unwrap_or(0))
/// }
/// ```
#[inline]
pub fn grow<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(RESERVE, SEGMENT, work)
}

/// Runs a long piece of work with so much room that it seldom needs to [`grow`], however small the thread's stack is.
#[cfg(feature = "driver")]
pub(crate) fn with_ample_room<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(SEGMENT / 2, SEGMENT, work)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_of_one_mebibyte_is_used_as_it_is() {
        let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(|| grow(stacker::remaining_stack));
        assert!(thread.unwrap().join().unwrap() < Some(SEGMENT / 2));
    }
}
