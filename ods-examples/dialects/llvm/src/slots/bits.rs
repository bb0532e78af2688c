//! Reading and writing the first bytes of a value as another type, on a little-endian target.

use opdef::attributes::IntegerAttr;
use opdef::num::ApInt;
use opdef::prelude::*;

use crate::layout::bit_size;
use crate::types::is;
use crate::{AndOp, BitcastOp, ConstantOp, IntToPtrOp, OrOp, PointerType, PtrToIntOp, ShlOp, TruncOp, ZExtOp};

/// More bits than this stay in memory, where they are cheaper than in one integer.
const MAX_WIDTH: u32 = 1 << 16;

/// The bits of a type that can be cast to an integer and back, and that fills whole bytes.
pub(super) fn width(ty: Type) -> Option<u32> {
    let is_pointers = is::<PointerType>(ty.element_type_or_self()) && !is::<PointerType>(ty);
    let bits = u32::try_from(bit_size(ty)?).ok()?;
    (!is_pointers && bits % 8 == 0 && (8..=MAX_WIDTH).contains(&bits)).then_some(bits)
}

/// Whether a `part` can be taken from the start of a `whole`, or put there.
pub(super) fn fits(part: Type, whole: Type) -> bool {
    width(part).zip(width(whole)).is_some_and(|(part, whole)| part <= whole)
}

fn constant(builder: &mut Builder<'_>, bits: ApInt) -> Value {
    let ty = Type::integer(bits.width());
    builder.create_value(ConstantOp::build(Attribute::from(IntegerAttr::new(ty, bits))).returning(ty))
}

fn to_integer(builder: &mut Builder<'_>, value: Value) -> Option<Value> {
    let ty = value.ty(builder);
    let integer = Type::integer(width(ty)?);
    Some(match ty {
        _ if ty == integer => value,
        _ if is::<PointerType>(ty) => builder.create_or_fold(PtrToIntOp::build(value).returning(integer)),
        _ => builder.create_or_fold(BitcastOp::build(value).returning(integer)),
    })
}

fn from_integer(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    match ty {
        _ if ty == value.ty(builder) => value,
        _ if is::<PointerType>(ty) => builder.create_or_fold(IntToPtrOp::build(value).returning(ty)),
        _ => builder.create_or_fold(BitcastOp::build(value).returning(ty)),
    }
}

/// The first bytes of `whole`, as a value of type `ty`.
pub(super) fn extract(builder: &mut Builder<'_>, whole: Value, ty: Type) -> Option<Value> {
    let whole_type = whole.ty(builder);
    let is_same_size = width(whole_type) == width(ty);
    if is_same_size && !is::<PointerType>(whole_type) && !is::<PointerType>(ty) {
        return Some(builder.create_or_fold(BitcastOp::build(whole).returning(ty)));
    }
    let mut bits = to_integer(builder, whole)?;
    if !is_same_size {
        bits = builder.create_value(TruncOp::build(bits).returning(Type::integer(width(ty)?)));
    }
    Some(from_integer(builder, bits, ty))
}

/// `whole`, with the smaller `part` in its first bytes.
pub(super) fn insert(builder: &mut Builder<'_>, whole: Value, part: Value) -> Option<Value> {
    let ty = whole.ty(builder);
    let mask = ApInt::all_ones(width(ty)?).shift_left(width(part.ty(builder))?);
    let old = to_integer(builder, whole)?;
    let part = to_integer(builder, part)?;
    let part = builder.create_or_fold(ZExtOp::build(part).returning(Type::integer(mask.width())));
    let mask = constant(builder, mask);
    let rest = builder.create_or_fold(AndOp::build(old, mask));
    let joined = builder.create_or_fold(OrOp::build(rest, part));
    Some(from_integer(builder, joined, ty))
}

/// The value of type `ty` whose bytes are all `byte`.
pub(super) fn repeat(builder: &mut Builder<'_>, byte: Value, ty: Type) -> Option<Value> {
    let width = width(ty)?;
    let shifts = std::iter::successors(Some(8), |shift| Some(shift * 2)).take_while(|&shift| shift < width);
    let bits = if let Some(known) = byte.constant_int(builder) {
        let bits = shifts.fold(known.trunc(8).zext(width), |bits, shift| &bits | &bits.shift_left(shift));
        constant(builder, bits)
    } else if width == 8 {
        byte
    } else {
        let mut bits = builder.create_value(ZExtOp::build(byte).returning(Type::integer(width)));
        for shift in shifts {
            let amount = constant(builder, ApInt::from_u64(width, shift.into()));
            let shifted = builder.create_value(ShlOp::build(bits, amount));
            bits = builder.create_value(OrOp::build(bits, shifted));
        }
        bits
    };
    Some(from_integer(builder, bits, ty))
}
