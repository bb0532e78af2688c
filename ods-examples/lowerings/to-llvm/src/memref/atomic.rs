//! Atomic updates: one instruction where LLVM has one, and otherwise a loop around a compare-and-exchange.

use opdef::prelude::*;
use opdef_arith::AtomicRmwKind;
use opdef_llvm::layout::Layout;
use opdef_llvm::{self as llvm, AtomicBinOp, AtomicOrdering};
use opdef_memref::{AtomicRmwOp, GenericAtomicRmwOp};

use super::access::address;
use crate::blocks::{can_branch, cast_to, split_before};
use crate::build::{Sign, bitcast, member, resize};
use crate::elementwise::has_emulated_floats;
use crate::types::add_typed;

pub(super) fn add(patterns: &mut Patterns) {
    add_typed(patterns, lower_atomic);
    add_typed(patterns, lower_generic_atomic);
}

/// The instruction that updates memory, if there is one, and the op that does the same to values.
fn operations(kind: AtomicRmwKind) -> (Option<AtomicBinOp>, Option<OpName>) {
    match kind {
        AtomicRmwKind::Assign => (Some(AtomicBinOp::Xchg), None),
        AtomicRmwKind::Addi => (Some(AtomicBinOp::Add), Some(opdef_arith::AddIOp::NAME)),
        AtomicRmwKind::Andi => (Some(AtomicBinOp::And), Some(opdef_arith::AndIOp::NAME)),
        AtomicRmwKind::Ori => (Some(AtomicBinOp::Or), Some(opdef_arith::OrIOp::NAME)),
        AtomicRmwKind::Xori => (Some(AtomicBinOp::Xor), Some(opdef_arith::XOrIOp::NAME)),
        AtomicRmwKind::Maxs => (Some(AtomicBinOp::Max), Some(opdef_arith::MaxSIOp::NAME)),
        AtomicRmwKind::Mins => (Some(AtomicBinOp::Min), Some(opdef_arith::MinSIOp::NAME)),
        AtomicRmwKind::Maxu => (Some(AtomicBinOp::Umax), Some(opdef_arith::MaxUIOp::NAME)),
        AtomicRmwKind::Minu => (Some(AtomicBinOp::Umin), Some(opdef_arith::MinUIOp::NAME)),
        AtomicRmwKind::Muli => (None, Some(opdef_arith::MulIOp::NAME)),
        AtomicRmwKind::Addf => (Some(AtomicBinOp::Fadd), Some(opdef_arith::AddFOp::NAME)),
        AtomicRmwKind::Maxnumf => (Some(AtomicBinOp::Fmax), Some(opdef_arith::MaxNumFOp::NAME)),
        AtomicRmwKind::Minnumf => (Some(AtomicBinOp::Fmin), Some(opdef_arith::MinNumFOp::NAME)),
        AtomicRmwKind::Maximumf => (Some(AtomicBinOp::Fmaximum), Some(opdef_arith::MaximumFOp::NAME)),
        AtomicRmwKind::Minimumf => (Some(AtomicBinOp::Fminimum), Some(opdef_arith::MinimumFOp::NAME)),
        AtomicRmwKind::Mulf => (None, Some(opdef_arith::MulFOp::NAME)),
    }
}

/// The integer type that covers all the bytes of an element of type `ty`, if it can be accessed atomically.
fn storage_type(ty: Type) -> Option<Type> {
    let layout = Layout::of(ty).filter(|layout| layout.size == layout.align)?;
    Some(Type::integer(u32::try_from(layout.size * 8).ok()?))
}

fn lower_atomic(op: AtomicRmwOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let (instruction, arithmetic) = operations(op.kind(rw));
    let ty = op.result(rw).ty(rw);
    let fills_storage = storage_type(rw.convert_type(ty))?.bit_width() == ty.bit_width();
    if let Some(instruction) = instruction
        && fills_storage
        && !has_emulated_floats(rw, *op)
    {
        let address = address(rw, op, op.memref(rw), AtomicRmwOp::indices)?;
        return rw.replace(op, llvm::AtomicRMWOp::build(address, instruction, op.value(rw), AtomicOrdering::AcqRel));
    }

    let generic = rw.create(GenericAtomicRmwOp::build(op.memref(rw), op.indices(rw)));
    let mut new = op.value(rw);
    let region = generic.atomic_body(rw);
    let (body, mut b) = rw.fill(region, [ty]);
    if let Some(arithmetic) = arithmetic {
        let mut state = OpState::new(arithmetic, b.location());
        state.add_operands([body.arguments(&b)[0], new]).add_result_types([ty]);
        new = b.create_from(state).results(&b)[0];
    }
    b.create(opdef_memref::AtomicYieldOp::build(new));
    rw.replace(op, generic)
}

fn lower_generic_atomic(op: GenericAtomicRmwOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let original = op.result(rw).ty(rw);
    let ty = rw.convert_type(original);
    let storage = storage_type(ty)?;
    let bits = Type::integer(ty.bit_width()?);
    let body = op.atomic_body(rw).single_block(rw).filter(|_| can_branch(rw, *op))?;
    let last = body.last_op(rw)?;

    let address = address(rw, op, op.memref(rw), GenericAtomicRmwOp::indices)?;
    let rest = split_before(rw, *op)?;
    let region = rest.region(rw)?;
    let attempt = rw.insert_block(region, Some(rest), [storage]);
    let bytes = i64::from(storage.bit_width()? / 8);
    let first = llvm::LoadOp::build(address).ordering(AtomicOrdering::Monotonic).alignment(bytes);
    let first = rw.create_value(first.returning(storage));
    rw.create(llvm::BrOp::build(attempt, [first]));

    rw.set_point(InsertPoint::End(attempt));
    let expected = attempt.arguments(rw)[0];
    let old = resize(rw, expected, bits, Sign::Unsigned);
    let old = bitcast(rw, old, ty);
    let argument = cast_to(rw, old, original);
    rw.inline_block(body, InsertPoint::End(attempt), &[argument])?;
    let new = rw.converted(last.operands(rw)[0]);
    rw.erase(last)?;
    let new = bitcast(rw, new, bits);
    let new = resize(rw, new, storage, Sign::Unsigned);

    let exchange =
        llvm::AtomicCmpXchgOp::build(address, expected, new, AtomicOrdering::AcqRel, AtomicOrdering::Monotonic);
    let outcome = rw.create_value(exchange);
    let found = member(rw, outcome, &[0], storage);
    let has_succeeded = member(rw, outcome, &[1], Type::I1);
    rw.create(llvm::CondBrOp::build(has_succeeded, rest, [], attempt, [found]));
    rw.replace(op, old)
}
