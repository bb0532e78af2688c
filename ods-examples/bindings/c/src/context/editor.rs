//! Changing uses and erasing, across units too.

use std::ops::{Deref, DerefMut};

use opdef::ir::Use;
use opdef::{Block, InsertPoint, Ir, Op, Result, Value};

use super::links::Target;
use super::{Context, Scope, View};
use crate::handle::{Member, lock};

/// The IR of a context, for changing. Uses are set and parts are moved through its own methods, not those of the
/// [`Ir`].
pub(crate) struct Editor<'a> {
    pub(crate) owner: &'a Context,
    ir: &'a mut Ir,
    pub(super) scope: Scope,
}

impl<'a> Editor<'a> {
    pub(super) fn new(owner: &'a Context, ir: &'a mut Ir, scope: Scope) -> Self {
        Self { owner, ir, scope }
    }

    pub(crate) fn view(&self) -> View<'_> {
        View::new(self.owner, self.ir)
    }

    /// See [`View::get`].
    pub(crate) fn get<H: Member>(&self, handle: H) -> H::Target {
        self.view().get(handle)
    }

    /// Makes an operand or a successor refer to `target`.
    pub(crate) fn link<T: Target>(&mut self, usage: Use, target: T) {
        target.set(self.ir, usage);
        self.note_stand_in(usage, target);
    }

    /// Remembers the stand-ins that the runtime made when it gave `op` these operands or successors.
    pub(crate) fn note_stand_ins<T: Target>(&self, op: Op, targets: &[T]) {
        for (index, &target) in targets.iter().enumerate() {
            self.note_stand_in(Use { op, index }, target);
        }
    }

    fn note_stand_in<T: Target>(&self, usage: Use, target: T) {
        let stored = T::of(usage.op, self.ir)[usage.index];
        if stored != target {
            T::table(&mut lock(&self.owner.links)).add(stored, target);
        }
    }

    /// Makes the uses of `old` that `select` accepts refer to `new`.
    pub(crate) fn relink(&mut self, old: Value, new: Value, select: impl Fn(&View<'_>, Op) -> bool) {
        let uses: Vec<Use> = self.view().uses(old).filter(|usage| select(&self.view(), usage.op)).collect();
        for usage in uses {
            self.link(usage, new);
        }
    }

    /// Erases an op. One in a block must be unused. One in none may go before its users, as teardown has no order.
    pub(crate) fn destroy_op(&mut self, op: Op) -> Result<()> {
        let Some(user) = self.outside_user(op) else { return self.ir.erase_op(op) };
        if op.block(self.ir).is_some() {
            let error = op.error(self.ir, "cannot be erased while it has uses");
            return Err(error.note(user.location(self.ir), "used here"));
        }
        // The runtime looks only at the uses of the op that it is asked to erase.
        let block = self.new_block(None);
        self.place_op(op, InsertPoint::End(block))?;
        self.destroy_block(block)
    }

    fn outside_user(&self, op: Op) -> Option<Op> {
        let view = self.view();
        let uses = op.results(self.ir).iter().flat_map(|&result| view.uses(result));
        uses.map(|usage| usage.op).find(|&user| !op.contains(self.ir, user))
    }

    /// Erases a block. As for an op, one in a region must be unused.
    pub(crate) fn destroy_block(&mut self, block: Block) -> Result<()> {
        match self.view().holder(block) {
            Some(holder) => self.ir.erase_op(holder),
            None => self.ir.erase_block(block),
        }
    }
}

impl Deref for Editor<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Editor<'_> {
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
