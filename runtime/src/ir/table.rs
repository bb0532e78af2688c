//! The table of units: making, finding and freeing them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::lease::Trespass;
use super::unit::Unit;
use super::{Ir, Op, UnitId};

const FOREIGN: &str = "the handle is from another `Ir`";

/// One entry of the table.
#[derive(Default)]
pub(super) enum Slot {
    Present(Box<Unit>),
    /// The unit is with another thread, or out of reach of the running work.
    #[default]
    Away,
    /// Everything in the unit is erased.
    Freed,
}

/// The id of the first unit of a new `Ir`.
///
/// Each `Ir` numbers its units from another start, so a foreign handle falls outside its table. Steps of the golden
/// ratio keep any run of starts as far apart as can be.
pub(super) fn next_first_id() -> UnitId {
    const GOLDEN_STEP: u32 = 0x9E37_79B9;
    static NEXT: AtomicU32 = AtomicU32::new(0);
    UnitId::new(UnitId::PLACEHOLDERS.get() + 1 + NEXT.fetch_add(GOLDEN_STEP, Ordering::Relaxed) / 2)
}

impl Ir {
    #[inline]
    fn position(&self, id: UnitId) -> usize {
        id.get().wrapping_sub(self.first_id.get()) as usize
    }

    /// Whether `id` names a unit of this `Ir`, wherever that is now.
    pub(super) fn has_unit(&self, id: UnitId) -> bool {
        (self.first_id.get()..self.next_id.load(Ordering::Relaxed)).contains(&id.get())
    }

    /// The unit for ops that are created in no block.
    pub(crate) fn top_unit(&self) -> UnitId {
        self.leases.last().map_or(self.first_id, |lease| lease.body)
    }

    /// The unit of an isolated op's regions.
    pub(super) fn own_unit(&self, op: Op) -> Option<UnitId> {
        op.regions(self).first().map(|region| region.unit).filter(|&unit| unit != op.unit)
    }

    /// Makes a unit for the regions of an isolated op that lives in `parent`.
    pub(crate) fn new_unit(&mut self, parent: UnitId) -> UnitId {
        let id = UnitId::new(self.next_id.fetch_add(1, Ordering::Relaxed));
        self.unit_mut(parent).children.push(id);
        self.put_unit(Unit::new(id));
        id
    }

    pub(super) fn put_unit(&mut self, unit: Unit) {
        self.put_slot(unit.id, Slot::Present(Box::new(unit)));
    }

    /// Puts a unit in the table, where the running work may change it.
    pub(super) fn put_slot(&mut self, id: UnitId, mut slot: Slot) {
        if let Slot::Present(unit) = &mut slot {
            unit.lease_depth = self.leases.len();
        }
        let position = self.position(id);
        if self.units.len() <= position {
            self.units.resize_with(position + 1, Slot::default);
        }
        self.units[position] = slot;
    }

    /// Moves `root` and the units nested in it from the table to `taken`, `root` first.
    pub(super) fn take_units(&mut self, root: UnitId, taken: &mut Vec<(UnitId, Slot)>) {
        let mut next = taken.len();
        taken.push((root, Slot::Away));
        while let Some(&(id, _)) = taken.get(next) {
            let position = self.position(id);
            let slot = std::mem::take(&mut self.units[position]);
            match &slot {
                Slot::Present(unit) => taken.extend(unit.children.iter().map(|&child| (child, Slot::Away))),
                Slot::Away => panic!("the ops must be distinct, and none may hold another"),
                Slot::Freed => {}
            }
            taken[next].1 = slot;
            next += 1;
        }
    }

    /// The unit, if it is in this table and not freed.
    #[inline]
    pub(super) fn present_unit(&self, id: UnitId) -> Option<&Unit> {
        match self.units.get(self.position(id)) {
            Some(Slot::Present(unit)) => Some(unit),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn unit(&self, id: UnitId) -> &Unit {
        self.present_unit(id).unwrap_or_else(|| self.distant_unit(id))
    }

    #[cold]
    fn distant_unit(&self, id: UnitId) -> &Unit {
        static PLACEHOLDERS: LazyLock<Unit> = LazyLock::new(Unit::with_placeholders);
        static TOMBSTONE: LazyLock<Unit> = LazyLock::new(Unit::tombstone);
        let mut tables = std::iter::once(self).chain(self.shared.as_deref());
        let slot = tables.find_map(|ir| ir.units.get(self.position(id)).filter(|slot| !matches!(slot, Slot::Away)));
        match slot {
            Some(Slot::Present(unit)) => unit,
            Some(Slot::Freed) => &TOMBSTONE,
            _ if id == UnitId::PLACEHOLDERS => &PLACEHOLDERS,
            _ if self.has_unit(id) => self.trespass(Trespass::Read),
            _ => panic!("{FOREIGN}"),
        }
    }

    /// Stops the running work unless it may change the unit.
    #[inline]
    pub(super) fn expect_writable(&self, id: UnitId) {
        if self.present_unit(id).is_none_or(|unit| unit.lease_depth != self.leases.len()) {
            self.refuse_write(id);
        }
    }

    #[inline]
    pub(super) fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        self.expect_writable(id);
        let position = self.position(id);
        match &mut self.units[position] {
            Slot::Present(unit) => unit,
            _ => unreachable!("the unit is present"),
        }
    }

    #[cold]
    fn refuse_write(&self, id: UnitId) -> ! {
        assert!(id != UnitId::PLACEHOLDERS, "the handle stands for a part that an invalid op lacks");
        assert!(self.has_unit(id), "{FOREIGN}");
        assert!(!matches!(self.units.get(self.position(id)), Some(Slot::Freed)), "the handle is into an erased op");
        self.trespass(Trespass::Write)
    }

    /// Panics unless `id` is of this `Ir`, for a handle that is stored without being read.
    pub(super) fn expect_own(&self, id: UnitId) {
        assert!(id == UnitId::PLACEHOLDERS || self.has_unit(id), "{FOREIGN}");
    }

    /// Frees `root` and the units nested in it, unless one has an op that is not erased: an op that was detached
    /// may outlive the one that it stood in. `heir` takes over their bulk data.
    pub(super) fn free_if_dead(&mut self, root: UnitId, heir: Option<UnitId>) {
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            let Some(unit) = self.present_unit(id) else { continue };
            if !unit.ops.iter().all(|op| op.erased) {
                return;
            }
            pending.extend(&unit.children);
        }
        self.free(root, heir);
    }

    /// Frees `root` and the units nested in it. `heir` takes over their bulk data.
    pub(crate) fn free(&mut self, root: UnitId, heir: Option<UnitId>) {
        let mut freed = Vec::new();
        self.take_units(root, &mut freed);
        for (id, slot) in freed {
            self.put_slot(id, Slot::Freed);
            if let (Slot::Present(unit), Some(heir)) = (slot, heir) {
                self.unit_mut(heir).holdings.merge(unit.holdings);
            }
        }
    }
}
