//! Speculative parallel parsing of a run of symbols and isolated ops, such as the globals and functions of a module.
//!
//! The text ahead is cut into pieces at lines that are indented like the op just read and start with the name of such
//! an op, on the guess that sibling ops start there. Each worker parses pieces into a scratch `Ir`, and the pieces are
//! then committed in source order.
//!
//! - Speculation starts only while no SSA name is bound or forward-referenced, so workers need no outer value scope.
//! - A piece is committed only if it starts exactly where the committed text ends, which validates the guess.
//! - A piece ends before the first op that fails to parse or depends on its block. The sequential parser resumes
//!   there, so neither the IR nor a diagnostic depends on the guess.
//! - Text that a failed speculation read is not speculated on again, which keeps the total work linear.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::OpParser;
use crate::attributes::bulk;
use crate::syntax::lexer::{Token, word_len};
use crate::syntax::parser::{Deferred, ascii};
use crate::traits::{IsolatedFromAbove, Symbol, SymbolTable};
use crate::{Block, Context, Ir, OpName, OpState, Result, Str};

/// A block must have been this many bytes long before threads are tried, and a piece is at least as long.
const PIECE_LEN: usize = 32 << 10;

/// A module of this many bytes gains more from parsing its body in parallel than its siblings.
const LARGE_MODULE: usize = 32 * PIECE_LEN;

/// About how many times faster text is searched than it is read.
const SEARCH_SPEED: usize = 32;

/// Where a piece starts and ends.
struct Cut {
    start: usize,
    line: u32,
    end: usize,
}

/// Hands out the pieces of the text in order.
struct Cutter<'a> {
    source: &'a [u8],
    context: &'a Context,
    default_dialect: Str,
    /// A line break and the indentation.
    margin: Finder<'a>,
    next: Option<(usize, u32)>,
}

impl Cutter<'_> {
    /// The first offset in `range` where a sibling op seems to start whose name `is_wanted`.
    fn find_opening(&self, range: Range<usize>, is_wanted: fn(OpName) -> bool) -> Option<usize> {
        let margins = self.margin.find_iter(&self.source[range.clone()]);
        let mut starts = margins.map(|found| range.start + found + self.margin.needle().len());
        starts.find(|&start| self.name_at(start).is_some_and(is_wanted))
    }

    fn name_at(&self, offset: usize) -> Option<OpName> {
        let text = &self.source[offset..];
        let text = text.strip_prefix(b"\"").unwrap_or(text);
        let name = ascii(&text[..word_len(text)]);
        if name.is_empty() {
            return None;
        }
        self.context.find_op(name).or_else(|| self.context.find_op(&format!("{}.{name}", self.default_dialect)))
    }
}

/// Whether ops of this kind tend to use no value from around them.
fn stands_alone(name: OpName) -> bool {
    name.has_trait::<IsolatedFromAbove>() || name.has_trait::<Symbol>()
}

impl Iterator for Cutter<'_> {
    type Item = Cut;

    fn next(&mut self) -> Option<Cut> {
        let (start, line) = self.next.take()?;
        let len = self.source.len();
        let Some(end) = self.find_opening(len.min(start + PIECE_LEN)..len, stands_alone) else {
            return Some(Cut { start, line, end: len });
        };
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
        let op = self.op_into(block)?;
        if self.values.is_empty()
            && self.threads_from.is_some_and(|from| self.offset() >= from.max(block_start + PIECE_LEN))
            && stands_alone(op.name(self.ir))
        {
            self.read_in_parallel(block);
        }
        Ok(())
    }

    fn read_in_parallel(&mut self, block: Block) {
        let source = self.lexer.source;
        let start = self.offset();
        let indent = source[..start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let Some(margin @ [b'\n', ..]) = source.get(start.wrapping_sub(indent + 1)..start) else { return };
        let cutter = Cutter {
            source,
            context: self.context(),
            default_dialect: self.default_dialect,
            margin: Finder::new(margin),
            next: Some((start, self.lexer.position().0)),
        };
        let Some(next) = cutter.name_at(start).filter(|&next| stands_alone(next)) else { return };
        if next.has_trait::<SymbolTable>()
            && start + LARGE_MODULE <= source.len()
            && cutter.find_opening(start..start + LARGE_MODULE, OpName::has_trait::<SymbolTable>).is_none()
        {
            return;
        }
        let cutter = Mutex::new(cutter);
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
        let mut state = OpState::new(self.op_name(block.unit).ok()?, self.op.location);
        self.op_body(&mut state).ok()?;
        state.location = self.optional_trailing_location().ok()?.unwrap_or(state.location);
        let depends_on_block = !self.values.is_empty() || !self.labels.is_empty() || state.infers_results;
        if depends_on_block || state.regions.iter().any(|region| region.unit == block.unit) {
            return None;
        }
        Some(state)
    }
}
