//! A scoped hash table of the ops that dominate the op being visited.
//!
//! The table holds at most one op of each equivalence class. An undo log restores the ops that later ones shadowed.

use hashbrown::HashTable;

use crate::{Ir, Op};

/// A set of ops, looked up by equivalence, that can go back to an earlier state.
#[derive(Default)]
pub(super) struct KnownOps {
    table: HashTable<Entry>,
    /// Each addition, with the equivalent op that it shadowed.
    undo_log: Vec<(Entry, Option<Op>)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    hash: u64,
    op: Op,
}

impl Entry {
    fn new(ir: &Ir, op: Op) -> Self {
        Self { hash: op.equivalence_hash(ir), op }
    }

    fn matches(self, ir: &Ir, other: Self) -> bool {
        self.hash == other.hash && self.op.is_equivalent(ir, other.op)
    }
}

/// A state of [`KnownOps`].
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl KnownOps {
    pub(super) fn contains(&self, ir: &Ir, op: Op) -> bool {
        let entry = Entry::new(ir, op);
        self.table.find(entry.hash, |known| known.matches(ir, entry)).is_some()
    }

    /// The equivalent of `op`, if there is one and it `is_usable`. Otherwise `op` takes its place.
    pub(super) fn find_or_add(&mut self, ir: &Ir, op: Op, is_usable: impl FnOnce(Op) -> bool) -> Option<Op> {
        let entry = Entry::new(ir, op);
        let shadowed = match self.table.find_mut(entry.hash, |known| known.matches(ir, entry)) {
            Some(known) => {
                if is_usable(known.op) {
                    return Some(known.op);
                }
                Some(std::mem::replace(&mut known.op, op))
            }
            None => {
                self.table.insert_unique(entry.hash, entry, |known| known.hash);
                None
            }
        };
        self.undo_log.push((entry, shadowed));
        None
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.undo_log.len())
    }

    pub(super) fn forget_since(&mut self, mark: Mark) {
        if mark.0 == 0 && self.undo_log.len() * 8 > self.table.capacity() {
            self.table.clear();
            self.undo_log.clear();
        }
        for (entry, shadowed) in self.undo_log.drain(mark.0..).rev() {
            if let Ok(mut found) = self.table.find_entry(entry.hash, |known| *known == entry) {
                match shadowed {
                    Some(op) => found.get_mut().op = op,
                    None => {
                        found.remove();
                    }
                }
            }
        }
    }
}
