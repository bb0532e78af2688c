//! The text of the files that diagnostics point into.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthChar;

use crate::Str;
use crate::syntax::is_bytecode;

/// How many bytes of a line an excerpt shows on either side of the column.
const EXCERPT_REACH: usize = 500;
const TAB_STOP: usize = 8;

/// The contents of a file.
pub(crate) struct Source {
    pub(crate) name: Str,
    bytes: Vec<u8>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub(crate) fn new(name: Str, bytes: Vec<u8>) -> Self {
        Self { name, bytes, line_starts: OnceLock::new() }
    }

    /// The contents, without a byte-order mark.
    pub(crate) fn text(&self) -> &[u8] {
        self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes)
    }

    fn line_starts(&self) -> &[usize] {
        let after_breaks = || memchr::memchr_iter(b'\n', self.text()).map(|position| position + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_breaks()).collect())
    }

    /// The line and column of a byte of the text.
    pub(crate) fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.line_starts().partition_point(|&start| start <= offset);
        (line as u32, (offset - self.line_starts()[line - 1] + 1) as u32)
    }

    fn line(&self, number: u32) -> Option<&[u8]> {
        let start = *self.line_starts().get((number as usize).checked_sub(1)?)?;
        let end = self.line_starts().get(number as usize).map_or(self.text().len(), |next| next - 1);
        let line = &self.text()[start..end];
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// A line, and under it a caret at a column, which counts bytes.
    pub(super) fn excerpt(&self, line: u32, column: u32) -> Option<String> {
        // Its locations are about the text that it was made from, which may have had the same name.
        if is_bytecode(self.text()) {
            return None;
        }
        let (before, after) = self.line(line)?.split_at_checked((column as usize).checked_sub(1)?)?;
        let mut shown = Shown::default();
        if before.len() > EXCERPT_REACH {
            shown.push(b"...");
        }
        shown.push(&before[before.len().saturating_sub(EXCERPT_REACH)..]);
        let indent = " ".repeat(shown.width);
        shown.push(&after[..after.len().min(EXCERPT_REACH)]);
        if after.len() > EXCERPT_REACH {
            shown.push(b"...");
        }
        Some(format!("{}\n{indent}^\n", shown.text))
    }
}

/// Text as a terminal shows it.
#[derive(Default)]
struct Shown {
    text: String,
    width: usize,
}

impl Shown {
    fn push(&mut self, bytes: &[u8]) {
        for next in String::from_utf8_lossy(bytes).chars() {
            let (shown, count) = match next {
                '\t' => (' ', TAB_STOP - self.width % TAB_STOP),
                _ if next.is_control() => (char::REPLACEMENT_CHARACTER, 1),
                _ => (next, 1),
            };
            self.text.extend(std::iter::repeat_n(shown, count));
            self.width += count * shown.width().unwrap_or(0);
        }
    }
}

/// Files by name.
#[derive(Default)]
pub(crate) struct Sources {
    known: FxHashMap<Str, Option<Arc<Source>>>,
    reads_files: bool,
}

impl Sources {
    /// Sources that read a file which was not kept when a diagnostic first names it.
    pub(crate) fn on_disk() -> Self {
        Self { reads_files: true, ..Self::default() }
    }

    /// Keeps a source that could not be read a second time, such as a pipe.
    pub(crate) fn add(&mut self, source: Arc<Source>) {
        if !is_file(source.name) {
            self.keep(source);
        }
    }

    pub(super) fn keep(&mut self, source: Arc<Source>) {
        self.known.insert(source.name, Some(source));
    }

    pub(super) fn get(&mut self, name: Str) -> Option<&Source> {
        let read = || {
            if !self.reads_files || !is_file(name) {
                return None;
            }
            Some(Arc::new(Source::new(name, std::fs::read(name.as_str()).ok()?)))
        };
        self.known.entry(name).or_insert_with(read).as_deref()
    }
}

/// A location can name anything, and reading a device or a pipe might never end.
fn is_file(name: Str) -> bool {
    std::path::Path::new(name.as_str()).is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(text: &str, line: u32, column: u32) -> Option<String> {
        Source::new("a".into(), text.into()).excerpt(line, column)
    }

    #[test]
    fn the_caret_stands_under_the_column() {
        assert_eq!(excerpt("\u{feff}ab\r\n", 1, 2).unwrap(), "ab\n ^\n");
        assert_eq!(excerpt("\na\tb", 2, 3).unwrap(), "a       b\n        ^\n");
        assert_eq!(excerpt("é漢x", 1, 6).unwrap(), "é漢x\n   ^\n");
    }

    #[test]
    fn a_position_outside_the_text_has_no_excerpt() {
        assert_eq!([excerpt("a", 0, 0), excerpt("a", 2, 1), excerpt("a", 1, 3)], [None, None, None]);
    }

    #[test]
    fn a_long_line_is_cut() {
        assert!(excerpt(&"1".repeat(100_000), 1, 50_000).unwrap().len() < 4 * EXCERPT_REACH);
    }
}
