//! The names that values and blocks get in the text.

use std::fmt::{self, Display};
use std::hash::BuildHasher;
use std::io::Write;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::definition::Kind;
use crate::ir::SideTable;
use crate::syntax::Printer;
use crate::traits::{IsolatedFromAbove, SymbolTable};
use crate::{Block, Ir, Op, Region, Value, stack};

/// What follows the `%`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stem {
    #[default]
    Unnamed,
    Number(u32),
    /// With its position in [`Spellings`].
    Spelled(u32),
}

#[derive(Clone, Copy, Default)]
struct ValueName {
    stem: Stem,
    /// For one of several results that share a stem: one more than its position among them. Else zero.
    member: u32,
}

/// Strings, kept end to end.
#[derive(Default)]
struct Spellings {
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

    fn push(&mut self, text: &[u8]) -> u32 {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len());
        u32::try_from(self.ends.len() - 1).expect("fewer than 2^32 values have a name")
    }
}

/// The name of each value and block inside one op.
#[derive(Default)]
pub(super) struct Names {
    values: SideTable<Value, ValueName>,
    /// One more than the position of a block in its region.
    blocks: SideTable<Block, u32>,
    labels: FxHashMap<Block, u32>,
    spellings: Spellings,
    /// About how many ops each region has, at any depth. It comes free with the walk.
    sizes: SideTable<Region, usize>,
    /// The functions whose insides are left to the thread that prints them, and where their numbers start.
    postponed: FxHashMap<Op, Counters>,
}

impl Names {
    /// Names the results of `root` and everything in it, as the custom or the generic form does.
    pub(super) fn new(ir: &Ir, root: Op, generic: bool) -> Self {
        Namer::new(root, generic).name_root(ir, Counters::default())
    }

    /// The names inside `op`, if they were postponed.
    #[inline]
    pub(super) fn inside(&self, ir: &Ir, op: Op) -> Option<Self> {
        let start = *op.has_trait::<IsolatedFromAbove>(ir).then(|| self.postponed.get(&op))??;
        Some(Namer::new(op, false).name_root(ir, start))
    }

    /// `%name` or `%name#1`
    #[inline]
    pub(super) fn print(&self, p: &mut Printer, value: Value) {
        let name = self.values[value];
        self.print_stem(p, name.stem);
        if let Some(member) = name.member.checked_sub(1) {
            p.text("#").integer(member);
        }
    }

    /// `%a, %b:2 = `, or nothing if there are no results.
    #[inline]
    pub(super) fn print_results(&self, p: &mut Printer, results: &[Value]) {
        let mut left = results.len();
        for group in results.chunk_by(|_, &next| self.values[next].member > 1) {
            self.print_stem(p, self.values[group[0]].stem);
            if group.len() > 1 {
                p.text(":").integer(group.len());
            }
            left -= group.len();
            p.text(if left == 0 { " = " } else { ", " });
        }
    }

