//! Tests of the compiler and of its tutorial.

use std::fs;
use std::process::Command;

#[test]
fn files() {
    opdef::testing::Suite::new("slate", slate::driver).check_folder("tests");
}

#[test]
fn programs_print_what_they_say() {
    for entry in fs::read_dir("tests/programs").unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        let expected: Vec<&str> = source.lines().filter_map(|line| line.strip_prefix("// PRINTS: ")).collect();
        let run =
            Command::new(env!("CARGO_BIN_EXE_slate")).arg(&path).args(["-slate-compile", "-run"]).output().unwrap();
        assert!(run.status.success(), "{run:?}");
        assert_eq!(String::from_utf8(run.stdout).unwrap().lines().collect::<Vec<_>>(), expected, "{}", path.display());
    }
}

/// Each code block of the tutorial, but for shell commands, names a file after its language and is a part of it.
#[test]
fn the_tutorial_quotes_the_code() {
    let unindented = |text: &str| text.lines().map(|line| format!("\n{}", line.trim())).collect::<String>() + "\n";
    let tutorial = fs::read_to_string("../../../docs/tutorial.md").unwrap();
    let blocks = tutorial.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    let excerpts: Vec<_> = blocks.filter(|(heading, _)| heading.trim() != "sh").collect();
    assert!(!excerpts.is_empty());
    for (heading, code) in excerpts {
        let (_, file) = heading.trim().split_once(' ').unwrap_or_else(|| panic!("this block names no file:\n{code}"));
        let source = fs::read_to_string(file).unwrap();
        assert!(unindented(&source).contains(&unindented(code)), "{file} does not contain:\n{code}");
    }
}
