//! A tool like `mlir-opt`, with every dialect of opdef.

#![forbid(unsafe_code)]

#[cfg(unix)]
mod closed_streams;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // By default freed pages go back after a second, by when most runs are over.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    opdef_opt::driver().run()
}
