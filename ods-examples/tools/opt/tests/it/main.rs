//! Tests of the whole tool.

mod chains;
mod command_line;
mod damage;
mod dataflow;
mod export;
mod inlining;
mod llvm;
mod memory;
mod misuse;
mod nesting;
#[cfg(unix)]
mod output;
mod parts;
mod pdl;
mod read_back;
mod reference;
mod reproducer;
mod run_time;
mod runner;
mod shortcuts;
mod specs;
mod transform;

#[test]
fn mlir_files() {
    opdef::testing::Suite::new("opdef-opt", opdef_opt::driver).check_folder("tests/mlir");
}
