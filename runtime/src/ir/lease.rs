//! The rule that work on one isolated op changes nothing outside it, and reads nothing inside its siblings.
//!
//! The rule is enforced in the same way on one thread and on many. While an op is *leased*, the units of its
//! siblings are out of the table, and only its own units can be written. The op itself lives in the unit around it,
//! so its attributes are edited in a copy, the [`Anchor`], which is written back once all siblings are done.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::extensions::Extensions;
use super::{Ir, Op, UnitId};
use crate::{Attribute, Dictionary, Location};

/// The right to change one isolated op.
pub(super) struct Lease {
    pub(super) anchor: Anchor,
    /// The unit of the op's regions.
    pub(super) body: UnitId,
    /// Those of the work around this one, which stay readable.
    pub(super) outer_extensions: Extensions,
}

/// The parts of a leased op that may change.
#[derive(Clone)]
pub(super) struct Anchor {
    pub(super) op: Op,
    pub(super) location: Location,
    pub(super) attributes: Dictionary,
    pub(super) properties: Vec<Option<Attribute>>,
}

/// How work has broken the rule.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Trespass {
    Read,
    Write,
}

impl std::fmt::Display for Trespass {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Read => "looked inside a sibling of the op that it runs on",
            Self::Write => "changed IR outside the op that it runs on",
        })
    }
}

impl Ir {
    /// The copy of `op` that stands for it, if it is leased.
    #[cold]
    pub(super) fn find_anchor(&self, op: Op) -> Option<&Anchor> {
        let own = self.leases.iter().map(|lease| &lease.anchor).rfind(|anchor| anchor.op == op);
        own.or_else(|| self.shared.as_ref()?.find_anchor(op))
    }

    pub(super) fn anchor_mut(&mut self, op: Op) -> Option<&mut Anchor> {
        self.leases.last_mut().map(|lease| &mut lease.anchor).filter(|anchor| anchor.op == op)
    }

    pub(super) fn new_anchor(&self, op: Op) -> Anchor {
        let properties = op.properties(self).to_vec();
        Anchor { op, location: op.location(self), attributes: op.discardable_attrs(self), properties }
    }

    /// Makes the edits of `anchor` those of its op.
    pub(super) fn apply_anchor(&mut self, anchor: Anchor) {
        if let Some(outer) = self.anchor_mut(anchor.op) {
            *outer = anchor;
            return;
        }
        let Anchor { op, location, attributes, properties } = anchor;
        let unit = self.unit_mut(op.unit);
        unit.set_location(op, location);
        unit.set_attributes(op, attributes);
        let range = unit.properties_of(&unit.ops[op.at()]);
        unit.properties[range].copy_from_slice(&properties);
    }

    /// Stops work that has broken the rule. Reads and writes have no way to return an error, so it unwinds.
    #[cold]
    pub(super) fn trespass(&self, trespass: Trespass) -> ! {
        if self.catches_trespass && cfg!(panic = "unwind") {
            // This skips the panic hook, as the message is the catcher's to report.
            resume_unwind(Box::new(trespass));
        }
        panic!("work on an isolated op {trespass}");
    }

    /// Runs `work`, unless it breaks the rule.
    pub(crate) fn catch_trespass<R>(&mut self, work: impl FnOnce(&mut Ir) -> R) -> Result<R, Trespass> {
        let was_catching = std::mem::replace(&mut self.catches_trespass, true);
        // Unwinding drops the journals that the work has set aside.
        let outer_journal = self.journal.as_mut().map(std::mem::take);
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        let changes = std::mem::replace(&mut self.journal, outer_journal);
        if let Some(journal) = &mut self.journal {
            journal.extend(changes.into_iter().flatten());
        }
        self.catches_trespass = was_catching;
        let panic = match outcome {
            Ok(result) => return Ok(result),
            Err(panic) => panic,
        };
        match panic.downcast::<Trespass>() {
            Ok(trespass) => Err(*trespass),
            Err(other) => resume_unwind(other),
        }
    }
}
