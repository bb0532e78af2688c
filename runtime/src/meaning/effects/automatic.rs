//! Asking an op about the stack.
//!
//! A stack buffer lives until control leaves the nearest op that [releases it](Op::releases_stack). A rewrite may let
//! it live longer only where the op that allocates it does not then repeat, or buffers would accumulate.

use super::{AutomaticAllocationScopeResource, EffectKind, Resource};
use crate::interfaces::LoopLike;
use crate::traits::AutomaticAllocationScope;
use crate::{Ir, Op};

impl Op {
    /// Whether the op itself, and not an op inside it, allocates on the stack. `None` if its effects are unknown.
    pub fn allocates_on_stack(self, ir: &Ir) -> Option<bool> {
        let stack = AutomaticAllocationScopeResource::DEF;
        let effects = self.own_effects(ir)?;
        Some(effects.iter().any(|effect| effect.kind == EffectKind::Allocate && stack.contains(effect.resource)))
    }

    /// Whether the stack buffers of the op's regions are sure to be released when control leaves them.
    ///
    /// That holds for an [`AutomaticAllocationScope`] that is no loop. A loop is lowered to branches, which release
    /// nothing.
    pub fn releases_stack(self, ir: &Ir) -> bool {
        self.has_trait::<AutomaticAllocationScope>(ir) && !self.is::<dyn LoopLike>(ir)
    }

    /// The ops inside this one that no other op inside it [releases the stack](Self::releases_stack) for.
    pub fn ops_in_frame(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let mut walk = self.walk(ir);
        walk.next();
        std::iter::from_fn(move || {
            let op = walk.next()?;
            if op.releases_stack(ir) {
                walk.skip_regions();
            }
            Some(op)
        })
    }
}
