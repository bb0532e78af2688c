//! Splitting an `llvm.alloca` of a struct or an array into its members.
//!
//! A pointer into one member may be used to reach another. So a slot is split only if every access through such a
//! pointer has a constant offset and size, and stays within the member.

use opdef::prelude::*;
use opdef::types::VectorType;
use opdef_slots::{DestructurableAccess, DestructurableSlot, Slot};

use super::bulk::Bulk;
use super::{has_usual_layout, slot_of};
use crate::layout::{Layout, field_offsets};
use crate::types::{is, is_aggregate};
use crate::*;

/// One member of a struct or an array, and where its bytes are.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) index: u64,
    pub(super) offset: u64,
    pub(super) size: u64,
}

pub(super) fn members(ty: Type) -> Option<Box<dyn Iterator<Item = Member>>> {
    if let Some(array) = ty.cast::<ArrayType>() {
        let size = Layout::of(array.element)?.size;
        return Some(Box::new((0..array.len).map(move |index| Member { index, offset: index * size, size })));
    }
    let record = ty.cast::<StructType>()?;
    let mut members = Vec::new();
    for ((index, offset), field) in (0..).zip(field_offsets(&record)?).zip(record.fields) {
        members.push(Member { index, offset, size: Layout::of(field)?.size });
    }
    Some(Box::new(members.into_iter()))
}

/// A byte of one member of a slot.
#[derive(Clone, Copy)]
struct Spot {
    member: u64,
    layout: Layout,
    offset: u64,
}

impl Spot {
    fn new(aggregate: Type, member: u64, offset: u64) -> Option<Self> {
        Some(Self { member, layout: Layout::of(member_type(aggregate, member)?)?, offset })
    }

    /// The byte at `offset` from the start of `aggregate`.
    fn at(aggregate: Type, offset: u64) -> Option<Self> {
        if let Some(array) = aggregate.cast::<ArrayType>() {
            let size = Layout::of(array.element)?.size;
            return Self::new(aggregate, offset.checked_div(size)?, offset % size);
        }
        let member =
            members(aggregate)?.find(|member| (member.offset..member.offset + member.size).contains(&offset))?;
        Self::new(aggregate, member.index, offset - member.offset)
    }

    fn holds(self, size: u64) -> bool {
        self.offset.checked_add(size).is_some_and(|end| end <= self.layout.size)
    }

    /// Lowers the alignment that `access` promises to what a slot of the member alone provides.
    fn limit_alignment(self, ir: &mut Ir, access: Op) {
        let Some(natural) = accessed_layout(ir, access) else {
            ir.remove_attr(access, "arg_attrs");
            return;
        };
        let provided = 1 << (self.layout.align | self.offset).trailing_zeros();
        let promised = access.attr(ir, "alignment").and_then(Attribute::as_i64).unwrap_or(natural.align.cast_signed());
        if promised > provided {
            ir.set_attr(access, "alignment", Attribute::integer(Type::I64, provided));
        }
    }
}

/// The layout of what `op` loads or stores, unless it is volatile.
fn accessed_layout(ir: &Ir, op: Op) -> Option<Layout> {
    if let Some(load) = op.cast::<LoadOp>(ir) {
        return Layout::of(load.res_type(ir)).filter(|_| !load.is_volatile(ir));
    }
    let store = op.cast::<StoreOp>(ir)?;
    Layout::of(store.value_type(ir)).filter(|_| !store.is_volatile(ir))
}

/// How many bytes `op` touches at `pointer`, if it does nothing else with that.
fn accessed_size(ir: &Ir, op: Op, pointer: Value) -> Option<u64> {
    if op.cast::<StoreOp>(ir).is_some_and(|store| store.value(ir) == pointer) {
        return None;
    }
    accessed_layout(ir, op).map(|layout| layout.size).or_else(|| Some(Bulk::of(ir, op)?.len))
}

/// The accesses through `pointer`, which points to `spot`, if they are all known and stay within its member.
fn confined_accesses(ir: &Ir, pointer: Value, spot: Spot) -> Option<Vec<(Op, Spot)>> {
    let mut accesses = Vec::new();
    let mut worklist = vec![(pointer, spot)];
    while let Some((pointer, spot)) = worklist.pop() {
        for user in pointer.users(ir) {
            if let Some(gep) = user.cast::<GEPOp>(ir) {
                let inner = Spot { offset: spot.offset.checked_add(gep_offset(ir, gep)?)?, ..spot };
                worklist.push((gep.res(ir), inner));
            } else if spot.holds(accessed_size(ir, user, pointer)?) {
                accesses.push((user, spot));
            } else {
                return None;
            }
        }
    }
    Some(accesses)
}

/// The indices of an op that gives one pointer, if they are constant and not negative.
fn constant_indices(ir: &Ir, gep: GEPOp) -> Option<Vec<u64>> {
    let constant = |index| match index {
        GepIndex::Constant(constant) => u64::try_from(constant).ok(),
        GepIndex::Dynamic(value) => u64::try_from(value.constant_i64(ir)?).ok(),
    };
    if !is::<PointerType>(gep.res_type(ir)) || gep.res_type(ir) != gep.base_type(ir) {
        return None;
    }
    gep.indices(ir).map(constant).collect()
}

