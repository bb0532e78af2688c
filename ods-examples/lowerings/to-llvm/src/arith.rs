//! `arith`

use opdef::prelude::*;
use opdef::types::{BaseMemRefType, VectorType};
use opdef_arith::*;
use opdef_llvm::{self as llvm, FCmpPredicate, ICmpPredicate};

use crate::build::Sign::{self, Signed, Unsigned};
use crate::build::{bitcast, integer, resize, retyped};
use crate::elementwise::{self, add_twin, fast_math, lower, lower_arithmetic};
use crate::types::{add_typed, is_emulated};

pub(crate) fn add(patterns: &mut Patterns) {
    add_twin::<AddIOp, llvm::AddOp, 2>(patterns);
    add_twin::<SubIOp, llvm::SubOp, 2>(patterns);
    add_twin::<MulIOp, llvm::MulOp, 2>(patterns);
    add_twin::<DivSIOp, llvm::SDivOp, 2>(patterns);
    add_twin::<DivUIOp, llvm::UDivOp, 2>(patterns);
    add_twin::<RemSIOp, llvm::SRemOp, 2>(patterns);
    add_twin::<RemUIOp, llvm::URemOp, 2>(patterns);
    add_twin::<AndIOp, llvm::AndOp, 2>(patterns);
    add_twin::<OrIOp, llvm::OrOp, 2>(patterns);
    add_twin::<XOrIOp, llvm::XOrOp, 2>(patterns);
    add_twin::<ShLIOp, llvm::ShlOp, 2>(patterns);
    add_twin::<ShRSIOp, llvm::AShrOp, 2>(patterns);
    add_twin::<ShRUIOp, llvm::LShrOp, 2>(patterns);
    add_twin::<MaxSIOp, llvm::SMaxOp, 2>(patterns);
    add_twin::<MaxUIOp, llvm::UMaxOp, 2>(patterns);
    add_twin::<MinSIOp, llvm::SMinOp, 2>(patterns);
    add_twin::<MinUIOp, llvm::UMinOp, 2>(patterns);

    add_twin::<NegFOp, llvm::FNegOp, 1>(patterns);
    add_twin::<AddFOp, llvm::FAddOp, 2>(patterns);
    add_twin::<SubFOp, llvm::FSubOp, 2>(patterns);
    add_twin::<MulFOp, llvm::FMulOp, 2>(patterns);
    add_twin::<DivFOp, llvm::FDivOp, 2>(patterns);
    add_twin::<RemFOp, llvm::FRemOp, 2>(patterns);
    add_twin::<MaximumFOp, llvm::MaximumOp, 2>(patterns);
    add_twin::<MinimumFOp, llvm::MinimumOp, 2>(patterns);
    add_twin::<MaxNumFOp, llvm::MaxNumOp, 2>(patterns);
    add_twin::<MinNumFOp, llvm::MinNumOp, 2>(patterns);

    add_twin::<ExtSIOp, llvm::SExtOp, 1>(patterns);
    add_twin::<ExtUIOp, llvm::ZExtOp, 1>(patterns);
    add_twin::<TruncIOp, llvm::TruncOp, 1>(patterns);
    add_twin::<SIToFPOp, llvm::SIToFPOp, 1>(patterns);
    add_twin::<UIToFPOp, llvm::UIToFPOp, 1>(patterns);
    add_twin::<FPToSIOp, llvm::FPToSIOp, 1>(patterns);
    add_twin::<FPToUIOp, llvm::FPToUIOp, 1>(patterns);
    elementwise::add(patterns, |b, _: ExtFOp, [input], ty| b.create_value(llvm::FPExtOp::build(input).returning(ty)));
    add_typed(patterns, lower_truncf);
    add_typed(patterns, |op: IndexCastOp, rw| lower_index_cast(*op, rw, Signed));
    add_typed(patterns, |op: IndexCastUIOp, rw| lower_index_cast(*op, rw, Unsigned));
    add_typed(patterns, lower_bitcast);
    patterns.include(&float_conversion_patterns(is_emulated));

    elementwise::add(patterns, |b, _: CeilDivUIOp, operands, _| divide_unsigned_upward(b, operands));
    elementwise::add(patterns, |b, _: CeilDivSIOp, operands, _| divide_signed(b, operands, 1));
    elementwise::add(patterns, |b, _: FloorDivSIOp, operands, _| divide_signed(b, operands, -1));
    add_typed(patterns, |op: AddUIExtendedOp, rw| lower(rw, *op, &|b, operands, _| sum_and_carry(b, operands)));
    add_typed(patterns, |op: MulSIExtendedOp, rw| lower(rw, *op, &|b, operands, _| full_product(b, operands, Signed)));
    add_typed(patterns, |op: MulUIExtendedOp, rw| {
        lower(rw, *op, &|b, operands, _| full_product(b, operands, Unsigned))
    });

    add_typed(patterns, lower_constant);
    add_typed(patterns, lower_select);
    elementwise::add(patterns, |b, op: CmpIOp, [lhs, rhs], _| {
        b.create_value(llvm::ICmpOp::build(integer_predicate(op.predicate(b)), lhs, rhs))
    });
    elementwise::add(patterns, |b, op: CmpFOp, [lhs, rhs], _| {
        let comparison = llvm::FCmpOp::build(float_predicate(op.predicate(b)), lhs, rhs);
        b.create_value(comparison.fastmath(fast_math(op.fastmath(b))))
    });
}

