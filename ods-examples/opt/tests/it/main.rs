//! Tests of the whole tool.

mod command_line;

#[test]
fn mlir_files() {
    opdef::testing::Suite::new("opdef-opt", opdef_opt::driver).check_folder("tests/mlir");
}
