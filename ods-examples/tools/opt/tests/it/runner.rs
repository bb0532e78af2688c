//! What the test runner takes for a pass.

use opdef::Driver;
use opdef::testing::Suite;

fn run(text: &str) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("test.mlir");
    std::fs::write(&file, text).unwrap();
    Suite::new("opt", Driver::new).run_file(file).map_err(|error| error.to_string())
}

#[test]
fn crlf_a_byte_order_mark_and_tabs_change_nothing() {
    let file =
        |name| format!("// RUN: opt %s \\\n// RUN: |FileCheck %s\n// CHECK: module @{name} {{\nmodule @m {{}}\n");
    let saved = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n").replace(' ', "\t"));
    assert_eq!(run(&saved(file("m"))), Ok(()));
    assert!(run(&saved(file("n"))).unwrap_err().contains("test.mlir:3: error: expected string not found"));
}

#[test]
fn not_does_not_hide_a_malformed_check() {
    assert_eq!(run("// RUN: opt %s | not FileCheck %s\n// CHECK: absent"), Ok(()));
    assert!(run("// RUN: opt %s | not FileCheck %s\n// CHECK: {{(}}").unwrap_err().contains("invalid regex"));
}

#[test]
#[cfg(unix)]
fn not_does_not_hide_a_crash_or_a_missing_program() {
    assert_eq!(run("// RUN: not sh -c 'exit 1'"), Ok(()));
    assert!(run("// RUN: not sh -c 'kill -9 $$'").unwrap_err().contains("signal"));
    assert!(run("// RUN: not env no-such-program").unwrap_err().contains("127"));
}

#[test]
fn an_expected_message_is_a_posix_regex() {
    let expecting = |regex: &str| {
        let comment = ["// expected-error-re @below {{can {{", regex, "}} contain}}"].concat();
        run(&format!("// RUN: opt %s -verify-diagnostics\n{comment}\nmodule attributes {{plain}} {{}}"))
    };
    assert_eq!(expecting(r"o\n[[:lower:]]+"), Ok(()));
    assert!(expecting(r"\w+").unwrap_err().contains("unexpected error"));
    assert!(expecting(".*?").unwrap_err().contains("invalid regex"));
}
