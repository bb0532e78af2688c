//! What only a real process or real files show.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opdef-opt"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child, input: &str) -> Output {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn a_failure_leaves_the_output_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.mlir");
    fs::write(&path, "old").unwrap();
    let arguments = ["-split-input-file", "-o", path.to_str().unwrap()];

    assert_eq!(finish(start(&arguments), "module {}\n// -----\nmodule {").status.code(), Some(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    assert!(finish(start(&arguments), "module {}").status.success());
    assert_eq!(fs::read_to_string(&path).unwrap(), "module {\n}\n\n");
}

#[cfg(unix)]
#[test]
fn the_output_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "module @in_place {}").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();

    let name = link.to_str().unwrap();
    assert!(finish(start(&[name, "-o", name]), "").status.success());
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "module @in_place {\n}\n\n");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_ends_the_tool_quietly() {
    let mut child = start(&[]);
    drop(child.stdout.take());
    let ended = finish(child, &"module {}\n".repeat(50_000));
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn threads_change_neither_output_nor_messages() {
    let function = |number| format!("func.func @f{number}() {{\n{}return\n}}\n", "arith.constant 1 : i8\n".repeat(30));
    let input: String = (0..200).map(function).collect();
    for (pass, status) in [("cse", 0), ("symbol-dce", 1)] {
        let pipeline = format!("-pass-pipeline=builtin.module(func.func({pass}))");
        let run = |threads| finish(start(&[&pipeline, "-mlir-print-ir-after-all", threads]), &input);
        let (alone, together) = (run("-mlir-disable-threading"), run("-mlir-disable-threading=false"));
        assert_eq!(alone.status.code(), Some(status));
        assert_eq!(String::from_utf8_lossy(&alone.stderr).matches("IR Dump After").count(), 200);
        assert!(alone == together, "-{pass} differs");
    }
}

#[test]
fn a_response_file_stands_for_its_arguments() {
    let folder = tempfile::tempdir().unwrap();
    let [outer, inner] = ["outer", "an inner one"].map(|name| format!("@{}", folder.path().join(name).display()));
    fs::write(&outer[1..], format!("\u{feff}-p 'builtin.module( symbol-privatize )'\r\n\"{inner}\"\r\n")).unwrap();
    fs::write(&inner[1..], "\t-mlir-print-op-generic").unwrap();
    let ended = finish(start(&[&outer]), "module { module @m {} }");
    assert!(String::from_utf8_lossy(&ended.stdout).contains(r#"<{sym_name = "m", sym_visibility = "private"}>"#));

    fs::write(&inner[1..], &outer).unwrap();
    let ended = start(&[&outer]).wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).ends_with("it includes itself\n"));
}
