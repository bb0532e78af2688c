//! Asking an op about its effects.

use smallvec::SmallVec;

use super::traits::DeclaredEffect;
use super::{
    AlwaysSpeculatable, ConditionallySpeculatable, Effect, EffectKind, MemoryEffects, NeverDead, NoMemoryEffect,
    RecursiveMemoryEffects, RecursivelySpeculatable, Speculatability,
};
use crate::traits::{Terminator, may_mismatch_shapes};
use crate::{Ir, Op, OpName};

/// The effects of one op, without those of its regions.
pub(crate) type OwnEffects = SmallVec<[Effect; 2]>;

impl Op {
    /// All that the op may do, or `None` if that is unknown.
    ///
    /// Under [`RecursiveMemoryEffects`] this includes the effects of the ops inside it.
    pub fn effects(self, ir: &Ir) -> Option<Vec<Effect>> {
        let mut all = Vec::new();
        for op in self.effect_sources(ir) {
            all.extend(op.own_effects(ir)?);
        }
        Some(all)
    }

    /// Whether the op is known to have no effect. It may still trap or never end.
    #[inline]
    pub fn is_effect_free(self, ir: &Ir) -> bool {
        never_has_effects(self.name(ir)) || self.sources_lack_effects(ir)
    }

    fn sources_lack_effects(self, ir: &Ir) -> bool {
        self.effect_sources(ir).all(|op| never_has_effects(op.name(ir)) || op.lacks_own_effects(ir))
    }

    /// The op's own answer to whether it may run where it otherwise would not.
    pub fn speculatability(self, ir: &Ir) -> Speculatability {
        if may_mismatch_shapes(ir, self) {
            Speculatability::NotSpeculatable
        } else if self.has_trait::<AlwaysSpeculatable>(ir) {
            Speculatability::Speculatable
        } else if self.has_trait::<RecursivelySpeculatable>(ir) {
            Speculatability::RecursivelySpeculatable
        } else {
            let hook = self.cast::<dyn ConditionallySpeculatable>(ir);
            hook.map_or(Speculatability::NotSpeculatable, |hook| ConditionallySpeculatable::speculatability(&hook, ir))
        }
    }

    /// Whether the op is known to end and not to trap, whatever its operands hold. It may still have effects.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        self.speculation_obstacle(ir).is_none()
    }

    /// Whether the op is [effect-free](Self::is_effect_free) and [speculatable](Self::is_speculatable), so that
    /// it may run wherever its operands are available.
    pub fn is_pure(self, ir: &Ir) -> bool {
        self.is_effect_free(ir) && self.is_speculatable(ir)
    }

    /// Whether the op can be erased: its results are unused and it [is dead if unused](Self::is_dead_if_unused).
    #[inline]
    pub fn is_trivially_dead(self, ir: &Ir) -> bool {
        self.is_unused(ir) && self.is_dead_if_unused(ir)
    }

    /// Whether nothing but its results keeps the op: it is no symbol, cannot be a terminator, and at most reads,
    /// or works on memory that it allocates as a result.
    #[inline]
    pub fn is_dead_if_unused(self, ir: &Ir) -> bool {
        !self.might_have_trait::<Terminator>(ir)
            && !self.is_symbol(ir)
            && (never_has_effects(self.name(ir)) || self.erasure_obstacle(ir).is_none())
    }

    /// The op and those inside it whose effects count as its own.
    pub(crate) fn effect_sources(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let mut walk = self.walk(ir);
        std::iter::from_fn(move || {
            let op = walk.next()?;
            if !op.has_trait::<RecursiveMemoryEffects>(ir) {
                walk.skip_regions();
            }
            Some(op)
        })
    }

    /// What the op's definition lists, or `None` if it says nothing of effects.
    pub(crate) fn own_effects(self, ir: &Ir) -> Option<OwnEffects> {
        let mut effects = OwnEffects::new();
        if self.has_trait::<NoMemoryEffect>(ir) {
            return Some(effects);
        }
        let mut is_known = self.has_trait::<RecursiveMemoryEffects>(ir);
        for declared in self.name(ir).facts::<DeclaredEffect>() {
            is_known = true;
            declared.instantiate(ir, self, &mut effects);
        }
        if let Some(hook) = self.cast::<dyn MemoryEffects>(ir) {
            is_known = true;
            effects.extend(hook.list_effects(ir));
        }
        is_known.then_some(effects)
    }

    fn lacks_own_effects(self, ir: &Ir) -> bool {
        self.own_effects(ir).is_some_and(|effects| effects.is_empty()) && !self.has_trait::<NeverDead>(ir)
    }

    /// The first op, this one or one inside it, whose effects must not be lost.
    pub(crate) fn erasure_obstacle(self, ir: &Ir) -> Option<Op> {
        self.effect_sources(ir).filter(|op| !never_has_effects(op.name(ir))).find(|&op| {
            op.has_trait::<NeverDead>(ir) || op.own_effects(ir).is_none_or(|effects| !are_droppable(ir, op, &effects))
        })
    }

    /// The first op, this one or one inside it, that answers [`Speculatability::NotSpeculatable`].
    pub(crate) fn speculation_obstacle(self, ir: &Ir) -> Option<Op> {
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            match op.speculatability(ir) {
                Speculatability::NotSpeculatable => return Some(op),
                Speculatability::Speculatable => walk.skip_regions(),
                Speculatability::RecursivelySpeculatable => {}
            }
        }
        None
    }
}

/// Whether the definition alone says that the op has no effect, whatever it holds.
#[inline]
fn never_has_effects(name: OpName) -> bool {
    name.has_trait::<NoMemoryEffect>() && !name.has_trait::<RecursiveMemoryEffects>()
}

fn are_droppable(ir: &Ir, op: Op, effects: &[Effect]) -> bool {
    let is_allocated_result = |value: crate::Value| {
        value.defining_op(ir) == Some(op)
            && effects.iter().any(|other| other.kind == EffectKind::Allocate && other.value() == Some(value))
    };
    effects.iter().all(|effect| effect.kind == EffectKind::Read || effect.value().is_some_and(is_allocated_result))
}
