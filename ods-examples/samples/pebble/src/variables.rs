//! All that `sroa` and `mem2reg` need to know of Pebble's variables.

use opdef::prelude::*;
use opdef_slots::{Access, DestructurableAccess, DestructurableSlot, PromotableAccess, PromotableSlot, Slot};
use opdef_ub::PoisonOp;

use crate::dialect::{FieldOp, GetOp, PackOp, PickOp, RecordType, RefType, SetOp, VarOp, field_type};

impl PromotableSlot for VarOp {
    fn promotable_slot(&self, ir: &Ir) -> Option<Slot> {
        Some(Slot { pointer: self.place(ir), ty: self.place_type(ir).held })
    }

    fn initial_value(&self, builder: &mut Builder<'_>, slot: Slot) -> Value {
        builder.create_value(PoisonOp::build().returning(slot.ty))
    }
}

impl PromotableAccess for GetOp {
    fn access(&self, ir: &Ir, _: Slot) -> Option<Access> {
        Some(Access::Load(self.value(ir)))
    }
}

impl PromotableAccess for SetOp {
    fn access(&self, ir: &Ir, _: Slot) -> Option<Access> {
        Some(Access::Store(self.value(ir)))
    }
}

impl DestructurableSlot for VarOp {
    fn destructurable_slot(&self, ir: &Ir) -> Option<Slot> {
        self.promotable_slot(ir).filter(|slot| slot.ty.is::<RecordType>())
    }

    fn allocate_part(&self, builder: &mut Builder<'_>, slot: Slot, part: u64) -> Value {
        let held = field_type(slot.ty, part).expect("each part is a field");
        builder.create_value(Self::build().returning(RefType { held }))
    }
}

impl DestructurableAccess for FieldOp {
    fn parts(&self, ir: &Ir, _: Slot) -> Option<Vec<u64>> {
        Some(vec![self.index(ir).cast_unsigned()])
    }
}

fn every_field(slot: Slot) -> Option<Vec<u64>> {
    Some((0..).take(slot.ty.cast::<RecordType>()?.fields.len()).collect())
}

impl DestructurableAccess for GetOp {
    fn parts(&self, _: &Ir, slot: Slot) -> Option<Vec<u64>> {
        every_field(slot)
    }

    fn split(&self, builder: &mut Builder<'_>, slot: Slot, places: &[Value]) {
        let fields: Vec<Value> = places.iter().map(|&place| builder.create_value(Self::build(place))).collect();
        let record = builder.create_value(PackOp::build(fields).returning(slot.ty));
        let old = self.value(builder);
        builder.replace_all_uses(old, record);
    }
}

impl DestructurableAccess for SetOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<u64>> {
        every_field(slot).filter(|_| self.place(ir) == slot.pointer)
    }

    fn split(&self, builder: &mut Builder<'_>, slot: Slot, places: &[Value]) {
        let record = self.value(builder);
        let types = slot.ty.cast::<RecordType>().into_iter().flat_map(|record| record.fields);
        for ((index, ty), &place) in (0_i64..).zip(types).zip(places) {
            builder.create(Self::build(place, PickOp::build(index, record).returning(ty)));
        }
    }
}
