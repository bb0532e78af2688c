//! Input in another language than MLIR.

use std::fmt;

use super::split::Chunk;
use crate::tool::report::Source;
use crate::{Diagnostic, Ir, Location, Op, Result};

type Reader = dyn Fn(&mut Ir, SourceText<'_>) -> Result<Op>;

pub(super) struct Frontend {
    pub(super) extension: &'static str,
    pub(super) read: Box<Reader>,
}

/// What a [frontend](crate::Driver::frontend) reads: a file, or with `-split-input-file` a part of one.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    file: &'a Source,
    start: usize,
    text: &'a str,
}

impl<'a> SourceText<'a> {
    pub(super) fn new(chunk: &'a Chunk) -> Result<Self> {
        let empty = Self { file: &chunk.source, start: chunk.range.start, text: "" };
        match str::from_utf8(chunk.text()) {
            Ok(text) => Ok(Self { text, ..empty }),
            Err(error) => Err(Diagnostic::error(empty.location(error.valid_up_to()), "the file is not valid UTF-8")),
        }
    }

    /// The text, without a byte-order mark.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The file, line and column of the byte at `offset` in the [text](Self::text).
    pub fn location(self, offset: usize) -> Location {
        let (line, column) = self.file.position(self.start + offset);
        Location::file(self.file.name, line, column)
    }
}

impl fmt::Debug for SourceText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SourceText").field("start", &self.location(0)).finish_non_exhaustive()
    }
}
