//! A tool like `mlir-opt`, with every dialect of opdef.

#![forbid(unsafe_code)]

#[cfg(unix)]
mod closed_streams;
#[cfg(target_os = "linux")]
mod huge_pages;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    huge_pages::disable_unless_input_is_large();
    // By default freed pages go back after a second, by when most runs are over.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    opdef_opt::driver().run()
}
