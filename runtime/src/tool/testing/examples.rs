//! Checks the examples in the docs of definitions.

use std::sync::Arc;

use crate::reference::unindented;
use crate::{Context, Ir};

/// Parses and verifies every `mlir` code block in the docs of the dialects of `context`, and of their ops, types and
/// attributes.
///
/// An example is a whole file, and may use unregistered ops.
///
/// ```
/// opdef::testing::check_examples(opdef::Driver::new().into_context());
/// ```
///
/// # Panics
///
/// If an example is invalid, with a report on each one that is.
#[track_caller]
pub fn check_examples(mut context: Context) {
    context.allow_unregistered_dialects(true);
    let context = Arc::new(context);
    let mut documented = Vec::new();
    for part in context.dialects().flat_map(|name| context.dialect_defs(name)) {
        documented.push((part.name.to_owned(), part.docs));
        documented.extend(part.ops.iter().map(|op| (op.to_string(), op.docs())));
        documented.extend(part.types.iter().chain(part.attrs).map(|def| (format!("{def:?}"), def.docs)));
    }
    let mut failures = Vec::new();
    for (owner, docs) in documented {
        for block in unindented(docs).split("```mlir\n").skip(1) {
            let example = block.split_once("```").map_or(block, |(example, _)| example);
            let mut ir = Ir::new(Arc::clone(&context));
            let checked = ir.parse(example, format!("example of {owner}")).and_then(|module| module.verify(&ir));
            failures.extend(checked.err().map(|error| error.to_string()));
        }
    }
    assert!(failures.is_empty(), "{} examples are invalid\n\n{}", failures.len(), failures.join("\n"));
}
