//! Tests of the whole tool.

mod command_line;
mod damage;
mod pdl;
mod inlining;
mod read_back;
mod reference;
mod run_time;

#[test]
fn mlir_files() {
    opdef::testing::Suite::new("opdef-opt", opdef_opt::driver).check_folder("tests/mlir");
}
