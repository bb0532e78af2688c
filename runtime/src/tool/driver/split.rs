//! Cutting the input into chunks for `-split-input-file`.

use std::ops::Range;
use std::sync::Arc;

use memchr::memmem;

use crate::tool::report::Source;
use crate::{Diagnostic, Location};

pub(super) const DEFAULT_MARKER: &str = "// -----";

/// A part of the input that is handled as if it were a file of its own.
pub(super) struct Chunk {
    pub(super) source: Arc<Source>,
    pub(super) range: Range<usize>,
    pub(super) first_line: u32,
}

impl Chunk {
    pub(super) fn text(&self) -> &[u8] {
        &self.source.text()[self.range.clone()]
    }
}

/// The text between the markers. With an empty marker, that is all of it.
pub(super) fn chunks(source: Arc<Source>, marker: &str) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    let mut start = 0;
    let mut first_line = 1;
    if !marker.is_empty() {
        for end in memmem::find_iter(source.text(), marker) {
            chunks.push(Chunk { source: Arc::clone(&source), range: start..end, first_line });
            start = end + marker.len();
            (first_line, _) = source.position(start);
        }
    }
    chunks.push(Chunk { range: start..source.text().len(), source, first_line });
    chunks
}

/// A warning for each marker that lacks one or both of its last two characters.
pub(super) fn near_misses(source: &Source, marker: &str) -> Vec<Diagnostic> {
    let text = source.text();
    let marker = marker.as_bytes();
    if marker.len() <= 4 {
        return Vec::new();
    }
    let stem = &marker[..marker.len() - 2];
    let warning = |start: usize| {
        let (line, column) = source.position(start + stem.len());
        Diagnostic::warning(Location::file(source.name, line, column), "near miss with file split marker")
    };
    memmem::find_iter(text, stem).filter(|&start| !text[start..].starts_with(marker)).map(warning).collect()
}
