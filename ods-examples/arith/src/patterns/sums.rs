//! Sums, differences and products of integers.

use opdef::prelude::*;

use crate::{
    AddIOp, AddUIExtendedOp, CmpIOp, CmpIPredicate, ConstantOp, ExtSIOp, MulIOp, MulSIExtendedOp,
    MulUIExtendedOp, SubIOp, splat,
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
}

/// Replaces the first result of `op` by a plain op's, if nothing uses the second.
fn drop_second_result<D: Draft<Results: ResultsKnown>>(op: Op, rewriter: &mut Rewriter<'_>, plain: fn(Value, Value) -> D) -> Option<()> {
    let (&[lhs, rhs], &[first, second]) = (op.operands(rewriter), op.results(rewriter)) else { return None };
    second.is_unused(rewriter).then_some(())?;
    let value = rewriter.create_value(plain(lhs, rhs));
    rewriter.replace_all_uses(first, value);
    rewriter.erase(op)
}

pub(super) fn unused_carry(op: AddUIExtendedOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    drop_second_result(*op, rewriter, AddIOp::build)
}

pub(super) fn unused_signed_high_half(op: MulSIExtendedOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    drop_second_result(*op, rewriter, MulIOp::build)
}

pub(super) fn unused_unsigned_high_half(op: MulUIExtendedOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    drop_second_result(*op, rewriter, MulIOp::build)
}