    #[inline]
    fn print_stem(&self, p: &mut Printer, stem: Stem) {
        match stem {
            Stem::Number(number) => p.text("%").integer(number),
            Stem::Spelled(position) => p.text("%").bytes(self.spelling(position)),
            Stem::Unnamed => p.text("<<UNKNOWN SSA VALUE>>"),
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
    fn spelling(&self, position: u32) -> &[u8] {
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

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

fn take_next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

/// Takes the names that an op suggests. See [`AsmNames`](crate::syntax::AsmNames).
///
/// A name that is already in view gets a suffix such as `_0`, and characters that a name cannot hold are replaced.
pub struct Namer {
    names: Names,
    root: Op,
    generic: bool,
    next: Counters,
    /// The spellings that are in view.
    taken: HashTable<u32>,
    taken_in_order: Vec<u32>,
    /// A stack of ops whose regions are yet to be named.
    holders: Vec<Op>,
    draft: Vec<u8>,
    ops_seen: usize,
}

fn hash(text: &[u8]) -> u64 {
    FxBuildHasher.hash_one(text)
}

impl Namer {
    fn new(root: Op, generic: bool) -> Self {
        Self {
            names: Names::default(),
            root,
            generic,
            next: Counters::default(),
            taken: HashTable::new(),
            taken_in_order: Vec::new(),
            holders: Vec::new(),
            draft: Vec::new(),
            ops_seen: 0,
        }
    }

    fn name_root(mut self, ir: &Ir, start: Counters) -> Names {
        self.name_results(ir, self.root);
        if !self.generic {
            // As in MLIR, the root's results take no number from its regions.
            self.next = start;
        }
        self.name_nested(ir, 0);
        self.names
    }

    /// Names a result or a block argument. An empty name stands for the next number.
    ///
    /// The results after a named one share its name, as `%name#1` and so on, up to the next named one.
    pub fn value(&mut self, value: Value, name: impl Display) -> &mut Self {
        self.write_draft(name);
        self.names.values[value].stem =
            if self.draft.is_empty() { Stem::Number(take_next(&mut self.next.value)) } else { self.take_draft() };
        self
    }

    /// Names a block. The op must keep the labels of one region distinct.
    pub fn block(&mut self, block: Block, name: impl Display) -> &mut Self {
        self.write_draft(name);
        if !self.draft.is_empty() {
            self.names.labels.insert(block, self.names.spellings.push(&self.draft));
        }
        self
    }

    fn write_draft(&mut self, name: impl Display) {
        let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"$._-".contains(byte);
        self.draft.clear();
        // Writing to a vector fails only if `name` does, and any part of a name will do.
        _ = write!(self.draft, "{name}");
        if self.draft.first().is_some_and(|first| first.is_ascii_digit() || !is_allowed(first) && *first != b' ') {
            self.draft.insert(0, b'_');
        }
        if !self.draft.iter().all(is_allowed) {
            for byte in std::mem::take(&mut self.draft) {
                match byte {
                    b' ' => self.draft.push(b'_'),
                    _ if is_allowed(&byte) => self.draft.push(byte),
                    _ => self.draft.extend_from_slice(format!("{byte:X}").as_bytes()),
                }
            }
        }
    }

    fn append_number(&mut self, number: u32) {
        self.draft.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Makes the draft differ from every name in view, and puts it in view.
    fn take_draft(&mut self) -> Stem {
        let stem_len = self.draft.len();
        while self.taken.find(hash(&self.draft), |&other| self.names.spelling(other) == self.draft).is_some() {
            self.draft.truncate(stem_len);
            self.draft.push(b'_');
            let suffix = take_next(&mut self.next.conflict);
            self.append_number(suffix);
        }
        let position = self.names.spellings.push(&self.draft);
        self.taken.insert_unique(hash(&self.draft), position, |&other| hash(self.names.spelling(other)));
        self.taken_in_order.push(position);
        Stem::Spelled(position)
    }

    /// Names the regions of the holders from position `first` on, last first: the generic form numbers so.
    fn name_nested(&mut self, ir: &Ir, first: usize) {
        let start = self.next;
        while self.holders.len() > first
            && let Some(op) = self.holders.pop()
        {
            if self.stands_alone(ir, op) {
                self.names.postponed.insert(op, start);
                let body = op.regions(ir)[0];
                self.names.sizes[body] = ir.ops_made_beside(body);
                self.ops_seen += self.names.sizes[body];
                continue;
            }
            for &region in op.regions(ir).iter().rev() {
                if !self.generic {
                    self.next = start;
                }
                stack::grow(|| self.name_region(ir, op, region));
            }
        }
    }

    /// Whether `op` prints no name from outside, and none from outside has a say in its own.
    fn stands_alone(&self, ir: &Ir, op: Op) -> bool {
        !self.generic
            && op != self.root
            && op.has_trait::<IsolatedFromAbove>(ir)
            && !op.has_trait::<SymbolTable>(ir)
            && self.taken.is_empty()
            && op.operands(ir).len() + op.results(ir).len() + op.successors(ir).len() == 0
    }

    fn name_region(&mut self, ir: &Ir, op: Op, region: Region) {
        let (first_holder, first_taken, ops_before) = (self.holders.len(), self.taken_in_order.len(), self.ops_seen);
        if let Some(hooks) = op.name(ir).def().hooks.asm_names.filter(|_| !self.generic) {
            (hooks.arguments)(ir, op, region, self);
        }
        for (position, block) in (1..).zip(region.blocks(ir)) {
            self.names.blocks[block] = position;
            for &argument in block.arguments(ir) {
                if self.names.values[argument].stem == Stem::Unnamed {
                    self.names.values[argument].stem = self.next_argument_name(position == 1);
                }
            }
            for op in block.ops(ir) {
                self.name_results(ir, op);
            }
        }
        self.name_nested(ir, first_holder);
        self.names.sizes[region] = self.ops_seen - ops_before;
        for position in self.taken_in_order.drain(first_taken..) {
            if let Ok(entry) = self.taken.find_entry(hash(self.names.spelling(position)), |&own| own == position) {
                entry.remove();
            }
        }
    }

    fn next_argument_name(&mut self, of_entry_block: bool) -> Stem {
        if !of_entry_block {
            return Stem::Number(take_next(&mut self.next.value));
        }
        self.draft.clear();
        self.draft.extend_from_slice(b"arg");
        let number = take_next(&mut self.next.argument);
        self.append_number(number);
        self.take_draft()
    }

    #[inline]
    fn name_results(&mut self, ir: &Ir, op: Op) {
        self.ops_seen += 1;
        if !op.regions(ir).is_empty() {
            self.holders.push(op);
        }
        if !self.generic {
            self.ask_for_names(ir, op);
        }
        let results = op.results(ir);
        let Some(&first) = results.first() else { return };
        let name = &mut self.names.values[first];
        if name.stem == Stem::Unnamed {
            name.stem = Stem::Number(take_next(&mut self.next.value));
        }
        for pair in results.windows(2) {
            if self.names.values[pair[1]].stem == Stem::Unnamed {
                let previous = &mut self.names.values[pair[0]];
                previous.member = previous.member.max(1);
                self.names.values[pair[1]] = ValueName { member: previous.member + 1, ..*previous };
            }
        }
    }

    #[inline]
    fn ask_for_names(&mut self, ir: &Ir, op: Op) {
        let name = op.name(ir);
        if let Some(hooks) = name.def().hooks.asm_names {
            (hooks.blocks)(ir, op, self);
            (hooks.results)(ir, op, self);
        } else if let Some(stem) = name.def().result_name {
            if let Some(&result) = op.results(ir).first() {
                self.value(result, stem);
            }
        } else if !op.results(ir).is_empty() {
            let fields = name.fields().iter().enumerate().filter(|(_, field)| field.kind == Kind::Result);
            if fields.clone().nth(1).is_some() {
                for (index, field) in fields {
                    if let Some(&result) = op.field_values(ir, index).first() {
                        self.value(result, field.name);
                    }
                }
            }
        }
    }
}

impl fmt::Debug for Namer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Namer").finish_non_exhaustive()
    }
}
