#[test]
fn mlir_files() {
    opdef::testing::Suite::new("odd", odd::driver).check_folder("tests/mlir");
}
