//! Transparent huge pages, only for the inputs that gain by them.
//!
//! They make a large heap much quicker to fill and to search. But the ones that stay partly used cost some 25 MiB,
//! which is too much beside a smaller input.

const LARGE_INPUT: u64 = 32 << 20;

pub(crate) fn disable_unless_input_is_large() {
    // The allocator's default, 2, would also keep freed memory until a whole huge page is free.
    mimalloc::option_set(mimalloc::sys::mi_option_allow_thp, 1);
    // Where this is refused, the run only differs in time and memory.
    let disable = |is_disabled| _ = rustix::thread::disable_transparent_huge_pages(is_disabled);
    // Reading the arguments allocates already.
    disable(true);
    let is_large = |argument| std::fs::metadata(argument).is_ok_and(|file| file.len() >= LARGE_INPUT);
    if std::env::args_os().skip(1).any(is_large) {
        disable(false);
    }
}
