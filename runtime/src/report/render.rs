//! A diagnostic as text, in the layout of `mlir-opt`.

use rustc_hash::FxHashSet;

use super::Sources;
use crate::{Diagnostic, Location, LocationKind, Severity};

const MAX_CALLERS: usize = 10;

/// The text of `diagnostic` and its notes, without its followers. `current_op` is the text of the op it is about.
pub(crate) fn render(sources: &mut Sources, diagnostic: &Diagnostic, current_op: Option<&str>) -> String {
    let mut page = Page { sources, text: String::new() };
    let location = diagnostic.location();
    page.entry(diagnostic.severity(), location, diagnostic.message(), true);
    for caller in std::iter::successors(caller_of(location), |&caller| caller_of(caller)).take(MAX_CALLERS) {
        page.entry(Severity::Note, caller, "called from", true);
    }

    let mut previous = location;
    if let Some(op) = current_op {
        let separator = if op.contains('\n') { "\n" } else { "" };
        page.entry(Severity::Note, location, &format!("see current operation: {separator}{op}"), false);
    }
    for note in diagnostic.notes() {
        page.entry(Severity::Note, note.location(), note.message(), note.location() != previous);
        previous = note.location();
    }
    page.text
}

struct Page<'a> {
    sources: &'a mut Sources,
    text: String,
}

impl Page<'_> {
    fn entry(&mut self, severity: Severity, location: Location, message: &str, shows_source: bool) {
        let Some((file, line, column)) = location.file_position() else {
            let place = if location.is_unknown() { String::new() } else { format!("{location}: ") };
            self.text += &format!("<unknown>:0: {severity}: {place}{message}\n");
            return;
        };
        self.text += &format!("{file}:{line}:{column}: {severity}: {message}\n");
        if shows_source {
            self.text.extend(self.sources.get(file).and_then(|source| source.excerpt(line, column)));
        }
    }
}

/// The caller of the first call site in `location`.
fn caller_of(location: Location) -> Option<Location> {
    let (mut pending, mut seen) = (vec![location], FxHashSet::default());
    while let Some(location) = pending.pop() {
        match location.kind() {
            LocationKind::CallSite { caller, .. } => return Some(caller),
            _ if !seen.insert(location) => {}
            LocationKind::Named { child, .. } => pending.push(child),
            LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            _ => {}
        }
    }
    None
}
