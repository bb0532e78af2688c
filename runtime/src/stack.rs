//! Room for recursion over nested regions.

/// Runs `work`, on a fresh stack segment if the current one is nearly used up.
///
/// Every function that recurses into regions calls this once per level.
#[inline]
pub(crate) fn grow<R>(work: impl FnOnce() -> R) -> R {
    // The reserve covers the deepest type or attribute, which recurse without coming here.
    const RESERVE: usize = 1 << 20;
    const SEGMENT: usize = 8 << 20;
    stacker::maybe_grow(RESERVE, SEGMENT, work)
}