fn lower_constant(op: ConstantOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let ty = op.result_type(rw);
    let lowered = rw.convert_type(ty);
    let mut value = retyped(op.value(rw), rw.convert_type(ty.element_type_or_self()))?;
    if ty.cast::<VectorType>().is_some_and(|vector| vector.rank() == 0) {
        value = value.cast::<DenseElementsAttr>()?.reshape(lowered.cast()?)?.into();
    }
    rw.replace(op, llvm::ConstantOp::build(value).returning(lowered))
}

fn lower_select(op: SelectOp, rw: &mut Rewriter<'_>) -> Option<()> {
    if op.condition_type(rw) != Type::I1 {
        return lower(rw, *op, &|b, [mask, yes, no], [_]| [b.create_value(llvm::SelectOp::build(mask, yes, no))]);
    }
    let [yes, no] = [op.true_value(rw), op.false_value(rw)].map(|value| rw.converted(value));
    rw.replace(op, llvm::SelectOp::build(op.condition(rw), yes, no))
}

/// LLVM's own way to name a rounding mode only promises that the processor is in it, so the other modes are expanded.
fn lower_truncf(op: TruncFOp, rw: &mut Rewriter<'_>) -> Option<()> {
    if op.rounding_mode(rw).is_some_and(|mode| mode != RoundingMode::ToNearestEven) {
        return None;
    }
    lower_arithmetic(rw, *op, &|b, [input], [ty]| [b.create_value(llvm::FPTruncOp::build(input).returning(ty))])
}

fn lower_index_cast(op: Op, rw: &mut Rewriter<'_>, sign: Sign) -> Option<()> {
    // A buffer can only be read anew, which needs elements of the same size.
    let input = op.operands(rw)[0].ty(rw);
    if input.is::<BaseMemRefType>() {
        let [from, to] = [input, op.results(rw)[0].ty(rw)].map(|ty| rw.convert_type(ty.element_type_or_self()));
        return if from == to { lower(rw, op, &|_, [memref], [_]| [memref]) } else { None };
    }
    lower(rw, op, &|b, [input], [ty]| [resize(b, input, ty, sign)])
}

fn lower_bitcast(op: BitcastOp, rw: &mut Rewriter<'_>) -> Option<()> {
    lower(rw, *op, &|b, [input], [ty]| [bitcast(b, input, ty)])
}

pub(crate) fn divide_unsigned_upward(b: &mut Builder<'_>, [lhs, rhs]: [Value; 2]) -> Value {
    let quotient = b.create_value(llvm::UDivOp::build(lhs, rhs));
    let is_inexact = b.create_value(llvm::ICmpOp::build(ICmpPredicate::Ne, llvm::MulOp::build(quotient, rhs), lhs));
    let correction = resize(b, is_inexact, lhs.ty(b), Unsigned);
    b.create_value(llvm::AddOp::build(quotient, correction))
}

