//! Each file in `fail` holds one mistake, and its `.stderr` the error. `TRYBUILD=overwrite` records a change.

#![warn(clippy::pedantic)]

mod pass;

use std::fs;

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/fail/*.rs");
}

#[test]
fn each_mistake_gives_one_error_that_names_no_hidden_item() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fail")).unwrap();
    let recorded = files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("stderr".as_ref()));
    let faulty: Vec<_> = recorded
        .filter(|path| {
            let text = fs::read_to_string(path).unwrap();
            // The compiler underlines several lines as `|___^`.
            let is_underline = |word: &str| word.starts_with('|') && word.trim_matches(['|', '_', '^']).is_empty();
            let names_hidden_item = text.split_whitespace().any(|word| word.contains("__") && !is_underline(word));
            // The compiler reports a syntax error in an item too, before any macro runs.
            let is_syntax_error = path.file_name().unwrap().to_string_lossy().starts_with("syntax_error");
            let allowed = if is_syntax_error { 1..=2 } else { 1..=1 };
            let errors = text.lines().filter(|line| line.starts_with("error")).count();
            !allowed.contains(&errors) || names_hidden_item
        })
        .collect();
    assert!(faulty.is_empty(), "{faulty:#?}");
}
