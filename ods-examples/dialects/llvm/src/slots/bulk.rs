//! The intrinsics that fill and copy memory, as users of a slot.

use opdef::attributes::{ArrayAttr, IntegerAttr};
use opdef::prelude::*;
use opdef_slots::{Access, DestructurableAccess, PromotableAccess, Slot};

use super::split::{byte_offset, members};
use super::{bits, has_usual_layout};
use crate::layout::{Layout, bit_size};
use crate::{
    AllocaOp, ArrayType, ConstantOp, GEPOp, LoadOp, MemcpyInlineOp, MemcpyOp, MemmoveOp, MemsetInlineOp, MemsetOp,
    StoreOp, StructType,
};

/// One op is split into at most this many.
const MAX_PIECES: usize = 1024;

/// A fill or a copy of a constant number of bytes that is not volatile.
#[derive(Clone, Copy)]
pub(super) struct Bulk {
    op: Op,
    destination: Value,
    /// The byte of a fill, or the pointer that a copy reads.
    source: Value,
    is_copy: bool,
    pub(super) len: u64,
}

impl Bulk {
    pub(super) fn of(ir: &Ir, op: Op) -> Option<Self> {
        let is_copy = op.is::<MemcpyOp>(ir) || op.is::<MemmoveOp>(ir) || op.is::<MemcpyInlineOp>(ir);
        let is_fill = op.is::<MemsetOp>(ir) || op.is::<MemsetInlineOp>(ir);
        if !is_copy && !is_fill || op.attr(ir, "isVolatile")?.cast::<IntegerAttr>()?.value().is_all_ones() {
            return None;
        }
        let (destination, source, len) = match *op.operands(ir) {
            [destination, source, len] => (destination, source, len.constant_int(ir)?),
            [destination, source] => (destination, source, op.attr(ir, "len")?.cast::<IntegerAttr>()?.value()),
            _ => return None,
        };
        has_usual_layout(ir, op).then_some(Self { op, destination, source, is_copy, len: len.to_u64()? })
    }

    fn access(self, slot: Slot) -> Option<Access> {
        let writes = self.destination == slot.pointer;
        let is_supported = self.is_copy || bits::width(slot.ty).is_some() && slot.ty.is_int_or_float();
        (is_supported && dense_size(slot.ty)? == self.len).then_some(Access::Custom { reads: !writes, writes })
    }

    fn promote(self, builder: &mut Builder<'_>, slot: Slot, held: Option<Value>) -> Option<Value> {
        if !self.is_copy {
            return bits::repeat(builder, self.source, slot.ty);
        }
        let other = usize::from(held.is_none());
        let access = match held {
            Some(held) => *builder.create(StoreOp::build(held, self.destination)),
            None => *builder.create(LoadOp::build(self.source).returning(slot.ty)),
        };
        // A load or a store that states no alignment promises that of its type, which a copy does not.
        let alignment = self.alignment(builder, other);
        if Layout::of(slot.ty).is_some_and(|layout| alignment < layout.align) {
            builder.set_attr(access, "alignment", Attribute::integer(Type::I64, alignment.cast_signed()));
        }
        access.results(builder).first().copied()
    }

    /// What the pointer operand at `index` is known to be a multiple of.
    fn alignment(self, ir: &Ir, index: usize) -> u64 {
        let attrs = self.op.attr(ir, "arg_attrs").and_then(Attribute::cast::<ArrayAttr>);
        let attrs = attrs.and_then(|attrs| attrs.elements().get(index)?.cast::<Dictionary>());
        let promised = attrs.and_then(|attrs| u64::try_from(attrs.get("llvm.align")?.as_i64()?).ok());
        let allocated = self.op.operands(ir)[index].defined_by::<AllocaOp>(ir).and_then(|alloca| {
            let stated = alloca.attr(ir, "alignment").and_then(|it| u64::try_from(it.as_i64()?).ok());
            stated.filter(|&stated| stated > 0).or(Layout::of(alloca.elem_type(ir)).map(|layout| layout.align))
        });
        promised.max(allocated).unwrap_or(1).max(1)
    }

