//! What a check that found no change has covered.

use opdef::ir::Cause;
use opdef::{Diagnostic, Location, OpName, Result, Str};
use rustc_hash::FxHashSet;

/// What made a rewrite, and the kind of op that it rewrote.
pub(super) type Applied = (Cause, OpName);

/// What a [`Check`](crate::Check) has covered.
#[derive(Clone, Debug)]
pub struct Report {
    verdicts: Vec<Verdict>,
    checked: FxHashSet<Applied>,
}

/// How far one function was checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The function, as in `@inner::@f`.
    pub name: String,
    /// On how many inputs the two versions were compared. One with undefined behaviour does not count.
    pub compared: u64,
    /// Whether every input was tried.
    pub is_exhaustive: bool,
    /// A warning that says why, if no input could be compared or some reached an op that cannot be run.
    pub gap: Option<Diagnostic>,
}

impl Report {
    #[expect(clippy::mutable_key_type, reason = "an op name is hashed by its address")]
    pub(super) fn new(
        verdicts: Vec<Verdict>,
        applied: FxHashSet<(Applied, Location)>,
        checked_locations: &FxHashSet<Location>,
    ) -> Self {
        let checked = applied.into_iter().filter(|(_, location)| checked_locations.contains(location));
        Self { verdicts, checked: checked.map(|(applied, _)| applied).collect() }
    }

    /// One for each function, in the order of the IR.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// Insists that there was a function, and that none has a [gap](Verdict::gap).
    ///
    /// # Errors
    ///
    /// The gaps, if there are any.
    pub fn require_all(self) -> Result<Self> {
        if self.verdicts.is_empty() {
            return Err(Diagnostic::error(Location::UNKNOWN, "there is no function whose meaning could be checked"));
        }
        let gaps = self.verdicts.iter().filter_map(|verdict| verdict.gap.clone());
        gaps.reduce(Diagnostic::followed_by).map_or(Ok(self), Err)
    }

    /// Whether the pattern called `label` rewrote an op that a compared run reached, of the kind `root` if one is given.
    pub fn has_checked_pattern(&self, label: impl Into<Str>, root: Option<OpName>) -> bool {
        let wanted = Cause::Pattern(label.into());
        self.checked.iter().any(|&(cause, name)| cause == wanted && root.is_none_or(|root| root == name))
    }

    /// Whether the folder of the ops called `name` rewrote one that a compared run reached.
    pub fn has_checked_folder(&self, name: OpName) -> bool {
        self.checked.contains(&(Cause::Folder, name))
    }
}
