//! Comparisons with LLVM's own tools. They need those on the `PATH`, so they run only with `--ignored`.

mod file_check;
mod irdl;
mod lowering;
mod random_checks;
