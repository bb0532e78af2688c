//! `index`, for a target whose indices have 64 bits.

use opdef::prelude::*;
use opdef_index::*;
use opdef_llvm::{self as llvm, ICmpPredicate};

use crate::arith::{divide_signed, divide_unsigned_upward};
use crate::build::{Sign, integer, resize, word};
use crate::elementwise::{self, add_twin};

pub(crate) fn add(patterns: &mut Patterns) {
    add_twin::<AddOp, llvm::AddOp, 2>(patterns);
    add_twin::<SubOp, llvm::SubOp, 2>(patterns);
    add_twin::<MulOp, llvm::MulOp, 2>(patterns);
    add_twin::<DivSOp, llvm::SDivOp, 2>(patterns);
    add_twin::<DivUOp, llvm::UDivOp, 2>(patterns);
    add_twin::<RemSOp, llvm::SRemOp, 2>(patterns);
    add_twin::<RemUOp, llvm::URemOp, 2>(patterns);
    add_twin::<MaxSOp, llvm::SMaxOp, 2>(patterns);
    add_twin::<MaxUOp, llvm::UMaxOp, 2>(patterns);
    add_twin::<MinSOp, llvm::SMinOp, 2>(patterns);
    add_twin::<MinUOp, llvm::UMinOp, 2>(patterns);
    add_twin::<ShlOp, llvm::ShlOp, 2>(patterns);
    add_twin::<ShrSOp, llvm::AShrOp, 2>(patterns);
    add_twin::<ShrUOp, llvm::LShrOp, 2>(patterns);
    add_twin::<AndOp, llvm::AndOp, 2>(patterns);
    add_twin::<OrOp, llvm::OrOp, 2>(patterns);
    add_twin::<XOrOp, llvm::XOrOp, 2>(patterns);
    elementwise::add(patterns, |b, _: CeilDivUOp, operands, _| divide_unsigned_upward(b, operands));
    elementwise::add(patterns, |b, _: CeilDivSOp, operands, _| divide_signed(b, operands, 1));
    elementwise::add(patterns, |b, _: FloorDivSOp, operands, _| divide_signed(b, operands, -1));

    elementwise::add(patterns, |b, op: ConstantOp, [], _| word(b, op.value(b)));
    elementwise::add(patterns, |b, op: BoolConstantOp, [], ty| integer(b, ty, op.value(b).into()));
    elementwise::add(patterns, |b, _: SizeOfOp, [], _| word(b, 64));
    elementwise::add(patterns, |b, _: CastSOp, [input], ty| resize(b, input, ty, Sign::Signed));
    elementwise::add(patterns, |b, _: CastUOp, [input], ty| resize(b, input, ty, Sign::Unsigned));
    elementwise::add(patterns, |b, op: CmpOp, [lhs, rhs], _| {
        b.create_value(llvm::ICmpOp::build(predicate(op.pred(b)), lhs, rhs))
    });
}

fn predicate(predicate: CmpPredicate) -> ICmpPredicate {
    match predicate {
        CmpPredicate::Eq => ICmpPredicate::Eq,
        CmpPredicate::Ne => ICmpPredicate::Ne,
        CmpPredicate::Slt => ICmpPredicate::Slt,
        CmpPredicate::Sle => ICmpPredicate::Sle,
        CmpPredicate::Sgt => ICmpPredicate::Sgt,
        CmpPredicate::Sge => ICmpPredicate::Sge,
        CmpPredicate::Ult => ICmpPredicate::Ult,
        CmpPredicate::Ule => ICmpPredicate::Ule,
        CmpPredicate::Ugt => ICmpPredicate::Ugt,
        CmpPredicate::Uge => ICmpPredicate::Uge,
    }
}
