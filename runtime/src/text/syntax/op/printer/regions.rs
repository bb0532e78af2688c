//! Regions and blocks. Long regions are printed on several threads.
//!
//! A long region is split into pieces of consecutive lines, each with a printer of its own. The pieces are joined in
//! order. Names do not depend on the split, and aliases are chosen after the join, so the text is the same for any
//! number of threads.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::OpPrinter;
use crate::ir::OpView;
use crate::syntax::printer::Part;
use crate::traits::Terminator;
use crate::{Block, Ir, Op, Region, stack};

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
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Header(Block),
    Op(Op),
}

impl Line {
    /// This line and the later ones of its region, but for the op that is `hidden`.
    fn onwards(self, ir: &Ir, hidden: Option<Op>) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |line| line.next(ir)).filter(move |&line| Some(line) != hidden.map(Self::Op))
    }

    /// The next line of the same region.
    fn next(self, ir: &Ir) -> Option<Self> {
        let (op, block) = match self {
            Self::Header(block) => (block.first_op(ir), block),
            Self::Op(op) => (op.next(ir), op.block(ir)?),
        };
        op.map(Self::Op).or_else(|| block.next(ir).map(Self::Header))
    }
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
        let dialect = region.parent(self.ir).map(|op| op.name(self.ir).layout().default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect.unwrap_or_default());
        self.text("{");
        stack::grow(|| self.blocks(region, style));
        self.default_dialect = outer_dialect;
        self.newline().text("}")
    }

    /// One block on its own, with its label.
    pub(super) fn block(&mut self, block: Block) {
        let dialect = block.parent(self.ir).map(|op| op.name(self.ir).layout().default_dialect);
        self.default_dialect = dialect.unwrap_or_default();
        self.block_header(block);
        block.views(self.ir).for_each(|op| self.op_line(op));
        self.newline();
    }

    fn blocks(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        let Some(entry) = region.entry(ir) else { return };
        let has_header =
            style.entry_arguments && !entry.arguments(ir).is_empty() || style.empty_entry && entry.is_empty(ir);
        let hidden = entry.last_op(ir).filter(|last| !style.terminator && last.has_trait::<Terminator>(ir));
        let lines = Line::Header(entry).onwards(ir, hidden).skip(usize::from(!has_header));

        let size = self.names.size(region);
        if size >= 2 * PIECE_SIZE
            && ir.context().is_threading_enabled()
            && let Some(pieces) = self.pieces(lines, size)
        {
            return self.pieces_in_parallel(&pieces, hidden);
        }
        for block in region.blocks(ir) {
            if block != entry || has_header {
                self.line(Line::Header(block));
            }
            block.views(ir).filter(|view| Some(view.op) != hidden).for_each(|view| self.op_line(view));
        }
    }

    /// The first line of each piece, with the number of its lines. Where one op is most of a region of `size` ops, the
    /// threads are better spent inside it, and there are no pieces.
    fn pieces(&self, mut lines: impl Iterator<Item = Line>, size: usize) -> Option<Vec<(Line, usize)>> {
        let mut pieces: Vec<(Line, usize)> = Vec::new();
        let mut filled = 0;
        lines.try_for_each(|line| {
            match pieces.last_mut() {
                Some((_, count)) if filled < PIECE_SIZE => *count += 1,
                _ => {
                    pieces.push((line, 1));
                    filled = 0;
                }
            }
            filled += Some(self.size_of(line)).filter(|&own| own <= size / 2)?;
            Some(())
        })?;
        Some(pieces)
    }

    /// The approximate number of lines that `line` prints, nested regions included.
    fn size_of(&self, line: Line) -> usize {
        match line {
            Line::Header(_) => 1,
            Line::Op(op) => 1 + op.regions(self.ir).iter().map(|&region| self.names.size(region)).sum::<usize>(),
        }
    }

    fn pieces_in_parallel(&mut self, pieces: &[(Line, usize)], hidden: Option<Op>) {
        let Self { ir, names, options, indent, default_dialect, .. } = *self;
        let new_printer = || OpPrinter { indent, default_dialect, ..OpPrinter::new(ir, names, options) };
        let print = |p: &mut OpPrinter<'_>, &(first, count): &(Line, usize)| {
            first.onwards(ir, hidden).take(count).for_each(|line| p.line(line));
            p.take_parts()
        };
        let parts: Vec<Part> = pieces.par_iter().map_init(new_printer, print).flatten_iter().collect();
        self.earlier.push(self.printer.take_part());
        self.earlier.extend(parts);
    }

    #[inline]
    fn line(&mut self, line: Line) {
        match line {
            Line::Header(block) => self.newline().block_header(block),
            Line::Op(op) => self.op_line(op.view(self.ir)),
        }
    }

    #[inline]
    fn op_line(&mut self, op: OpView<'_>) {
        self.indent += 2;
        self.newline().op(op);
        self.indent -= 2;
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
