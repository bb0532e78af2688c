//! Transparent huge pages, for the inputs that gain by them.
//!
//! They make a large heap much quicker to fill and to search. But the ones that stay partly used cost some 25 MiB,
//! which is too much beside a smaller input. So the allocator is built to start the process without them.

const LARGE_INPUT: u64 = 32 << 20;

/// Must run before the first allocation, when the allocator says which memory may get huge pages.
pub(crate) fn allow_for_large_input() {
    mimalloc::option_set(mimalloc::sys::mi_option_allow_thp, 1);
    let is_large = |argument| std::fs::metadata(argument).is_ok_and(|file| file.len() >= LARGE_INPUT);
    if std::env::args_os().skip(1).any(is_large) {
        // Where this is refused, the run is only slower.
        _ = rustix::thread::disable_transparent_huge_pages(false);
    }
}
