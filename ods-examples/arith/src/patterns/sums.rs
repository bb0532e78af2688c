//! Sums, differences and products of integers.

use opdef::prelude::*;

use crate::{
    AddIOp, AddUIExtendedOp, CmpIOp, CmpIPredicate, ConstantOp, ExtSIOp, MulIOp, MulSIExtendedOp, MulUIExtendedOp,
    SubIOp, splat,
};

fn sum(a: IntegerAttr, b: IntegerAttr) -> IntegerAttr {
    IntegerAttr::new(a.ty(), a.value() + b.value())
}

fn difference(a: IntegerAttr, b: IntegerAttr) -> IntegerAttr {
    IntegerAttr::new(a.ty(), a.value() - b.value())
}

fn product(a: IntegerAttr, b: IntegerAttr) -> IntegerAttr {
    IntegerAttr::new(a.ty(), a.value() * b.value())
}

pattern! {
    /// Merges the constants of an addition and of the sum or difference that it adds to.
    pub(super) fn add_constants(ir) {
        AddIOp { lhs: AddIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            => AddIOp::build(x, ConstantOp::build(sum(a, b))).overflow(overflow & inner),
        AddIOp { lhs: SubIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            => AddIOp::build(x, ConstantOp::build(difference(b, a))).overflow(overflow & inner),
        AddIOp { lhs: SubIOp { lhs: const IntegerAttr(a), rhs: x, overflow: inner }, rhs: const IntegerAttr(b), overflow }
            => SubIOp::build(ConstantOp::build(sum(a, b)), x).overflow(overflow & inner),
    }

    /// `x + y * -1` is `x - y`.
    pub(super) fn add_negation(ir) {
        AddIOp { lhs: x, rhs: MulIOp { lhs: y, rhs: const -1 } } | AddIOp { lhs: MulIOp { lhs: y, rhs: const -1 }, rhs: x }
            => SubIOp::build(x, y),
    }

    /// Merges the constants of a subtraction and of a sum or difference in it.
    pub(super) fn subtract_constants(ir) {
        SubIOp { lhs: AddIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            => AddIOp::build(x, ConstantOp::build(difference(a, b))).overflow(overflow & inner),
        SubIOp { lhs: const IntegerAttr(b), rhs: AddIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, overflow }
            => SubIOp::build(ConstantOp::build(difference(b, a)), x).overflow(overflow & inner),
        SubIOp { lhs: SubIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            => SubIOp::build(x, ConstantOp::build(sum(a, b))).overflow(overflow & inner),
        SubIOp { lhs: SubIOp { lhs: const IntegerAttr(a), rhs: x, overflow: inner }, rhs: const IntegerAttr(b), overflow }
            => SubIOp::build(ConstantOp::build(difference(a, b)), x).overflow(overflow & inner),
        SubIOp { lhs: const IntegerAttr(b), rhs: SubIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, overflow }
            => SubIOp::build(ConstantOp::build(sum(a, b)), x).overflow(overflow & inner),
        SubIOp { lhs: const IntegerAttr(b), rhs: SubIOp { lhs: const IntegerAttr(a), rhs: x, overflow: inner }, overflow }
            => AddIOp::build(x, ConstantOp::build(difference(b, a))).overflow(overflow & inner),
    }

    /// `(x - y) - x` is `0 - y`.
    pub(super) fn subtract_minuend(ir) {
        SubIOp { lhs: SubIOp { lhs: x, rhs: y, overflow: inner }, rhs: x, overflow } if let Some(zero) = splat(y.ty(ir), 0)
            => SubIOp::build(ConstantOp::build(zero), y).overflow(overflow & inner),
    }

    /// Merges the constants of two multiplications.
    pub(super) fn multiply_constants(ir) {
        MulIOp { lhs: MulIOp { lhs: x, rhs: const IntegerAttr(a), overflow: inner }, rhs: const IntegerAttr(b), overflow }
            => MulIOp::build(x, ConstantOp::build(product(a, b))).overflow(overflow & inner),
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
    op.overflow(rewriter).is_unused(rewriter).then_some(())?;
    let (old, draft) = (op.sum(rewriter), AddIOp::build(op.lhs(rewriter), op.rhs(rewriter)));
    let new = rewriter.create_value(draft);
    rewriter.replace_all_uses(old, new);
    rewriter.erase(op)
}
