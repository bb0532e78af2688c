//! Sums, differences and products of integers.

use opdef::num::ApInt;
use opdef::prelude::*;

use crate::{
    AddIOp, AddUIExtendedOp, CmpIOp, CmpIPredicate, ConstantOp, ExtSIOp, MulIOp, MulSIExtendedOp, MulUIExtendedOp,
    Overflow, SubIOp, splat,
};

/// The constant of the one op that replaces two.
struct Merged {
    constant: IntegerAttr,
    /// The promises that the new op may make, if both of the old ones did.
    promises: Flags<Overflow>,
}

impl Merged {
    /// A promise survives if the constant does not wrap in its reading, since the exact result is then the same.
    fn new(a: IntegerAttr, b: IntegerAttr, combine: fn(&ApInt, &ApInt) -> ApInt) -> Self {
        let wrapped = combine(a.value(), b.value());
        let wide = wrapped.width() + 1;
        let mut promises = Flags::default();
        if combine(&a.value().sext(wide), &b.value().sext(wide)) == wrapped.sext(wide) {
            promises |= Overflow::Nsw;
        }
        if combine(&a.value().zext(wide), &b.value().zext(wide)) == wrapped.zext(wide) {
            promises |= Overflow::Nuw;
        }
        Self { constant: IntegerAttr::new(a.ty(), wrapped), promises }
    }

    fn sum(a: IntegerAttr, b: IntegerAttr) -> Self {
        Self::new(a, b, |a, b| a + b)
    }

    fn difference(a: IntegerAttr, b: IntegerAttr) -> Self {
        Self::new(a, b, |a, b| a - b)
    }

    /// If the constant wraps, the old ops are poison unless `x` is zero, which breaks no promise. The exception is
    /// a positive constant that wraps to the least signed value: its product with -1 did fit.
    fn product(a: IntegerAttr, b: IntegerAttr) -> Self {
        let product = a.value() * b.value();
        let mut promises = Flags::from(Overflow::Nuw);
        if !product.is_signed_min() || a.value().is_negative() != b.value().is_negative() {
            promises |= Overflow::Nsw;
        }
        Self { constant: IntegerAttr::new(a.ty(), product), promises }
    }

    /// For the shapes in which the constant wraps as unsigned only if an old op does so for every `x`.
    fn keeping_nuw(self) -> Self {
        Self { promises: self.promises | Overflow::Nuw, ..self }
    }
}

pattern! {
    /// Merges the constants of an addition and of the sum or difference that it adds to.
    pub(super) fn add_constants(ir) {
        AddIOp { lhs: AddIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            if let c = Merged::sum(a, b).keeping_nuw()
            => AddIOp::build(x, ConstantOp::build(c.constant)).overflow(overflow & inner & c.promises),
        AddIOp { lhs: SubIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            if let c = Merged::difference(b, a)
            => AddIOp::build(x, ConstantOp::build(c.constant)).overflow(overflow & inner & c.promises),
        AddIOp { lhs: SubIOp { lhs: const IntegerAttr(a), rhs: x, overflow: inner }, rhs: const IntegerAttr(b), overflow }
            if let c = Merged::sum(a, b)
            => SubIOp::build(ConstantOp::build(c.constant), x).overflow(overflow & inner & c.promises),
    }

    /// `x + y * -1` is `x - y`.
    pub(super) fn add_negation(ir) {
        AddIOp { lhs: x, rhs: MulIOp { lhs: y, rhs: const -1 } } | AddIOp { lhs: MulIOp { lhs: y, rhs: const -1 }, rhs: x }
            => SubIOp::build(x, y),
    }

    /// Merges the constants of a subtraction and of a sum or difference in it.
    pub(super) fn subtract_constants(ir) {
        SubIOp { lhs: AddIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            if let c = Merged::difference(a, b)
            => AddIOp::build(x, ConstantOp::build(c.constant)).overflow(overflow & inner & c.promises),
        SubIOp { lhs: const IntegerAttr(b), rhs: AddIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, overflow }
            if let c = Merged::difference(b, a).keeping_nuw()
            => SubIOp::build(ConstantOp::build(c.constant), x).overflow(overflow & inner & c.promises),
        SubIOp { lhs: SubIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            if let c = Merged::sum(a, b).keeping_nuw()
            => SubIOp::build(x, ConstantOp::build(c.constant)).overflow(overflow & inner & c.promises),
        SubIOp { lhs: SubIOp { lhs: const IntegerAttr(a), rhs: x, overflow: inner }, rhs: const IntegerAttr(b), overflow }
            if let c = Merged::difference(a, b).keeping_nuw()
            => SubIOp::build(ConstantOp::build(c.constant), x).overflow(overflow & inner & c.promises),
        SubIOp { lhs: const IntegerAttr(b), rhs: SubIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, overflow }
            if let c = Merged::sum(a, b)
            => SubIOp::build(ConstantOp::build(c.constant), x).overflow(overflow & inner & c.promises),
        SubIOp { lhs: const IntegerAttr(b), rhs: SubIOp { lhs: const IntegerAttr(a), rhs: x, overflow: inner }, overflow }
            if let c = Merged::difference(b, a)
            => AddIOp::build(x, ConstantOp::build(c.constant)).overflow(overflow & inner & c.promises),
    }

    /// `(x - y) - x` is `0 - y`.
    pub(super) fn subtract_minuend(ir) {
        SubIOp { lhs: SubIOp { lhs: x, rhs: y, overflow: inner }, rhs: x, overflow } if let Some(zero) = splat(y.ty(ir), 0)
            => SubIOp::build(ConstantOp::build(zero), y).overflow(overflow & inner),
    }

    /// Merges the constants of two multiplications.
    pub(super) fn multiply_constants(ir) {
        MulIOp { lhs: MulIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            if let c = Merged::product(a, b)
            => MulIOp::build(x, ConstantOp::build(c.constant)).overflow(overflow & inner & c.promises),
    }

    /// `x * 1` is `x`, with its sign in every bit of the high half. In an `i1`, the 1 would be -1.
    pub(super) fn signed_product_with_one(ir) {
        MulSIExtendedOp { lhs: x, rhs: const 1 }
            if let ty = x.ty(ir) && ty.element_type_or_self().int_width() > Some(1) && let Some(zero) = splat(ty, 0)
            => [x, ExtSIOp::build(CmpIOp::build(CmpIPredicate::Slt, x, ConstantOp::build(zero))).returning(ty)],
    }

    /// The low half alone is a plain product. Any value can stand for the unused half.
    pub(super) fn unused_signed_high_half(ir) {
        MulSIExtendedOp { lhs, rhs, high } if high.is_unused(ir) => [MulIOp::build(lhs, rhs), lhs],
    }

    /// The same, for unsigned integers.
    pub(super) fn unused_unsigned_high_half(ir) {
        MulUIExtendedOp { lhs, rhs, high } if high.is_unused(ir) => [MulIOp::build(lhs, rhs), lhs],
    }
}

/// A sum whose carry is unused is a plain one.
pub(super) fn unused_carry(op: AddUIExtendedOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    if !op.overflow(rewriter).is_unused(rewriter) {
        return None;
    }
    let old = op.sum(rewriter);
    let draft = AddIOp::build(op.lhs(rewriter), op.rhs(rewriter));
    let new = rewriter.create_value(draft);
    rewriter.replace_all_uses(old, new);
    rewriter.erase(op)
}
