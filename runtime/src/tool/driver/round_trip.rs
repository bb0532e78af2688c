//! The check of `-verify-roundtrip`.

use std::sync::Arc;

use crate::syntax::{ParseOptions, PrintOptions};
use crate::{Diagnostic, Ir, Op, Result};

/// Checks that `top` reads back the same from generic text, and from bytecode if the context has a codec.
pub(super) fn verify(ir: &Ir, top: Op) -> Result<()> {
    let text = exact_text(ir, top)?;
    compare(ir, top, "text", &text, &text)?;
    match ir.context().bytecode_codec() {
        Some(codec) => compare(ir, top, "bytecode", &(codec.write)(ir, top)?, &text),
        None => Ok(()),
    }
}

/// The custom form of an op may leave out the locations of its block arguments.
fn exact_text(ir: &Ir, top: Op) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    top.display(ir).with(PrintOptions::new().generic(true).debug_info(true)).write_to(&mut text)?;
    Ok(text)
}

fn compare(ir: &Ir, top: Op, form: &str, written: &[u8], wanted: &[u8]) -> Result<()> {
    let location = top.location(ir);
    let mut again = Ir::new(Arc::clone(ir.context()));
    let copy = again.parse_with(written, "<round trip>", ParseOptions::new().implicit_module(false));
    let copy = copy.map_err(|error| {
        Diagnostic::error(location, format_args!("failed to parse {form} content back, cannot verify round-trip"))
            .note(error.location(), error.message())
    })?;
    let found = exact_text(&again, copy)?;
    if found == wanted {
        return Ok(());
    }
    let wanted = String::from_utf8_lossy(wanted);
    let found = String::from_utf8_lossy(&found);
    let (before, after) = wanted.lines().zip(found.lines()).find(|(before, after)| before != after).unwrap_or_default();
    Err(Diagnostic::error(
        location,
        format_args!("{form} roundTrip testing roundtripped module differs from reference"),
    )
    .note(location, format_args!("before: {}", before.trim()))
    .note(location, format_args!("after: {}", after.trim())))
}
