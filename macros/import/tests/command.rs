//! The program, on records that need no `llvm-tblgen`. `.ci/import` tests it on `.td` files.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A dialect with one op, which has a C++ verifier.
fn records() -> Value {
    json!({
        "!instanceof": { "Op": ["Pen_DrawOp"] },
        "Pen": { "name": "pen", "!locs": ["Pen.td:3"], "useDefaultTypePrinterParser": 1 },
        "I32": { "!superclasses": ["TypeConstraint", "Type"] },
        "Pen_DrawOp": {
            "!superclasses": ["Op"],
            "!locs": ["Pen.td:7"],
            "opDialect": { "def": "Pen" },
            "opName": "draw",
            "arguments": { "args": [[{ "def": "I32" }, "lineWidth"]] },
            "assemblyFormat": "$lineWidth\r\n\tattr-dict",
            "hasVerifier": 1,
        },
    })
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pen.json"), format!("\u{feff}{}", records())).unwrap();
    folder
}

/// The standard output of a run that succeeds, or the standard error of one that fails.
fn run(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opdef-import"));
    let output = command.args(arguments.split(' ')).current_dir(folder).env("PATH", folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

#[test]
fn one_file_has_the_definitions_and_the_report_has_the_rest() {
    let folder = folder();
    let report = run(folder.path(), "pen.json -o ops.rs").unwrap();
    assert!(report.contains("Pen.td:7: pen.draw: does without its C++ methods\n    implement `Verify` for `DrawOp`\n"));
    let op =
        "#[op(format = \"$lineWidth attr-dict\")]\npub struct DrawOp {\n    #[name = \"lineWidth\"]\n    line_width:";
    assert!(read(&folder, "ops.rs").contains(op));
}

#[test]
fn hand_written_parts_take_effect_and_survive() {
    let folder = folder();
    run(folder.path(), "pen.json --crate my-pen --opdef https://example.com/opdef").unwrap();
    assert!(read(&folder, "my-pen/Cargo.toml").contains("opdef-opt = { git = \"https://example.com/opdef\" }"));
    let written = "\u{feff}mod generated;\r\nimpl Verify for DrawOp {}\r\nimpl opdef::syntax::Syntax for DrawOp {}\r\n";
    fs::write(folder.path().join("my-pen/src/pen.rs"), written).unwrap();
    run(folder.path(), "pen.json --crate my-pen").unwrap();
    assert_eq!(read(&folder, "my-pen/src/pen.rs"), written);
    assert!(read(&folder, "my-pen/Cargo.toml").contains("git"));
    assert!(read(&folder, "my-pen/src/pen/generated.rs").contains("#[op]\npub struct DrawOp"));
    assert!(!read(&folder, "my-pen/report.txt").contains("DrawOp"));
}

#[test]
fn a_library_of_another_origin_is_left_alone() {
    let folder = folder();
    fs::create_dir_all(folder.path().join("mine/src")).unwrap();
    fs::write(folder.path().join("mine/src/lib.rs"), "fn precious() {}").unwrap();
    assert!(run(folder.path(), "pen.json --crate mine").unwrap_err().contains("did not write this file"));
    assert_eq!(read(&folder, "mine/src/lib.rs"), "fn precious() {}");
    assert!(!folder.path().join("mine/Cargo.toml").exists());
}

#[test]
fn each_failure_says_what_to_change() {
    let folder = folder();
    let cyclic = json!({ "!instanceof": {}, "Loop": { "children": [{ "def": "Loop" }] } }).to_string();
    for (name, text) in [("a.td", ""), ("marked.td", "\u{feff}"), ("other.json", "{}"), ("cyclic.json", &cyclic)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, expected) in [
        ("a.td -o ops.rs", "`llvm-tblgen` is not on the PATH; install LLVM"),
        ("marked.td -o ops.rs", "byte-order mark"),
        ("missing.td -o ops.rs", "missing.td: "),
        ("other.json -o ops.rs", "not the output of `llvm-tblgen --dump-json`"),
        ("cyclic.json -o ops.rs", "`Loop` holds itself"),
        ("pen.json --dialect ink -o ops.rs", "no dialect `ink`; they have: pen"),
        ("pen.json -o pen.json", "would replace this input"),
        ("pen.json --crate 1st", "named after its folder"),
        ("pen.json --crate pen --opdef .", "no checkout of opdef"),
    ] {
        let message = run(folder.path(), arguments).unwrap_err();
        assert!(message.contains(expected), "{arguments}: {message}");
    }
    assert!(!folder.path().join("ops.rs").exists());
}
