//! Short ways to create the `llvm` ops that every lowering needs.

use std::cmp::Ordering;

use opdef::attributes::{AttrKind, DenseElementsAttr};
use opdef::num::ApInt;
use opdef::prelude::*;
use opdef::types::{ShapedType, VectorType};
use opdef_llvm as llvm;
use opdef_llvm::layout::Layout;

use crate::types::pointer;

/// How many `llvm.insertvalue`s are searched for a member. It is enough for a memref of any common rank.
const SEARCH_LIMIT: usize = 32;

/// The constant of type `ty` that is `scalar`, or whose lanes all are.
pub(crate) fn splat(b: &mut Builder<'_>, ty: Type, scalar: Attribute) -> Value {
    let lanes = ty.cast::<VectorType>().and_then(|vector| DenseElementsAttr::splat(vector.shaped(), scalar));
    b.create_value(llvm::ConstantOp::build(lanes.map_or(scalar, Attribute::from)).returning(ty))
}

/// The integer constant `number`, of a scalar or a vector type.
pub(crate) fn integer(b: &mut Builder<'_>, ty: Type, number: i64) -> Value {
    splat(b, ty, Attribute::integer(ty.element_type_or_self(), number))
}

/// `number` as an `i64` value.
pub(crate) fn word(b: &mut Builder<'_>, number: impl Into<Mixed>) -> Value {
    match number.into() {
        Mixed::Static(constant) => integer(b, Type::I64, constant),
        Mixed::Dynamic(value) => value,
    }
}

