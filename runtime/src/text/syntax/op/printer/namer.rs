//! Choosing the names of values and blocks, as MLIR does.
//!
//! All values of a region are named before those of its nested regions.
//!
//! - In the custom form, sibling regions restart from the same counters. In the generic form the counters never
//!   restart, and sibling regions are numbered last to first.
//! - A spelled name is unique among the names in scope, which are those of its region and of the enclosing regions.
//!   A conflict is resolved with a numeric suffix.
//! - The body of an isolated op that no outer name can affect is postponed: only its starting counters are recorded,
//!   and the thread that prints the op names it.

use std::fmt::{self, Display};
use std::hash::BuildHasher;
use std::io::Write;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::names::{Names, Stem, ValueName};
use crate::definition::Kind;
use crate::ir::OpView;
use crate::syntax::lexer::is_in_name;
use crate::syntax::printer::ShortText;
use crate::traits::{IsolatedFromAbove, SymbolTable};
use crate::{Block, Ir, Op, Region, Value, stack};

/// Tables start with room for a function of up to this many ops.
const TYPICAL_NAMES: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

fn take_next(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

fn next_number(counters: &mut Counters) -> Stem {
    Stem::Short(ShortText::numbered(take_next(&mut counters.value)))
}

/// Takes the names that an op suggests. See [`AsmNames`](crate::syntax::AsmNames).
///
/// A name that is already in scope gets a suffix such as `_0`, and characters that a name cannot hold are replaced.
pub struct Namer {
    names: Names,
    root: Op,
    generic: bool,
    next: Counters,
    /// The spellings that are in scope.
    taken: HashTable<(u64, u32)>,
    /// Those entries, each a hash and a position, as a stack.
    taken_in_order: Vec<(u64, u32)>,
    /// A stack of ops whose regions are yet to be named.
    holders: Vec<Op>,
    draft: Vec<u8>,
    ops_seen: usize,
}

impl Namer {
    pub(super) fn new(root: Op, generic: bool) -> Self {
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

    pub(super) fn name_root(mut self, ir: &Ir, start: Counters) -> Names {
        self.root.warm_up(ir);
        if let Some(&body) = self.root.regions(ir).first() {
            let size = ir.ops_made_beside(body).min(TYPICAL_NAMES);
            self.taken.reserve(size / 2, |&(hash, _)| hash);
            self.taken_in_order.reserve(size / 2);
            self.names.spellings.reserve(size);
        }
        self.name_results(ir, self.root.view(ir));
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
            if self.draft.is_empty() { next_number(&mut self.next) } else { self.take_draft() };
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
        let is_allowed = |&byte: &u8| is_in_name(byte);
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

    /// Makes the draft unique among the names in scope, and adds it to the scope.
    fn take_draft(&mut self) -> Stem {
        let stem_len = self.draft.len();
        let hash = loop {
            let hash = FxBuildHasher.hash_one(&self.draft);
            if self.taken.find(hash, |&(own, other)| own == hash && self.names.spelling(other) == self.draft).is_none()
            {
                break hash;
            }
            self.draft.truncate(stem_len);
            self.draft.push(b'_');
            let suffix = take_next(&mut self.next.conflict);
            self.append_number(suffix);
        };
        let position = self.names.spellings.push(&self.draft);
        self.taken.insert_unique(hash, (hash, position), |&(hash, _)| hash);
        self.taken_in_order.push((hash, position));
        ShortText::named(&self.draft).map_or(Stem::Long(position), Stem::Short)
    }

    /// Names the regions of the holders from position `first` on, last first, as the generic form does.
    fn name_nested(&mut self, ir: &Ir, first: usize) {
        let start = self.next;
        while self.holders.len() > first
            && let Some(op) = self.holders.pop()
        {
            if self.can_postpone(ir, op) {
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

    /// Whether `op` can be named on its own: it prints no outer name, and no outer name can conflict with its names.
    fn can_postpone(&self, ir: &Ir, op: Op) -> bool {
        !self.generic
            && op != self.root
            && op.has_trait::<IsolatedFromAbove>(ir)
            && !op.has_trait::<SymbolTable>(ir)
            && self.taken.is_empty()
            && op.operands(ir).len() + op.results(ir).len() + op.successors(ir).len() == 0
    }

    fn name_region(&mut self, ir: &Ir, op: Op, region: Region) {
        let first_holder = self.holders.len();
        let first_taken = self.taken_in_order.len();
        let ops_before = self.ops_seen;
        if let Some(hooks) = op.name(ir).def().hooks.asm_names
            && !self.generic
        {
            (hooks.arguments)(ir, op, region, self);
        }
        for (position, block) in (1..).zip(region.blocks(ir)) {
            self.names.blocks[block] = position;
            for &argument in block.arguments(ir) {
                if self.names.values[argument].stem == Stem::Unnamed {
                    self.names.values[argument].stem = self.next_argument_name(position == 1);
                }
            }
            for op in block.views(ir) {
                self.name_results(ir, op);
            }
        }
        self.name_nested(ir, first_holder);
        self.names.sizes[region] = self.ops_seen - ops_before;
        for (hash, position) in self.taken_in_order.drain(first_taken..) {
            if let Ok(entry) = self.taken.find_entry(hash, |&(_, own)| own == position) {
                entry.remove();
            }
        }
    }

    fn next_argument_name(&mut self, of_entry_block: bool) -> Stem {
        if !of_entry_block {
            return next_number(&mut self.next);
        }
        self.draft.clear();
        self.draft.extend_from_slice(b"arg");
        let number = take_next(&mut self.next.argument);
        self.append_number(number);
        self.take_draft()
    }

    #[inline]
    fn name_results(&mut self, ir: &Ir, op: OpView<'_>) {
        self.ops_seen += 1;
        if !op.regions().is_empty() {
            self.holders.push(op.op);
        }
        if !self.generic {
            self.ask_for_names(ir, op);
        }
        let results = op.results();
        let Some(&first) = results.first() else { return };
        let name = &mut self.names.values[first];
        if name.stem == Stem::Unnamed {
            name.stem = next_number(&mut self.next);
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
    fn ask_for_names(&mut self, ir: &Ir, view: OpView<'_>) {
        let op = view.op;
        let name = view.name();
        if let Some(hooks) = name.def().hooks.asm_names {
            (hooks.blocks)(ir, op, self);
            (hooks.results)(ir, op, self);
        } else if let Some(stem) = name.def().result_name {
            if let Some(&result) = view.results().first() {
                self.value(result, stem);
            }
        } else if name.layout().group(Kind::Result).fields > 1 {
            for (index, field) in name.fields().iter().enumerate().filter(|(_, field)| field.kind == Kind::Result) {
                if let Some(&result) = op.field_values(ir, index).first() {
                    self.value(result, field.name);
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
