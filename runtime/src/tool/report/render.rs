//! A diagnostic as text, in the layout of `mlir-opt`.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Source, Sources};
use crate::{Diagnostic, Location, LocationKind, Severity, Str};

const MAX_CALLERS: usize = 10;

/// Turns diagnostics into the text that `opdef-opt` shows, with the source line and a caret.
///
/// ```
/// use opdef::{Context, Ir, Renderer};
///
/// let text = "module { oops }";
/// let error = Ir::new(Context::new()).parse(text, "query").unwrap_err();
/// let shown = Renderer::new().source("query", text).render(&error);
/// assert!(shown.starts_with("query:1:10: error: "));
/// assert!(shown.ends_with("\nmodule { oops }\n         ^\n"));
/// ```
#[derive(Default)]
pub struct Renderer(Sources);

impl Renderer {
    /// A renderer that knows no source. It reads no file, since the locations in a program can name any.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what the file called `name` holds.
    pub fn source(&mut self, name: impl Into<Str>, text: impl Into<Vec<u8>>) -> &mut Self {
        self.0.keep(Arc::new(Source::new(name.into(), text.into())));
        self
    }

    /// The text of `diagnostic`, with its notes and its followers. It ends with a line break.
    pub fn render(&mut self, diagnostic: &Diagnostic) -> String {
        let all = std::iter::once(diagnostic).chain(diagnostic.followers());
        all.map(|diagnostic| render(&mut self.0, diagnostic, None)).collect()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}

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
    let mut pending = vec![location];
    let mut seen = FxHashSet::default();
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
