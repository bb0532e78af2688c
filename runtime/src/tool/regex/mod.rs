//! POSIX extended regular expressions with back-references, as `FileCheck` and `expected-error-re` take them.
//!
//! The regex crates follow Perl: they prefer the first alternative to the longest, and read `\d` as a digit. A test
//! would then pass here and fail under LLVM.

mod class;
mod parse;
mod program;
mod search;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::program::Program;

/// How a regex treats lines and letters.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flags {
    /// `^` and `$` match at each line, and neither `.` nor `[^x]` matches a line break.
    pub(crate) is_multiline: bool,
    /// For ASCII letters.
    pub(crate) ignores_case: bool,
}

/// A compiled regex. It matches bytes.
pub(crate) struct Regex {
    program: Program,
    flags: Flags,
}

/// Where a regex and its groups matched.
pub(crate) struct Match {
    pub(crate) range: Range<usize>,
    slots: search::Slots,
}

impl Regex {
    pub(crate) fn new(source: &[u8], flags: Flags) -> Result<Self, String> {
        let program = parse::parse(source, flags).and_then(|syntax| Program::new(&syntax));
        Ok(Self { program: program.map_err(|why| format!("invalid regex: {why}"))?, flags })
    }

    /// How many pairs of parentheses it has.
    pub(crate) fn groups(&self) -> usize {
        self.program.groups
    }

    /// The longest of the leftmost matches.
    ///
    /// # Errors
    ///
    /// If back-references make the search too large.
    pub(crate) fn find(&self, text: &[u8]) -> Result<Option<Match>, String> {
        search::find(self, text)
    }
}

impl Match {
    /// What a group matched. They count from 1, and one that took no part is empty.
    pub(crate) fn group(&self, number: usize) -> Range<usize> {
        self.slots.group(number).unwrap_or_default()
    }
}

/// The regex that matches `text` alone.
pub(crate) fn escape(text: &[u8]) -> Vec<u8> {
    let mut escaped = Vec::with_capacity(text.len());
    for &byte in text {
        if br"\^$.|?*+()[]{}".contains(&byte) {
            escaped.push(b'\\');
        }
        escaped.push(byte);
    }
    escaped
}