/// The wrapping sum of two `i64`s. It creates no op that has a known result.
pub(crate) fn sum(b: &mut Builder<'_>, lhs: impl Into<Mixed>, rhs: impl Into<Mixed>) -> Mixed {
    match (lhs.into(), rhs.into()) {
        (Mixed::Static(lhs), Mixed::Static(rhs)) => lhs.wrapping_add(rhs).into(),
        (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
        (lhs, rhs) => {
            let sum = llvm::AddOp::build(word(b, lhs), word(b, rhs));
            b.create_value(sum).into()
        }
    }
}

/// The wrapping product of two `i64`s. It creates no op that has a known result.
pub(crate) fn product(b: &mut Builder<'_>, lhs: impl Into<Mixed>, rhs: impl Into<Mixed>) -> Mixed {
    match (lhs.into(), rhs.into()) {
        (Mixed::Static(lhs), Mixed::Static(rhs)) => lhs.wrapping_mul(rhs).into(),
        (Mixed::Static(0), _) | (_, Mixed::Static(0)) => 0.into(),
        (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
        (lhs, rhs) => {
            let product = llvm::MulOp::build(word(b, lhs), word(b, rhs));
            b.create_value(product).into()
        }
    }
}

/// How an integer is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

/// `value` extended or cut to the integer or vector type `ty`.
pub(crate) fn resize(b: &mut Builder<'_>, value: Value, ty: Type, sign: Sign) -> Value {
    let width = |ty: Type| ty.element_type_or_self().int_width();
    match (width(value.ty(b)).cmp(&width(ty)), sign) {
        (Ordering::Equal, _) => value,
        (Ordering::Greater, _) => b.create_value(llvm::TruncOp::build(value).returning(ty)),
        (Ordering::Less, Sign::Signed) => b.create_value(llvm::SExtOp::build(value).returning(ty)),
        (Ordering::Less, Sign::Unsigned) => b.create_value(llvm::ZExtOp::build(value).returning(ty)),
    }
}

/// The bits of `value`, read as a `ty`.
pub(crate) fn bitcast(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if value.ty(b) == ty { value } else { b.create_value(llvm::BitcastOp::build(value).returning(ty)) }
}

/// `address` as a pointer into `address_space`.
pub(crate) fn in_space(b: &mut Builder<'_>, address: Value, address_space: u32) -> Value {
    let ty = pointer(address_space);
    if address.ty(b) == ty { address } else { b.create_value(llvm::AddrSpaceCastOp::build(address).returning(ty)) }
}

/// The address that lies `count` values of type `element` after `base`.
pub(crate) fn advance(b: &mut Builder<'_>, base: Value, element: Type, count: impl Into<Mixed>) -> Value {
    let count = count.into();
    if count == Mixed::Static(0) {
        return base;
    }
    let count = llvm::GepIndex::Dynamic(word(b, count));
    b.create_value(llvm::GEPOp::with_indices(base, element, &[count]).returning(base.ty(b)))
}

/// How many bytes an element of type `ty` takes in an array.
pub(crate) fn size_of(b: &mut Builder<'_>, ty: Type) -> Mixed {
    if let Some(size) = Layout::of(ty).and_then(|layout| i64::try_from(layout.size).ok()) {
        return size.into();
    }
    let null = b.create_value(llvm::ZeroOp::build().returning(pointer(0)));
    let second = advance(b, null, ty, 1);
    b.create_value(llvm::PtrToIntOp::build(second).returning(Type::I64)).into()
}

pub(crate) fn load(b: &mut Builder<'_>, address: Value, ty: Type) -> Value {
    b.create_value(llvm::LoadOp::build(address).returning(ty))
}

/// Room on the stack for `count` values of type `ty`.
pub(crate) fn alloca(b: &mut Builder<'_>, ty: Type, count: impl Into<Mixed>) -> Value {
    let count = word(b, count);
    b.create_value(llvm::AllocaOp::build(count, ty).returning(pointer(0)))
}

/// The address of a copy of `value` on the stack.
pub(crate) fn spill(b: &mut Builder<'_>, value: Value) -> Value {
    let slot = alloca(b, value.ty(b), 1);
    b.create(llvm::StoreOp::build(value, slot));
    slot
}

/// Copies `bytes` bytes between two places that do not overlap.
pub(crate) fn copy_bytes(b: &mut Builder<'_>, to: Value, from: Value, bytes: Mixed) {
    let bytes = word(b, bytes);
    b.create(llvm::MemcpyOp::build(to, from, bytes, false));
}

pub(crate) fn poison(b: &mut Builder<'_>, ty: Type) -> Value {
    b.create_value(llvm::PoisonOp::build().returning(ty))
}

pub(crate) fn insert(b: &mut Builder<'_>, aggregate: Value, position: &[i64], value: Value) -> Value {
    b.create_value(llvm::InsertValueOp::build(aggregate, value, position))
}

/// The struct or array of type `ty` that has `members`.
pub(crate) fn aggregate(b: &mut Builder<'_>, ty: Type, members: &[Value]) -> Value {
    let start = poison(b, ty);
    members.iter().zip(0..).fold(start, |so_far, (&member, index)| insert(b, so_far, &[index], member))
}

/// The member of `aggregate` at `position`, whose type is `ty`. If it has just been inserted, no op is needed.
pub(crate) fn member(b: &mut Builder<'_>, aggregate: Value, position: &[i64], ty: Type) -> Value {
    let mut container = aggregate;
    for _ in 0..SEARCH_LIMIT {
        let Some(insertion) = container.defined_by::<llvm::InsertValueOp>(b) else { break };
        let written = insertion.position(b);
        if written == position {
            return insertion.value(b);
        }
        if written.starts_with(position) || position.starts_with(written) {
            break;
        }
        container = insertion.container(b);
    }
    b.create_value(llvm::ExtractValueOp::build(aggregate, position).returning(ty))
}

/// `constant` with scalars of the LLVM type `element`, which has the same width as theirs.
pub(crate) fn retyped(constant: Attribute, element: Type) -> Option<Attribute> {
    let scalar = |bits: ApInt| Some(IntegerAttr::new(element, bits).into());
    let ty = constant.ty()?;
    match constant.kind() {
        AttrKind::Integer { .. } | AttrKind::Float(_) if ty == element => Some(constant),
        AttrKind::Integer { value, .. } => scalar(value.clone()),
        AttrKind::Float(value) => scalar(value.to_int_bits()),
        AttrKind::DenseResource { .. } if ty.element_type_or_self() == element => Some(constant),
        _ => {
            let dense = constant.cast::<ElementsAttr>()?.to_dense()?;
            if ty.element_type_or_self() == element || !element.is_integer() {
                return Some(dense.into());
            }
            let bits: Vec<ApInt> = dense.stored_bits().collect();
            DenseElementsAttr::from_bits(ty.cast::<ShapedType>()?.with_element(element), &bits).map(Attribute::from)
        }
    }
}
