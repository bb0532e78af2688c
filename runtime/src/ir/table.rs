//! The table of units: making, finding and freeing them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::lease::Trespass;
use super::unit::Unit;
use super::{Ir, Op, UnitId};

pub(super) const FOREIGN: &str = "the handle is from another `Ir`";

/// A unit on its way between tables, or `None` for one that is freed.
pub(super) type Moved = (UnitId, Option<Box<Unit>>);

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
    #[inline]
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
        self.put_moved((unit.id, Some(Box::new(unit))));
    }

    /// Puts a unit in the table, where the running work may change it.
    pub(super) fn put_moved(&mut self, (id, mut unit): Moved) {
        if let Some(unit) = &mut unit {
            unit.lease_depth = self.leases.len();
        }
        let position = self.position(id);
        if self.units.len() <= position {
            self.units.resize_with(position + 1, || None);
            self.freed.resize(position + 1, false);
        }
        self.freed[position] = unit.is_none();
        self.units[position] = unit;
    }

    /// Moves `root` and the units nested in it from the table to `taken`, `root` first.
    pub(super) fn take_units(&mut self, root: UnitId, taken: &mut Vec<Moved>) {
        let mut next = taken.len();
        taken.push((root, None));
        while let Some(&(id, _)) = taken.get(next) {
            let position = self.position(id);
            let unit = self.units[position].take();
            let was_freed = std::mem::take(&mut self.freed[position]);
            assert!(unit.is_some() || was_freed, "the ops must be distinct, and none may hold another");
            taken.extend(unit.iter().flat_map(|unit| &unit.children).map(|&child| (child, None)));
            taken[next].1 = unit;
            next += 1;
        }
    }

    /// The unit, if it is in this table and not freed.
    #[inline]
    pub(super) fn present_unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(self.position(id))?.as_deref()
    }

    fn has_freed(&self, id: UnitId) -> bool {
        self.freed.get(self.position(id)) == Some(&true)
    }

    #[inline]
    pub(super) fn unit(&self, id: UnitId) -> &Unit {
        self.present_unit(id).unwrap_or_else(|| self.distant_unit(id))
    }

    #[cold]
    fn distant_unit(&self, id: UnitId) -> &Unit {
        static PLACEHOLDERS: LazyLock<Unit> = LazyLock::new(Unit::with_placeholders);
        static TOMBSTONE: LazyLock<Unit> = LazyLock::new(Unit::tombstone);
        let shared = self.shared.as_deref();
        if let Some(unit) = shared.and_then(|shared| shared.present_unit(id)) {
            return unit;
        }
        if self.has_freed(id) || shared.is_some_and(|shared| shared.has_freed(id)) {
            return &TOMBSTONE;
        }
        if id == UnitId::PLACEHOLDERS {
            return &PLACEHOLDERS;
        }
        assert!(self.has_unit(id), "{FOREIGN}");
        self.trespass(Trespass::Read)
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
        self.units[position].as_mut().expect("a writable unit is present")
    }

    #[cold]
    fn refuse_write(&self, id: UnitId) -> ! {
        assert!(id != UnitId::PLACEHOLDERS, "the handle stands for a part that an invalid op lacks");
        assert!(self.has_unit(id), "{FOREIGN}");
        assert!(!self.has_freed(id), "the handle is into an erased op");
        self.trespass(Trespass::Write)
    }

    /// Panics unless `id` is of this `Ir`, for a handle that is stored without being read.
    pub(super) fn expect_own(&self, id: UnitId) {
        assert!(id == UnitId::PLACEHOLDERS || self.has_unit(id), "{FOREIGN}");
    }

    /// Frees `root` and the units nested in it, unless one has an op that is not erased: an op that was detached
    /// may outlive the one that it stood in. `heir` takes over their bulk data.
    pub(super) fn free_if_dead(&mut self, root: UnitId, heir: Option<UnitId>) {
        let mut worklist = vec![root];
        while let Some(id) = worklist.pop() {
            let Some(unit) = self.present_unit(id) else { continue };
            if !unit.ops.iter().all(|op| op.rest.is_erased()) {
                return;
            }
            worklist.extend(&unit.children);
        }
        self.free(root, heir);
    }

    /// Frees `root` and the units nested in it. `heir` takes over their bulk data.
    pub(crate) fn free(&mut self, root: UnitId, heir: Option<UnitId>) {
        let mut freed = Vec::new();
        self.take_units(root, &mut freed);
        for (id, unit) in freed {
            self.put_moved((id, None));
            if let (Some(unit), Some(heir)) = (unit, heir) {
                self.unit_mut(heir).holdings.merge(unit.holdings);
            }
        }
    }
}