    /// The member, the offset and the length of each piece of the slot that the op touches.
    fn pieces(self, ir: &Ir, slot: Slot) -> Option<Vec<(u64, u64, u64)>> {
        let other = if self.destination == slot.pointer { self.source } else { self.destination };
        let mut bases = std::iter::successors(Some(other), |pointer| Some(pointer.defined_by::<GEPOp>(ir)?.base(ir)));
        if self.len > Layout::of(slot.ty)?.size || bases.by_ref().take(MAX_PIECES).any(|base| base == slot.pointer) {
            return None;
        }
        let touched = members(slot.ty)?.take_while(|member| member.offset < self.len).take(MAX_PIECES + 1);
        let pieces: Vec<_> = touched.map(|it| (it.index, it.offset, it.size.min(self.len - it.offset))).collect();
        // A copy carries the bytes between the members too, and the parts have no room for those.
        let loses_padding = self.is_copy && pieces.iter().map(|&(_, _, len)| len).sum::<u64>() != self.len;
        (pieces.len() <= MAX_PIECES && bases.next().is_none() && !loses_padding).then_some(pieces)
    }

    fn split(self, builder: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
        for ((_, offset, len), &part) in self.pieces(builder, slot).into_iter().flatten().zip(pointers) {
            let mut operands = self.op.operands(builder).to_vec();
            for operand in &mut operands[..=usize::from(self.is_copy)] {
                *operand = if *operand == slot.pointer { part } else { byte_offset(builder, *operand, offset) };
            }
            let mut state = OpState::like(builder, self.op);
            if let Some(operand) = operands.get_mut(2) {
                let ty = operand.ty(builder);
                *operand =
                    builder.create_value(ConstantOp::build(Attribute::integer(ty, len.cast_signed())).returning(ty));
            } else {
                state.set_attr("len", Attribute::integer(Type::I64, len.cast_signed()));
            }
            state.set_operands(operands);
            let piece = builder.create_from(state);
            // They promise the alignment and the size of the whole.
            builder.remove_attr(piece, "arg_attrs");
        }
    }
}

/// The bytes of a type whose values keep every bit of them, as one without padding does.
fn dense_size(ty: Type) -> Option<u64> {
    let member_size = |member| opdef::stack::grow(|| dense_size(member));
    let size = if let Some(array) = ty.cast::<ArrayType>() {
        member_size(array.element)?.checked_mul(array.len)?
    } else if let Some(record) = ty.cast::<StructType>() {
        record.fields.into_iter().try_fold(0_u64, |sum, field| sum.checked_add(member_size(field)?))?
    } else {
        return bit_size(ty).filter(|bits| bits % 8 == 0).map(|bits| bits / 8);
    };
    (Layout::of(ty)?.size == size).then_some(size)
}

macro_rules! bulk_users {
    ($($op:ident),*) => {$(
        impl PromotableAccess for $op {
            fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
                Bulk::of(ir, **self)?.access(slot)
            }

            fn promote(&self, builder: &mut Builder<'_>, slot: Slot, held: Option<Value>) -> Option<Value> {
                Bulk::of(builder, **self)?.promote(builder, slot, held)
            }
        }

        impl DestructurableAccess for $op {
            fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<u64>> {
                Some(Bulk::of(ir, **self)?.pieces(ir, slot)?.into_iter().map(|(member, ..)| member).collect())
            }

            fn split(&self, builder: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
                if let Some(bulk) = Bulk::of(builder, **self) {
                    bulk.split(builder, slot, pointers);
                }
            }
        }
    )*};
}

bulk_users!(MemcpyOp, MemmoveOp, MemcpyInlineOp, MemsetOp, MemsetInlineOp);