fn gep_offset(ir: &Ir, gep: GEPOp) -> Option<u64> {
    let indices = constant_indices(ir, gep)?;
    let Some((&first, path)) = indices.split_first() else { return Some(0) };
    let ty = gep.elem_type(ir);
    Layout::of(ty)?.size.checked_mul(first)?.checked_add(offset_along(ty, path)?)
}

/// The offset of the member of `ty` that `path` leads to.
fn offset_along(mut ty: Type, path: &[u64]) -> Option<u64> {
    let mut offset = 0_u64;
    for &index in path {
        let member = member_type(ty, index).filter(|_| !ty.is::<VectorType>())?;
        let step = match ty.cast::<StructType>() {
            Some(record) => *field_offsets(&record)?.get(usize::try_from(index).ok()?)?,
            None => Layout::of(member)?.size.checked_mul(index)?,
        };
        offset = offset.checked_add(step)?;
        ty = member;
    }
    Some(offset)
}

/// Where in `slot` the result of `gep` points.
fn target(ir: &Ir, gep: GEPOp, slot: Slot) -> Option<Spot> {
    match constant_indices(ir, gep)?[..] {
        // This needs no layout of the whole, which takes as long as the struct has fields.
        [0, member, ref path @ ..] if gep.elem_type(ir) == slot.ty => {
            Spot::new(slot.ty, member, offset_along(member_type(slot.ty, member)?, path)?)
        }
        _ => Spot::at(slot.ty, gep_offset(ir, gep)?),
    }
}

/// The address that is `offset` bytes after `pointer`.
pub(super) fn byte_offset(builder: &mut Builder<'_>, pointer: Value, offset: u64) -> Value {
    if offset == 0 {
        return pointer;
    }
    let amount = Attribute::integer(Type::I64, offset.cast_signed());
    let index = match i32::try_from(offset) {
        Ok(small) if small < 1 << 28 => GepIndex::Constant(small),
        _ => GepIndex::Dynamic(builder.create_value(ConstantOp::build(amount).returning(Type::I64))),
    };
    let ty = pointer.ty(builder);
    builder.create_value(GEPOp::with_indices(pointer, Type::I8, &[index]).returning(ty))
}

impl DestructurableSlot for AllocaOp {
    fn destructurable_slot(&self, ir: &Ir) -> Option<Slot> {
        let slot = slot_of(ir, *self).filter(|slot| is_aggregate(slot.ty) && Layout::of(slot.ty).is_some())?;
        (self.array_size(ir).is_constant_int(ir, 1) && has_usual_layout(ir, **self)).then_some(slot)
    }

    fn allocate_part(&self, builder: &mut Builder<'_>, slot: Slot, part: u64) -> Value {
        let ty = member_type(slot.ty, part).expect("each part is a member");
        let draft = Self::build(self.array_size(builder), ty).returning(self.res_type(builder));
        builder.create_value(draft)
    }
}

impl DestructurableAccess for GEPOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<u64>> {
        let spot = target(ir, *self, slot)?;
        confined_accesses(ir, self.res(ir), spot)?;
        Some(vec![spot.member])
    }

    fn split(&self, builder: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
        let old = self.res(builder);
        let Some(spot) = target(builder, *self, slot) else { return };
        for (access, spot) in confined_accesses(builder, old, spot).unwrap_or_default() {
            spot.limit_alignment(builder, access);
        }
        let new = byte_offset(builder, pointers[0], spot.offset);
        builder.replace_all_uses(old, new);
    }
}

/// A load or a store through the slot's own pointer, which is also that of its first member.
macro_rules! first_member_users {
    ($($op:ident),*) => {$(
        impl DestructurableAccess for $op {
            fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<u64>> {
                let size = accessed_size(ir, **self, slot.pointer)?;
                Spot::new(slot.ty, 0, 0)?.holds(size).then(|| vec![0])
            }

            fn split(&self, builder: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
                let mut mapping = opdef::ir::Mapping::default();
                mapping.map(slot.pointer, pointers[0]);
                let new = builder.copy(*self, &mut mapping);
                for result in (**self).results(builder).to_vec() {
                    builder.replace_all_uses(result, mapping.value(result));
                }
                if let Some(spot) = Spot::new(slot.ty, 0, 0) {
                    spot.limit_alignment(builder, new);
                }
            }
        }
    )*};
}

first_member_users!(LoadOp, StoreOp);

/// Without its markers, a slot just lives longer.
impl DestructurableAccess for LifetimeStartOp {
    fn parts(&self, _: &Ir, _: Slot) -> Option<Vec<u64>> {
        Some(Vec::new())
    }
}

impl DestructurableAccess for LifetimeEndOp {
    fn parts(&self, _: &Ir, _: Slot) -> Option<Vec<u64>> {
        Some(Vec::new())
    }
}
