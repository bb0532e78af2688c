//! The reference pages and the examples in them.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use opdef::reference::{dialect_markdown, passes_markdown};

#[test]
fn examples_verify() {
    opdef::testing::check_examples(opdef_opt::driver().into_context());
}

/// `UPDATE=1 cargo test` writes the pages anew.
#[test]
fn the_pages_are_current() {
    let context = opdef_opt::driver().into_context();
    let mut index = "# Reference\n\nGenerated from the definitions.\n\n- [Passes](passes.md)\n".to_owned();
    let mut pages = vec![("passes", passes_markdown(&context))];
    for dialect in context.dialects() {
        writeln!(index, "- [`{dialect}`]({dialect}.md)").unwrap();
        pages.push((dialect, dialect_markdown(&context, dialect).unwrap()));
    }
    pages.push(("README", index));

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/reference");
    for (name, text) in pages {
        let path = folder.join(format!("{name}.md"));
        if std::env::var_os("UPDATE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let stored = fs::read_to_string(&path).unwrap_or_default();
        assert!(stored.lines().eq(text.lines()), "{} is out of date; run the tests with UPDATE=1", path.display());
    }
}
