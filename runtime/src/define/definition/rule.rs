//! What a trait demands of the definitions that list it.

use super::field_sets::Outline;
use super::{Arg, Kind, OpShape, TraitDef, TraitId};
use crate::define::const_fn::same_text;

/// A demand that a trait makes of a definition. One that is not met stops the build.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub(crate) condition: Condition,
    pub(crate) message: &'static str,
}

impl Rule {
    /// A rule that `condition` must hold.
    ///
    /// The `message` follows the name of the trait and says how to mend the mistake, as in
    /// `"needs a region; add a `Region` field or remove the trait"`.
    pub const fn new(condition: Condition, message: &'static str) -> Self {
        Self { condition, message }
    }
}

/// A statement about the definition of an op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Condition {
    /// The fields leave room for at least this many items of the kind.
    AtLeast(Kind, usize),
    /// The fields leave room for at most this many items of the kind.
    AtMost(Kind, usize),
    /// There is a field of this kind and name.
    Field(Kind, &'static str),
    /// The op has this trait.
    Trait(TraitId),
    /// Every field that the trait names is of one of these kinds.
    ArgsAre(&'static [Kind]),
    /// Every op that the trait names has a region.
    ArgOpsHaveRegions,
    /// No op that the trait names is also named by this other trait.
    NoArgSharedWith(TraitId),
    /// A result that the trait has computed itself, for example from its parameters.
    Holds(bool),
    /// At least one of these is true.
    Any(&'static [Condition]),
    /// All of these are true.
    All(&'static [Condition]),
    /// This is false.
    Not(&'static Condition),
}

/// Whether a trait with `id` among `traits`, or implied by them, names `op`.
const fn names_op(traits: &[&TraitDef], id: TraitId, op: &OpShape) -> bool {
    each!(def in traits => {
        if def.id.key == id.key {
            each!(arg in def.args => if let Arg::Op(other) = arg
                && same_text(other.mnemonic, op.mnemonic)
                && same_text(other.dialect, op.dialect)
            {
                return true;
            });
        }
        if names_op(def.implies, id, op) {
            return true;
        }
    });
    false
}

impl Condition {
    /// Whether this holds for an op with this shape and these traits, where the trait that asks has `args`.
    pub(super) const fn holds(&self, shape: &Outline<'_>, traits: &[&TraitDef], args: &[Arg]) -> bool {
        match *self {
            Self::AtLeast(kind, count) => shape.sets.capacity(kind) >= count,
            Self::AtMost(kind, count) => shape.sets.capacity(kind) <= count,
            Self::Field(kind, name) => any!(field in shape.fields => field.is(kind) && same_text(field.name, name)),
            Self::Trait(id) => TraitDef::find_in(traits, id).is_some(),
            Self::ArgsAre(kinds) => !any!(arg in args => match *arg {
                Arg::Field(index) => !any!(kind in kinds => shape.fields[index].is(*kind)),
                _ => false,
            }),
            Self::ArgOpsHaveRegions => {
                !any!(arg in args => matches!(arg, Arg::Op(op) if op.sets.capacity(Kind::Region) == 0))
            }
            Self::NoArgSharedWith(id) => !any!(arg in args => matches!(arg, Arg::Op(op) if names_op(traits, id, op))),
            Self::Holds(answer) => answer,
            Self::Any(conditions) => any!(condition in conditions => condition.holds(shape, traits, args)),
            Self::All(conditions) => !any!(condition in conditions => !condition.holds(shape, traits, args)),
            Self::Not(condition) => !condition.holds(shape, traits, args),
        }
    }
}
