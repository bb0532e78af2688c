//! The journal through which drivers and listeners learn what changed.

use super::{Block, Ir, Op, Value};

/// One change to the IR. See [`Ir::record`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The op was created. A clone reports each op in it, inner ops first.
    OpCreated(Op),
    /// The op was put in another place.
    OpMoved(Op),
    /// An operand, successor, attribute, location or result type of the op was set.
    OpModified(Op),
    /// The uses of the op's results are about to go to these values.
    OpReplaced(Op, Vec<Value>),
    /// The op was erased. Each op in it is reported too, inner ops first.
    OpErased(Op),
    /// An erased op used the value, which has at most one user left.
    ValueReleased(Value),
    /// The block was created or moved, or its arguments changed.
    BlockChanged(Block),
    /// The block was erased.
    BlockErased(Block),
}

/// See [`Ir::record_steps`].
pub(crate) struct Recorder {
    outer: Option<Vec<Change>>,
}

impl Recorder {
    /// Makes `changes` those since the last call.
    #[inline]
    pub(crate) fn take(&mut self, ir: &mut Ir, changes: &mut Vec<Change>) {
        changes.clear();
        std::mem::swap(changes, ir.journal.get_or_insert_default());
        if let Some(outer) = &mut self.outer {
            outer.extend_from_slice(changes);
        }
    }
}

impl Ir {
    /// Runs `work` and returns, in order, every change that it made.
    ///
    /// The IR reports the changes itself, so a pattern cannot forget to. Calls may nest.
    #[inline]
    pub fn record<R>(&mut self, work: impl FnOnce(&mut Ir) -> R) -> (R, Vec<Change>) {
        let mut changes = Vec::new();
        let result = self.record_into(&mut changes, work);
        (result, changes)
    }

    /// Like [`Ir::record`], with a buffer that it clears first.
    #[inline]
    pub(crate) fn record_into<R>(&mut self, changes: &mut Vec<Change>, work: impl FnOnce(&mut Ir) -> R) -> R {
        changes.clear();
        let outer = self.journal.replace(std::mem::take(changes));
        let result = work(self);
        *changes = std::mem::replace(&mut self.journal, outer).unwrap_or_default();
        if let Some(outer) = &mut self.journal {
            outer.extend_from_slice(changes);
        }
        result
    }

    /// Like [`Ir::record`], for work in many steps that asks for the changes of each.
    pub(crate) fn record_steps<R>(&mut self, work: impl FnOnce(&mut Ir, &mut Recorder) -> R) -> R {
        let mut recorder = Recorder { outer: self.journal.replace(Vec::new()) };
        let result = work(self, &mut recorder);
        recorder.take(self, &mut Vec::new());
        self.journal = recorder.outer;
        result
    }

    /// A number that grows with every change, to tell whether some work changed anything.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Counts as a change, so that a pipeline verifies the IR after the running pass.
    pub fn mark_changed(&mut self) {
        self.revision += 1;
    }

    /// Reports that the uses of `old` have gone to `new`, for a pass that erases `old` only later.
    pub(crate) fn note_replacement(&mut self, old: Op, new: Op) {
        if self.journal.is_some() {
            let values = new.results(self).to_vec();
            self.note(|| Change::OpReplaced(old, values));
        }
    }

    #[inline]
    pub(super) fn note(&mut self, change: impl FnOnce() -> Change) {
        self.revision += 1;
        if let Some(journal) = &mut self.journal {
            journal.push(change());
        }
    }
}
