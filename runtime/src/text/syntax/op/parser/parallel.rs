//! Speculative parallel parsing of a run of isolated ops, such as the functions of a module.
//!
//! The text ahead is cut into pieces at lines that start like the op just read, on the guess that sibling ops start
//! there. Each worker parses pieces into a scratch `Ir`, and the pieces are then committed in source order.
//!
//! - Speculation starts only while no SSA name is bound or forward-referenced, so workers need no outer value scope.
//! - A piece is committed only if it starts exactly where the committed text ends, which validates the guess.
//! - A piece ends before the first op that fails to parse or depends on its block. The sequential parser resumes
//!   there, so neither the IR nor a diagnostic depends on the guess.
//! - Text that a failed speculation read is not speculated on again, which keeps the total work linear.

use std::sync::{Mutex, PoisonError};

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::OpParser;
use crate::attributes::bulk;
use crate::syntax::lexer::Token;
use crate::syntax::parser::Deferred;
use crate::traits::{IsolatedFromAbove, SymbolTable};
use crate::{Block, Ir, Op, OpState, Result};

/// A block must have been this many bytes long before threads are tried, and a piece is at least as long.
const PIECE_LEN: usize = 32 << 10;

/// A module of this many bytes gains more from parsing its body in parallel than its siblings.
const LARGE_MODULE: usize = 32 * PIECE_LEN;

/// About how many times faster text is searched than it is read.
const SEARCH_SPEED: usize = 256;

/// Where a piece starts and ends.
struct Cut {
    start: usize,
    line: u32,
    end: usize,
}

/// Hands out the pieces of the text in order.
struct Cutter<'a> {
    source: &'a [u8],
    /// A line break, the indentation and the name of an op.
    opening: Finder<'a>,
    indent: usize,
    next: Option<(usize, u32)>,
}

impl Iterator for Cutter<'_> {
    type Item = Cut;

    fn next(&mut self) -> Option<Cut> {
        let (start, line) = self.next.take()?;
        let earliest = self.source.len().min(start + PIECE_LEN);
        let Some(found) = self.opening.find(&self.source[earliest..]) else {
            return Some(Cut { start, line, end: self.source.len() });
        };
        let end = earliest + found + 1 + self.indent;
        let lines = memchr::memchr_iter(b'\n', &self.source[start..end]).count();
        self.next = Some((end, line.wrapping_add(lines as u32)));
        Some(Cut { start, line, end })
    }
}

/// What was read of one piece.
struct Piece {
    start: usize,
    ops: Vec<OpState>,
    /// Just after the last of `ops`.
    end: usize,
    /// The offset up to which the text was parsed, or could have been parsed in the time spent searching it.
    reach: usize,
    deferred: Deferred,
}

impl OpParser<'_> {
    /// Reads at least one op into `block`, whose text began at `block_start`.
    #[inline]
    pub(super) fn ops_into(&mut self, block: Block, block_start: usize) -> Result<()> {
        let start = self.offset();
        let name = self.spelling();
        let op = self.op_into(block)?;
        if self.values.is_empty()
            && self.threads_from.is_some_and(|from| self.offset() >= from.max(block_start + PIECE_LEN))
            && self.spelling() == name
            && op.has_trait::<IsolatedFromAbove>(self.ir)
        {
            self.read_in_parallel(block, op, start, name.len());
        }
        Ok(())
    }

    fn read_in_parallel(&mut self, block: Block, model: Op, model_start: usize, name_len: usize) {
        let source = self.lexer.source;
        let indent = source[..model_start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let Some(opening @ [b'\n', ..]) = source.get(model_start.wrapping_sub(indent + 1)..model_start + name_len)
        else {
            return;
        };
        let opening = Finder::new(opening);
        let ahead = source[self.offset()..].get(..LARGE_MODULE);
        if model.has_trait::<SymbolTable>(self.ir) && ahead.is_some_and(|ahead| opening.find(ahead).is_none()) {
            return;
        }
        let next = Some((self.offset(), self.lexer.position().0));
        let cutter = Mutex::new(Cutter { source, opening, indent, next });
        let read = |_| {
            let mut scratch = self.ir.scratch(block.unit);
            let (pieces, made) = bulk::collect(|| self.read_pieces(&mut scratch, block, &cutter));
            (scratch, pieces, made)
        };
        let workers: Vec<_> = (0..rayon::current_num_threads()).into_par_iter().map(read).collect();

        let mut pieces = Vec::new();
        for (scratch, own, made) in workers {
            made.pass_to_scope();
            self.ir.absorb(scratch, block.unit);
            pieces.extend(own);
        }
        pieces.sort_unstable_by_key(|piece| piece.start);
        for piece in pieces {
            // Advance past discarded pieces too, so that no text is speculated on twice.
            self.threads_from = self.threads_from.max(Some(piece.reach));
            if piece.start == self.offset() && !piece.ops.is_empty() {
                self.commit(piece, block);
            }
        }
    }

    fn commit(&mut self, piece: Piece, block: Block) {
        for mut state in piece.ops {
            let op = self.ir.new_op(block.unit, &mut state);
            self.ir.attach_op(block, op);
        }
        self.lexer.skip_to(piece.end);
        self.deferred = self.deferred.max(piece.deferred);
    }

    /// The work of one thread.
    fn read_pieces(&self, scratch: &mut Ir, block: Block, cutter: &Mutex<Cutter<'_>>) -> Vec<Piece> {
        let cutter = || cutter.lock().unwrap_or_else(PoisonError::into_inner);
        let mut worker = OpParser::new(self.fork(), scratch, block.unit);
        worker.default_dialect = self.default_dialect;
        worker.depth = self.depth;
        let mut pieces = Vec::new();
        loop {
            let Some(cut) = cutter().next() else { return pieces };
            worker.lexer.seek(cut.start, cut.line);
            let mut ops = Vec::new();
            let mut end = worker.lexer;
            while worker.offset() < cut.end
                && let Some(state) = worker.free_standing_op(block)
            {
                ops.push(state);
                end = worker.lexer;
            }
            let reach = worker.offset().max(cut.start + (cut.end - cut.start) / SEARCH_SPEED);
            pieces.push(Piece { start: cut.start, ops, end: end.previous_end, reach, deferred: worker.deferred });
            if end.start != cut.end {
                cutter().next = None;
            }
        }
    }

    /// Reads the next op, if it is well formed and depends on neither `block` nor its sibling ops.
    fn free_standing_op(&mut self, block: Block) -> Option<OpState> {
        if !matches!(self.token(), Token::Word | Token::String) {
            return None;
        }
        let mut state = self.op_name(block.unit).ok()?;
        let location = self.op_body(&mut state).ok()?;
        state.location = location.unwrap_or(state.location);
        let depends_on_block = !self.values.is_empty() || !self.labels.is_empty() || state.infers_results;
        if depends_on_block || state.regions.iter().any(|region| region.unit == block.unit) {
            return None;
        }
        Some(state)
    }
}
