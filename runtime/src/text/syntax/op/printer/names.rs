//! The names that values and blocks have in the text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::namer::{Counters, Namer};
use crate::ir::{OpView, SideTable};
use crate::syntax::Printer;
use crate::syntax::printer::ShortText;
use crate::traits::IsolatedFromAbove;
use crate::{Block, Ir, Op, Region, Value};

/// A name without any `#1`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stem {
    #[default]
    Unnamed,
    /// A number or another short name, with its `%`.
    Short(ShortText),
    /// A longer name, by its position in [`Spellings`].
    Long(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct ValueName {
    pub(super) stem: Stem,
    /// For one of several results that share a stem: one more than its position among them. Else zero.
    pub(super) member: u32,
}

/// Strings, kept end to end.
#[derive(Default)]
pub(super) struct Spellings {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Spellings {
    fn range(&self, position: u32) -> Range<usize> {
        let position = position as usize;
        position.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[position]
    }

    fn get(&self, position: u32) -> &[u8] {
        &self.bytes[self.range(position)]
    }

    pub(super) fn reserve(&mut self, strings: usize) {
        self.bytes.reserve(8 * strings);
        self.ends.reserve(strings);
    }

    pub(super) fn push(&mut self, text: &[u8]) -> u32 {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len());
        u32::try_from(self.ends.len() - 1).expect("fewer than 2^32 values have a name")
    }
}

/// The name of each value and block inside one op.
#[derive(Default)]
pub(super) struct Names {
    pub(super) values: SideTable<Value, ValueName>,
    /// One more than the position of a block in its region.
    pub(super) blocks: SideTable<Block, u32>,
    pub(super) labels: FxHashMap<Block, u32>,
    pub(super) spellings: Spellings,
    /// About how many ops each region has, at any depth. The naming walk counts them.
    pub(super) sizes: SideTable<Region, usize>,
    /// The isolated ops whose bodies are named by the thread that prints them, each with its starting counters.
    pub(super) postponed: FxHashMap<Op, Counters>,
}

impl Names {
    /// Names the results of `root` and everything in it, as the custom or the generic form does.
    pub(super) fn new(ir: &Ir, root: Op, generic: bool) -> Self {
        Namer::new(root, generic).name_root(ir, Counters::default())
    }

    /// The names inside `op`, if they were postponed.
    #[inline]
    pub(super) fn inside(&self, ir: &Ir, op: OpView<'_>) -> Option<Box<Self>> {
        if op.regions().is_empty() || !op.name().has_trait::<IsolatedFromAbove>() {
            return None;
        }
        let start = *self.postponed.get(&op.op)?;
        Some(Box::new(Namer::new(op.op, false).name_root(ir, start)))
    }

    /// `%name` or `%name#1`
    #[inline(always)]
    pub(super) fn print(&self, p: &mut Printer, value: Value) {
        let name = &self.values[value];
        self.print_stem(p, &name.stem);
        if let Some(member) = name.member.checked_sub(1) {
            p.text("#").integer(member);
        }
    }

    /// `%a, %b:2 = `, or nothing if there are no results.
    #[inline]
    pub(super) fn print_results(&self, p: &mut Printer, results: &[Value]) {
        if let [only] = results {
            self.print_stem(p, &self.values[*only].stem);
            p.text(" = ");
            return;
        }
        let mut left = results.len();
        for group in results.chunk_by(|_, &next| self.values[next].member > 1) {
            self.print_stem(p, &self.values[group[0]].stem);
            if group.len() > 1 {
                p.text(":").integer(group.len());
            }
            left -= group.len();
            p.text(if left == 0 { " = " } else { ", " });
        }
    }

    #[inline]
    fn print_stem(&self, p: &mut Printer, stem: &Stem) {
        match stem {
            Stem::Short(text) => _ = p.short_text(text),
            _ => self.print_rare_stem(p, stem),
        }
    }

    #[inline(never)]
    fn print_rare_stem(&self, p: &mut Printer, stem: &Stem) {
        match *stem {
            Stem::Long(position) => p.text("%").bytes(self.spelling(position)),
            _ => p.text("<<UNKNOWN SSA VALUE>>"),
        };
    }

    /// `^label`
    pub(super) fn print_block(&self, p: &mut Printer, block: Block) {
        match (self.labels.get(&block), self.position(block)) {
            (Some(&label), _) => p.text("^").bytes(self.spelling(label)),
            (None, Some(position)) => p.text("^bb").integer(position),
            (None, None) => p.text("INVALIDBLOCK"),
        };
    }

    #[inline]
    pub(super) fn spelling(&self, position: u32) -> &[u8] {
        self.spellings.get(position)
    }

    /// The position of a block in its region, unless the block is outside the op.
    pub(super) fn position(&self, block: Block) -> Option<u32> {
        self.blocks[block].checked_sub(1)
    }

    /// About how many ops a region has, at any depth.
    pub(super) fn size(&self, region: Region) -> usize {
        self.sizes[region]
    }
}
