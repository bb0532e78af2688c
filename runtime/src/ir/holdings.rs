//! Keeping the bulk data of attributes alive for as long as the top-level op that has had them.

use super::{Ir, Op, Region, UnitId};
use crate::Attribute;
use crate::attributes::bulk::{self, Claim};

impl Ir {
    /// The unit that holds the bulk data of `op`. That of an isolated op is its own, which goes when the op does.
    fn holder_of(&self, op: Op) -> UnitId {
        self.own_unit(op).unwrap_or(op.unit)
    }

    /// Holds the bulk data of an attribute that `op` has been given.
    #[inline]
    pub(super) fn hold(&mut self, op: Op, attr: Attribute, claim: Claim) {
        if attr.summary().has_bulk {
            self.unit_mut(self.holder_of(op)).holdings.hold(attr, claim);
        }
    }

    /// Holds the bulk data in every attribute of `op`.
    #[cold]
    pub(super) fn hold_all(&mut self, op: Op, claim: Claim) {
        self.hold(op, op.discardable_attrs(self).into(), claim);
        for attr in op.properties(self).to_vec().into_iter().flatten() {
            self.hold(op, attr, claim);
        }
    }

    /// Runs `work`, and holds the bulk data that it makes together with that of `region`, stored or not.
    pub(crate) fn holding_for<R>(&mut self, region: Region, work: impl FnOnce(&mut Ir) -> R) -> R {
        let holder = region.unit;
        let (result, made) = bulk::collect(|| work(self));
        if !made.is_empty() && self.present_unit(holder).is_some() {
            self.unit_mut(holder).holdings.merge(made);
        }
        result
    }
}
