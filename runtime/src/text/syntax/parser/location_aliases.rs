//! Speculative parallel parsing of location aliases, which are most of a file with debug info.
//!
//! The text ahead is cut into pieces at line starts. A worker knows the aliases from before the pieces and those of its
//! own piece, and skips each definition that it cannot read with these. The sequential parser then goes through the
//! text: it adopts what was read from exactly the offset that it has come to, and reads the rest itself.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::Parser;
use crate::Result;
use crate::attributes::Element;
use crate::syntax::lexer::Token;
use crate::syntax::name_table::NameTable;

const PIECE_LEN: usize = 64 << 10;

/// With more, fewer definitions find what they refer to. With fewer, threads wait for each other more often.
const PIECES_PER_THREAD: usize = 4;

/// What a worker has read. Its room is used again for a later piece.
#[derive(Default)]
struct Piece<'a> {
    aliases: NameTable<'a, Element>,
    runs: Vec<Run>,
}

/// Consecutive definitions.
struct Run {
    /// From the first token to the end of the last.
    text: Range<usize>,
    entries: Range<usize>,
}

impl<'a> Parser<'a> {
    /// Whether so many definitions have followed each other since the offset `start` that more are likely.
    pub(crate) fn expects_many_definitions(&self, start: usize) -> bool {
        self.token() == Token::Hash && self.offset() - start >= PIECE_LEN
    }

    /// Reads the aliases of attributes ahead. After an error, the message must come from parsing again without threads.
    pub(crate) fn definitions_in_parallel(&mut self) -> Result<()> {
        let count = PIECES_PER_THREAD * rayon::current_num_threads();
        let mut pieces: Vec<Piece<'a>> = std::iter::repeat_with(Piece::default).take(count).collect();
        while self.token() == Token::Hash {
            let starts = std::iter::successors(Some(self.offset()), |start| Some(self.next_line(start + PIECE_LEN)));
            let starts: Vec<usize> = starts.take(count + 1).collect();
            let jobs = pieces.par_iter_mut().zip(starts.par_windows(2));
            jobs.for_each(|(piece, ends)| self.fork().read_piece(ends[0]..ends[1], piece));
            pieces.iter().try_for_each(|piece| self.adopt(piece))?;
            self.definitions_up_to(starts[count])?;
        }
        Ok(())
    }

    fn adopt(&mut self, piece: &Piece<'a>) -> Result<()> {
        for run in &piece.runs {
            self.definitions_up_to(run.text.start)?;
            if self.offset() == run.text.start {
                let result = Arc::make_mut(&mut self.aliases).extend_from(&piece.aliases, run.entries.clone());
                result.map_err(|_| self.plain_error("redefinition of an alias"))?;
                self.lexer.skip_to(run.text.end);
            }
        }
        Ok(())
    }

    /// Stops early at anything but a definition.
    fn definitions_up_to(&mut self, offset: usize) -> Result<()> {
        while self.offset() < offset && self.eat_definition()? {}
        Ok(())
    }

    /// The start of the first line after `offset`, or else the end of the source.
    fn next_line(&self, offset: usize) -> usize {
        let source = self.lexer.source;
        let rest = source.get(offset..).unwrap_or_default();
        memchr::memchr(b'\n', rest).map_or(source.len(), |newline| offset + newline + 1)
    }

    /// The work of a fork. Its errors are dropped, so its line numbers do not matter.
    fn read_piece(mut self, text: Range<usize>, piece: &mut Piece<'a>) {
        piece.runs.clear();
        piece.aliases.truncate(0);
        self.piece_aliases = Some(std::mem::take(&mut piece.aliases));
        self.lexer.seek(text.start, 1);
        while self.offset() < text.end && self.token() == Token::Hash {
            let run = self.run(text.end);
            piece.runs.extend((!run.entries.is_empty()).then_some(run));
        }
        piece.aliases = self.piece_aliases.unwrap_or_default();
    }

    /// Reads definitions up to the offset `end`, or else up to a line that has to be skipped, and skips it.
    fn run(&mut self, end: usize) -> Run {
        let first = self.piece_aliases.as_ref().map_or(0, NameTable::len);
        let mut run = Run { text: self.offset()..self.offset(), entries: first..first };
        while self.offset() < end && self.token() == Token::Hash {
            let start = self.offset();
            if self.location_definition().is_none() {
                self.lexer.seek(self.next_line(start), 1);
                break;
            }
            run.text.end = self.lexer.previous_end;
            run.entries.end += 1;
        }
        run
    }

    fn location_definition(&mut self) -> Option<()> {
        let name = self.bump();
        if name.contains(&b'.') || !self.eat("=") || !self.at("loc") {
            return None;
        }
        let location = self.aliased(Self::aliased_attribute).ok()?;
        self.piece_aliases.as_mut()?.insert(name, location).ok()
    }
}
