//! Reference pages, generated from the definitions themselves.
//!
//! Every driver offers them as `-gen-dialect-doc`, `-gen-pass-doc` and their `-json` forms.

mod facts;
mod markdown;

use crate::{Context, Result};

/// The reference of one dialect, in Markdown.
///
/// # Errors
///
/// If the context has no such dialect.
pub fn dialect_markdown(context: &Context, dialect: &str) -> Result<String> {
    facts::dialect(context, dialect).map(|facts| markdown::dialect(&facts))
}

/// What [`dialect_markdown`] shows, as JSON.
///
/// # Errors
///
/// If the context has no such dialect.
pub fn dialect_json(context: &Context, dialect: &str) -> Result<String> {
    facts::dialect(context, dialect).map(|facts| json(&facts))
}

/// The reference of every pass, in Markdown.
pub fn passes_markdown(context: &Context) -> String {
    markdown::passes(&facts::passes(context))
}

/// What [`passes_markdown`] shows, as JSON.
pub fn passes_json(context: &Context) -> String {
    json(&facts::passes(context))
}

fn json(facts: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(facts).expect("the facts are strings and lists") + "\n"
}

/// The text of a doc comment, without the space that follows each `///`.
pub(crate) fn unindented(docs: &str) -> String {
    docs.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
