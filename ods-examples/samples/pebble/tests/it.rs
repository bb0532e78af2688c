//! Tests of the Pebble compiler.

use std::process::Command;

#[test]
fn passes_and_errors() {
    opdef::testing::Suite::new("pebble", pebble::driver).check_folder("tests/passes");
}

fn output_of(program: &str) -> String {
    let mut compiler = Command::new(env!("CARGO_BIN_EXE_pebble"));
    let ended =
        compiler.args([&format!("tests/programs/{program}.pebble"), "-pebble-compile", "-run"]).output().unwrap();
    assert!(ended.status.success(), "{ended:?}");
    String::from_utf8(ended.stdout).unwrap().replace('\n', " ")
}

#[test]
fn nested_structs_change_in_a_loop() {
    assert_eq!(output_of("bounce"), "4 2 1 3 0 ");
}

#[test]
fn structs_go_through_calls_and_recursion() {
    assert_eq!(output_of("fibonacci"), "12586269025 55 ");
}
