//! Regions and blocks. Long regions are printed on several threads.
//!
//! A long region is split into pieces of consecutive lines, each with a printer of its own. The pieces are joined in
//! order. Names do not depend on the split, and aliases are chosen after the join, so the text is the same for any
//! number of threads.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::OpPrinter;
use crate::syntax::Printer;
use crate::traits::Terminator;
use crate::{Block, Op, Region, stack};

/// A thread prints about this many ops at a time.
const PIECE_SIZE: usize = 2048;

/// What [`OpPrinter::region`] leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionStyle {
    entry_arguments: bool,
    empty_entry: bool,
    terminator: bool,
}

impl RegionStyle {
    /// Nothing, but for the label of a first block that has no arguments.
    pub const FULL: Self = Self { entry_arguments: true, empty_entry: false, terminator: true };
    /// The label and the arguments of the first block, which the op has printed in its own way.
    pub const BODY: Self = Self { entry_arguments: false, ..Self::FULL };
    /// Like [`RegionStyle::FULL`], but an empty first block keeps its label, to tell it from no block.
    pub const GENERIC: Self = Self { empty_entry: true, ..Self::FULL };

    /// Leaves out the terminator of the first block, unless `shown`.
    #[must_use]
    pub const fn with_terminator(self, shown: bool) -> Self {
        Self { terminator: shown, ..self }
    }
}

/// What starts a line of a region.
#[derive(Clone, Copy)]
enum Line {
    Header(Block),
    Op(Op),
}

impl OpPrinter<'_> {
    /// `^label`
    pub fn successor(&mut self, block: Block) -> &mut Self {
        self.names.print_block(&mut self.printer, block);
        self
    }

    /// `{ ... }`, over several lines.
    pub fn region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        if self.options.skip_regions {
            return self.text("{...}");
        }
        let dialect = region.parent(self.ir).and_then(|op| op.name(self.ir).def().default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect.unwrap_or_default());
        self.text("{");
        stack::grow(|| self.blocks(region, style));
        self.default_dialect = outer_dialect;
        self.newline().text("}")
    }

    /// One block on its own, with its label.
    pub(super) fn block(&mut self, block: Block) {
        let dialect = block.parent(self.ir).and_then(|op| op.name(self.ir).def().default_dialect);
        self.default_dialect = dialect.unwrap_or_default();
        self.block_header(block);
        block.ops(self.ir).for_each(|op| self.line(Line::Op(op)));
        self.newline();
    }

    fn blocks(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        let Some(entry) = region.entry(ir) else { return };
        let has_header =
            style.entry_arguments && !entry.arguments(ir).is_empty() || style.empty_entry && entry.is_empty(ir);
        let hidden = entry.last_op(ir).filter(|last| !style.terminator && last.has_trait::<Terminator>(ir));
        let lines = region.blocks(ir).flat_map(|block| {
            let header = (block != entry || has_header).then_some(Line::Header(block));
            header.into_iter().chain(block.ops(ir).filter(|&op| Some(op) != hidden).map(Line::Op))
        });

        let size = self.names.size(region);
        // Where one op is most of the region, the threads are better spent inside it.
        if size >= 2 * PIECE_SIZE
            && ir.context().is_threading_enabled()
            && lines.clone().all(|line| self.size_of(line) <= size / 2)
        {
            self.lines_in_parallel(&lines.collect::<Vec<_>>());
        } else {
            lines.for_each(|line| self.line(line));
        }
    }

    /// The approximate number of lines that `line` prints, nested regions included.
    fn size_of(&self, line: Line) -> usize {
        match line {
            Line::Header(_) => 1,
            Line::Op(op) => 1 + op.regions(self.ir).iter().map(|&region| self.names.size(region)).sum::<usize>(),
        }
    }

    fn lines_in_parallel(&mut self, lines: &[Line]) {
        let mut filled = 0;
        let fits = |&line: &Line, _: &Line| {
            filled = (filled + self.size_of(line)).min(PIECE_SIZE) % PIECE_SIZE;
            filled != 0
        };
        let pieces: Vec<&[Line]> = lines.chunk_by(fits).collect();
        let Self { ir, names, options, indent, default_dialect, .. } = *self;
        let print = |lines: &[Line]| {
            let mut p = OpPrinter { indent, default_dialect, ..OpPrinter::new(ir, names, options) };
            lines.iter().for_each(|&line| p.line(line));
            p.into_parts()
        };
        let parts: Vec<Printer> = pieces.into_par_iter().flat_map_iter(print).collect();
        self.earlier.push(std::mem::replace(&mut self.printer, Printer::for_document(options.thresholds)));
        self.earlier.extend(parts);
    }

    #[inline]
    fn line(&mut self, line: Line) {
        match line {
            Line::Header(block) => self.newline().block_header(block),
            Line::Op(op) => {
                self.indent += 2;
                self.newline().op(op);
                self.indent -= 2;
            }
        }
    }

    /// `^label(%name: type):  // pred: ^other`
    fn block_header(&mut self, block: Block) {
        let ir = self.ir;
        self.successor(block);
        if let arguments @ [_, ..] = block.arguments(ir) {
            self.text("(").list(arguments, |p, &argument| p.argument(argument)).text(")");
        }
        self.text(":");
        let mut predecessors: SmallVec<[Block; 4]> = block.predecessors(ir).collect();
        predecessors.sort_by_key(|&block| self.names.position(block));
        match predecessors.len() {
            0 if block.is_entry(ir) => return,
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.text("  // ").integer(count).text(" preds: "),
        };
        self.list(predecessors, Self::successor);
    }
}
