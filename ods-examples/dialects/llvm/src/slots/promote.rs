//! Promoting an `llvm.alloca`. A load or a store may have another type than the slot, if that is no larger.

use opdef::prelude::*;
use opdef_slots::{Access, PromotableAccess, PromotableSlot, Slot};

use super::{bits, has_usual_layout, slot_of};
use crate::*;

impl PromotableSlot for AllocaOp {
    fn promotable_slot(&self, ir: &Ir) -> Option<Slot> {
        slot_of(ir, *self)
    }

    fn initial_value(&self, builder: &mut Builder<'_>, slot: Slot) -> Value {
        builder.create_value(UndefOp::build().returning(slot.ty))
    }
}

impl PromotableAccess for LoadOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        let ty = self.res_type(ir);
        if self.is_volatile(ir) {
            return None;
        }
        if ty == slot.ty {
            return Some(Access::Load(self.res(ir)));
        }
        (bits::fits(ty, slot.ty) && has_usual_layout(ir, **self))
            .then_some(Access::Custom { reads: true, writes: false })
    }

    fn promote(&self, builder: &mut Builder<'_>, _: Slot, held: Option<Value>) -> Option<Value> {
        let result = self.res(builder);
        let value = bits::extract(builder, held?, result.ty(builder))?;
        builder.replace_all_uses(result, value);
        None
    }
}

impl PromotableAccess for StoreOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        let ty = self.value_type(ir);
        if self.is_volatile(ir) || self.addr(ir) != slot.pointer {
            return None;
        }
        if ty == slot.ty {
            return Some(Access::Store(self.value(ir)));
        }
        let access = Access::Custom { reads: bits::width(ty) < bits::width(slot.ty), writes: true };
        (bits::fits(ty, slot.ty) && has_usual_layout(ir, **self)).then_some(access)
    }

    fn promote(&self, builder: &mut Builder<'_>, slot: Slot, held: Option<Value>) -> Option<Value> {
        let value = self.value(builder);
        match held {
            Some(held) => bits::insert(builder, held, value),
            None => bits::extract(builder, value, slot.ty),
        }
    }
}

macro_rules! markers {
    ($($op:ident),*) => {$(
        impl PromotableAccess for $op {
            fn access(&self, _: &Ir, _: Slot) -> Option<Access> {
                Some(Access::Marker)
            }
        }
    )*};
}

markers!(LifetimeStartOp, LifetimeEndOp, InvariantStartOp, InvariantEndOp);
// These only give another pointer.
markers!(GEPOp, BitcastOp, AddrSpaceCastOp, LaunderInvariantGroupOp, StripInvariantGroupOp);

/// The variable no longer has an address, so the debugger is told of each new value.
impl PromotableAccess for DbgDeclareOp {
    fn access(&self, _: &Ir, _: Slot) -> Option<Access> {
        Some(Access::Observer)
    }

    fn promote(&self, builder: &mut Builder<'_>, _: Slot, held: Option<Value>) -> Option<Value> {
        describe(builder, **self, held?);
        None
    }
}

/// The variable held the address of the slot, which no longer has one.
impl PromotableAccess for DbgValueOp {
    fn access(&self, _: &Ir, _: Slot) -> Option<Access> {
        Some(Access::Custom { reads: false, writes: false })
    }

    fn promote(&self, builder: &mut Builder<'_>, slot: Slot, _: Option<Value>) -> Option<Value> {
        let ty = slot.pointer.ty(builder);
        let undefined = builder.create_value(UndefOp::build().returning(ty));
        describe(builder, **self, undefined);
        None
    }
}

/// Says that the variable which `intrinsic` is about has `value`.
fn describe(builder: &mut Builder<'_>, intrinsic: Op, value: Value) {
    let mut state = OpState::new(DbgValueOp::NAME, intrinsic.location(builder));
    state.add_operands([value]).set_attrs(intrinsic.attrs(builder));
    builder.create_from(state);
}
