//! The reference interpreter.

use std::io::{Seek, Write};
use std::process::Command;

const PROGRAM: &str = "\
func.func @main() -> f32 {
  %half = arith.constant 0.5 : f32
  return %half : f32
}
func.func @ratio(%n: i64) -> i64 {
  %all = arith.constant -84 : i64
  %part = arith.divsi %all, %n : i64
  return %part : i64
}
func.func @halved() -> i64 {
  %two = arith.constant 2 : i64
  %part = call @ratio(%two) : (i64) -> i64
  return %part : i64
}
func.func @broken() -> i64 {
  %zero = arith.constant 0 : i64
  %part = call @ratio(%zero) : (i64) -> i64
  return %part : i64
}
func.func @poison() -> i32 {
  %poison = ub.poison : i32
  return %poison : i32
}
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}
";

/// What the tool prints on success or on failure, with the program on its standard input.
fn run(flags: &str) -> Result<String, String> {
    run_on(PROGRAM.as_bytes(), flags)
}

fn run_on(program: &[u8], flags: &str) -> Result<String, String> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(program).unwrap();
    input.rewind().unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_opdef-run"));
    let ended = tool.arg("-interpret").args(flags.split_whitespace()).stdin(input).output().unwrap();
    match ended.status.code() {
        Some(0) => Ok(String::from_utf8(ended.stdout).unwrap()),
        Some(1) if ended.stdout.is_empty() => Err(String::from_utf8(ended.stderr).unwrap()),
        _ => panic!("{ended:?}"),
    }
}

#[test]
fn it_prints_the_result() {
    assert_eq!(run("").unwrap(), "5.000000e-01\n");
    assert_eq!(run("- -e halved -entry-point-result=i64").unwrap(), "-42\n");
}

#[test]
fn undefined_behaviour_is_shown_with_its_call_stack() {
    let error = run("-e=broken --entry-point-result i64").unwrap_err();
    assert!(error.starts_with("<stdin>:7:11: error: 'arith.divsi' op has undefined behaviour"), "{error}");
    assert!(error.contains("<stdin>:17:11: note: called from\n  %part = call @ratio(%zero)"), "{error}");
}

#[test]
fn each_failure_names_its_cause() {
    for (flags, cause) in [
        ("-e absent", "entry point not found"),
        ("-e ratio -entry-point-result=i64", "cannot take arguments"),
        ("-entry-point-result=i32", "only single i32 function result supported"),
        ("-e poison -entry-point-result=i32", "returns poison"),
        ("-e endless -entry-point-result=void -max-steps=1000", "takes over 1000 steps"),
        ("absent.mlir", "cannot read 'absent.mlir'"),
    ] {
        let error = run(flags).unwrap_err();
        assert!(error.contains(cause), "{flags}: {error}");
    }
}

#[test]
fn bytecode_is_run_as_text_is() {
    let mut context = opdef::Context::new();
    opdef_meanings::register(&mut context);
    let mut ir = opdef::Ir::new(context);
    let module = ir.parse(PROGRAM, "program.mlir").unwrap();
    let bytes = opdef_bytecode::write(&ir, module).unwrap();
    assert_eq!(run_on(&bytes, "").unwrap(), run("").unwrap());
    assert!(run_on(&bytes[..100], "").unwrap_err().contains("the bytecode is cut off at offset 100"));
}
