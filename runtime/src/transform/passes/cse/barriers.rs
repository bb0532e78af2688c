//! The writes that keep two equal reads apart.

use smallvec::SmallVec;

use crate::effects::{Effect, EffectKind};
use crate::{Block, Ir, Op};

/// The latest writes in a block. It looks at each op once, and only as far as it is asked.
pub(super) struct Barriers {
    unseen: Option<Op>,
    latest_unknown: Option<Op>,
    /// One entry for each sort of write that [`Effect::may_overlap`] can tell apart.
    latest_writes: SmallVec<[(Effect, Op); 2]>,
}

impl Barriers {
    pub(super) fn new(ir: &Ir, block: Block) -> Self {
        Self { unseen: block.first_op(ir), latest_unknown: None, latest_writes: SmallVec::new() }
    }

    /// Whether an op between the two may change what `reads` see. From call to call, `later` must move forward.
    pub(super) fn lie_between(&mut self, ir: &Ir, earlier: Op, later: Op, reads: &[Effect]) -> bool {
        while let Some(op) = self.unseen.filter(|&op| op != later) {
            self.see(ir, op);
            self.unseen = op.next(ir);
        }
        let clashing = self.latest_writes.iter().filter(|(write, _)| reads.iter().any(|read| read.may_overlap(write)));
        clashing.map(|&(_, op)| op).chain(self.latest_unknown).any(|op| earlier.is_before(ir, op))
    }

    fn see(&mut self, ir: &Ir, op: Op) {
        let sort = |effect: &Effect| (effect.resource, effect.value().is_some());
        for source in op.effect_sources(ir) {
            let Some(effects) = source.own_effects(ir) else {
                self.latest_unknown = Some(op);
                return;
            };
            for write in effects.iter().filter(|effect| effect.kind == EffectKind::Write) {
                self.latest_writes.retain(|(other, _)| sort(other) != sort(write));
                self.latest_writes.push((*write, op));
            }
        }
    }
}
