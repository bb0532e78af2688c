//! For ops whose effects or speculatability depend on their operands and attributes.

use super::Effect;
use crate::{Ir, interface};

/// An op that works out its effects itself, where traits such as [`MemRead`](super::MemRead) cannot say them.
#[interface(conflicts = [super::NoMemoryEffect])]
pub trait MemoryEffects {
    /// The op's effects, beside those that its traits list. They stand for its regions too, unless it has
    /// [`RecursiveMemoryEffects`](super::RecursiveMemoryEffects).
    fn list_effects(&self, ir: &Ir) -> Vec<Effect>;
}

/// Whether an op may run where the program would not have run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Speculatability {
    /// It may trap, never end or have undefined behaviour.
    NotSpeculatable,
    /// It does none of those.
    Speculatable,
    /// It is speculatable if every op in its regions is.
    RecursivelySpeculatable,
}

impl Speculatability {
    /// This answer if `condition` holds, and otherwise [`NotSpeculatable`](Self::NotSpeculatable).
    #[must_use]
    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NotSpeculatable }
    }
}

/// An op that is speculatable only with some operands, as a division is with a divisor that cannot be zero.
#[interface(conflicts = [super::AlwaysSpeculatable, super::RecursivelySpeculatable])]
pub trait ConditionallySpeculatable {
    /// The answer for this op as it stands.
    fn speculatability(&self, ir: &Ir) -> Speculatability;
}
