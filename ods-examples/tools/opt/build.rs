//! Links the tool at a fixed address on Linux.
//!
//! The descriptors of all dialects hold some 40,000 pointers. In a position-independent executable the loader patches
//! each at every start, which takes a fifth of a run on a small file, and 2 MiB. The tool has no `unsafe` code whose
//! mistakes a random address would have to hide, and its heap, stack and libraries still get random ones.

fn main() {
    let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux" && target("ENV") == "gnu" && !target("FEATURE").contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
