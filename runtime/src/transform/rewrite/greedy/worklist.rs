//! The worklist of the greedy driver.
//!
//! - It is a stack without duplicates: an op is on the stack exactly when its entry is marked `queued`.
//! - An erased op is not removed from the stack, but skipped when it is popped.
//! - In a strict run, only admitted ops are pushed.

use super::Strictness;
use crate::ir::{Change, SideTable};
use crate::{Ir, Op, Region};

/// How often an op is visited again for every change inside it. From then on the gaps double, because a visit may
/// look at the whole body, and a loop with a huge body would take quadratic time.
const EAGER_REVISITS: u32 = 256;

/// The ops that the driver has yet to visit.
pub(super) struct Worklist {
    /// Ops outside this region are never visited. With `None`, any op may be.
    scope: Option<Region>,
    strictness: Strictness,
    stack: Vec<Op>,
    entries: SideTable<Op, Entry>,
    /// Scratch space for the ancestors of the op that is being pushed.
    path: Vec<Op>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    queued: bool,
    /// Whether a strict run may visit the op.
    admitted: bool,
    /// How often a change inside the op has asked for a visit.
    revisits: u32,
}

impl Worklist {
    pub(super) fn new(scope: Option<Region>, strictness: Strictness) -> Self {
        Self { scope, strictness, stack: Vec::new(), entries: SideTable::default(), path: Vec::new() }
    }

    pub(super) fn scope(&self) -> Option<Region> {
        self.scope
    }

    /// Lets a strict run visit `ops`.
    pub(super) fn admit(&mut self, ops: &[Op]) {
        if self.strictness != Strictness::AnyOp {
            for &op in ops {
                self.entries[op].admitted = true;
            }
        }
    }

    #[inline]
    pub(super) fn push(&mut self, op: Op) {
        let entry = &mut self.entries[op];
        if !entry.queued && (entry.admitted || self.strictness == Strictness::AnyOp) {
            entry.queued = true;
            self.stack.push(op);
        }
    }

    /// Pushes an op that is in scope, and then its ancestors, which a nested change may simplify too.
    pub(super) fn push_with_ancestors(&mut self, ir: &Ir, op: Op) {
        let mut region = op.parent_region(ir);
        if region == self.scope {
            return self.push(op);
        }
        self.path.clear();
        while region != self.scope {
            let Some(parent) = region.and_then(|region| region.parent(ir)) else { return };
            self.path.push(parent);
            region = parent.parent_region(ir);
        }
        self.push(op);
        for index in 0..self.path.len() {
            let ancestor = self.path[index];
            let Entry { queued, revisits, .. } = self.entries[ancestor];
            if !queued {
                self.entries[ancestor].revisits = revisits.saturating_add(1);
                if revisits < EAGER_REVISITS || revisits.is_power_of_two() {
                    self.push(ancestor);
                }
            }
        }
    }

    /// Pushes the ops that `changes` may have made simpler.
    pub(super) fn push_affected(&mut self, ir: &Ir, changes: &[Change]) {
        for change in changes {
            match *change {
                Change::OpCreated(op) | Change::OpMoved(op) => {
                    if self.strictness == Strictness::ExistingAndNewOps {
                        self.admit(&[op]);
                    }
                    self.push_with_ancestors(ir, op);
                }
                Change::OpModified(op) => self.push_with_ancestors(ir, op),
                Change::ValueReleased(value) if let Some(op) = value.defining_op(ir) => {
                    self.push_with_ancestors(ir, op)
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub(super) fn pop(&mut self, ir: &Ir) -> Option<Op> {
        loop {
            let op = self.stack.pop()?;
            self.entries[op].queued = false;
            if !op.is_erased(ir) {
                return Some(op);
            }
        }
    }

    pub(super) fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// Empties the list for an iteration over `ops`.
    pub(super) fn restart(&mut self, ir: &Ir, ops: &[Op]) {
        while self.pop(ir).is_some() {}
        for &op in ops.iter().filter(|op| !op.regions(ir).is_empty()) {
            self.entries[op].revisits = 0;
        }
    }
}