/// Divides, and adds `step` to an inexact quotient that has the sign of `step`.
pub(crate) fn divide_signed(b: &mut Builder<'_>, [lhs, rhs]: [Value; 2], step: i64) -> Value {
    let ty = lhs.ty(b);
    let zero = integer(b, ty, 0);
    let quotient = b.create_value(llvm::SDivOp::build(lhs, rhs));
    let is_inexact = llvm::ICmpOp::build(ICmpPredicate::Ne, llvm::MulOp::build(quotient, rhs), lhs);
    let side = if step < 0 { ICmpPredicate::Slt } else { ICmpPredicate::Sge };
    let has_sign_of_step = llvm::ICmpOp::build(side, llvm::XOrOp::build(lhs, rhs), zero);
    let is_short = b.create_value(llvm::AndOp::build(is_inexact, has_sign_of_step));
    let correction = resize(b, is_short, ty, if step < 0 { Signed } else { Unsigned });
    b.create_value(llvm::AddOp::build(quotient, correction))
}

fn sum_and_carry(b: &mut Builder<'_>, [lhs, rhs]: [Value; 2]) -> [Value; 2] {
    let sum = b.create_value(llvm::AddOp::build(lhs, rhs));
    [sum, b.create_value(llvm::ICmpOp::build(ICmpPredicate::Ult, sum, lhs))]
}

fn full_product(b: &mut Builder<'_>, operands: [Value; 2], sign: Sign) -> [Value; 2] {
    let ty = operands[0].ty(b);
    let width = ty.element_type_or_self().int_width().unwrap_or(0);
    let wide = ty.with_element_type(Type::integer(2 * width));
    let [lhs, rhs] = operands.map(|operand| resize(b, operand, wide, sign));
    let product = b.create_value(llvm::MulOp::build(lhs, rhs));
    let shift = integer(b, wide, width.into());
    let high = b.create_value(llvm::LShrOp::build(product, shift));
    [product, high].map(|half| resize(b, half, ty, sign))
}

fn integer_predicate(predicate: CmpIPredicate) -> ICmpPredicate {
    match predicate {
        CmpIPredicate::Eq => ICmpPredicate::Eq,
        CmpIPredicate::Ne => ICmpPredicate::Ne,
        CmpIPredicate::Slt => ICmpPredicate::Slt,
        CmpIPredicate::Sle => ICmpPredicate::Sle,
        CmpIPredicate::Sgt => ICmpPredicate::Sgt,
        CmpIPredicate::Sge => ICmpPredicate::Sge,
        CmpIPredicate::Ult => ICmpPredicate::Ult,
        CmpIPredicate::Ule => ICmpPredicate::Ule,
        CmpIPredicate::Ugt => ICmpPredicate::Ugt,
        CmpIPredicate::Uge => ICmpPredicate::Uge,
    }
}

fn float_predicate(predicate: CmpFPredicate) -> FCmpPredicate {
    match predicate {
        CmpFPredicate::False => FCmpPredicate::False,
        CmpFPredicate::Oeq => FCmpPredicate::Oeq,
        CmpFPredicate::Ogt => FCmpPredicate::Ogt,
        CmpFPredicate::Oge => FCmpPredicate::Oge,
        CmpFPredicate::Olt => FCmpPredicate::Olt,
        CmpFPredicate::Ole => FCmpPredicate::Ole,
        CmpFPredicate::One => FCmpPredicate::One,
        CmpFPredicate::Ord => FCmpPredicate::Ord,
        CmpFPredicate::Ueq => FCmpPredicate::Ueq,
        CmpFPredicate::Ugt => FCmpPredicate::Ugt,
        CmpFPredicate::Uge => FCmpPredicate::Uge,
        CmpFPredicate::Ult => FCmpPredicate::Ult,
        CmpFPredicate::Ule => FCmpPredicate::Ule,
        CmpFPredicate::Une => FCmpPredicate::Une,
        CmpFPredicate::Uno => FCmpPredicate::Uno,
        CmpFPredicate::True => FCmpPredicate::True,
    }
}
