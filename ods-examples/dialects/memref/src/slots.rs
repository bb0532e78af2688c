//! Stack buffers as memory slots. One with a single element is promoted, and a larger one is split into its elements.

use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_slots::{Access, DestructurableAccess, DestructurableSlot, PromotableAccess, PromotableSlot, Slot};
use opdef_ub::PoisonOp;

use crate::{AllocaOp, LoadOp, StoreOp};

impl PromotableSlot for AllocaOp {
    fn promotable_slot(&self, ir: &Ir) -> Option<Slot> {
        let ty = self.memref_type(ir);
        (ty.shaped().num_elements()? == 1).then(|| Slot { pointer: self.memref(ir), ty: ty.element() })
    }

    fn initial_value(&self, builder: &mut Builder<'_>, slot: Slot) -> Value {
        builder.create_value(PoisonOp::build().returning(slot.ty))
    }
}

impl PromotableAccess for LoadOp {
    fn access(&self, ir: &Ir, _: Slot) -> Option<Access> {
        Some(Access::Load(self.result(ir)))
    }
}

impl PromotableAccess for StoreOp {
    fn access(&self, ir: &Ir, _: Slot) -> Option<Access> {
        Some(Access::Store(self.value(ir)))
    }
}

/// The parts are the elements, in row-major order.
impl DestructurableSlot for AllocaOp {
    fn destructurable_slot(&self, ir: &Ir) -> Option<Slot> {
        let ty = self.memref_type(ir);
        // Under another layout, two positions may be one element.
        let has_parts = ty.shaped().num_elements()? > 1 && ty.has_identity_layout();
        has_parts.then(|| Slot { pointer: self.memref(ir), ty: ty.into() })
    }

    fn allocate_part(&self, builder: &mut Builder<'_>, _: Slot, _: u64) -> Value {
        let ty = self.memref_type(builder).shaped().with_shape(&[]);
        builder.create_value(Self::build([], []).returning(ty))
    }
}

impl DestructurableAccess for LoadOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<u64>> {
        Some(vec![element(ir, slot, self.indices(ir))?])
    }

    fn split(&self, builder: &mut Builder<'_>, _: Slot, pointers: &[Value]) {
        let old = self.result(builder);
        let new = builder.create_value(Self::build(pointers[0], []));
        builder.replace_all_uses(old, new);
    }
}

impl DestructurableAccess for StoreOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<u64>> {
        if self.memref(ir) != slot.pointer {
            return None;
        }
        Some(vec![element(ir, slot, self.indices(ir))?])
    }

    fn split(&self, builder: &mut Builder<'_>, _: Slot, pointers: &[Value]) {
        let value = self.value(builder);
        builder.create(Self::build(value, pointers[0], []));
    }
}

/// The number of the element at `indices`, if they are constant and within bounds.
fn element(ir: &Ir, slot: Slot, indices: &[Value]) -> Option<u64> {
    let mut number = 0;
    for (index, &size) in indices.iter().zip(slot.ty.cast::<MemRefType>()?.shape()) {
        let index = index.constant_i64(ir).filter(|index| (0..size).contains(index))?;
        number = number * size.unsigned_abs() + index.unsigned_abs();
    }
    Some(number)
}
