//! Turning each sequential op into blocks.
//!
//! Outer ops go first, so a region still has the blocks that its op allows when its turn comes.

use opdef::attributes::AttrKind;
use opdef::prelude::*;
use opdef::types::{IntegerType, VectorType};
use opdef_arith::{AddIOp, CmpIOp, CmpIPredicate, IndexCastOp};
use opdef_cf::{BranchOp, CondBranchOp, SwitchOp};

use crate::{ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp, terminator, yielded};

/// Splits the block of `op` before it, and returns the part that starts with `op`. The rewriter goes on at the end
/// of the other part.
fn split(rewriter: &mut Rewriter, op: Op) -> Option<Block> {
    // It is the earlier ops that move, or lowering the ops of a long block one by one would take quadratic time.
    let rest = op.block(rewriter)?;
    let region = rest.region(rewriter)?;
    let head = rewriter.insert_block(region, Some(rest), []);
    for old in rest.arguments(rewriter).to_vec() {
        let ty = old.ty(rewriter);
        let location = old.location(rewriter);
        let new = rewriter.add_argument(head, ty, location);
        rewriter.replace_all_uses(old, new);
    }
    rewriter.erase_arguments(rest, |_| true)?;
    rewriter.replace_block_uses(rest, head);
    while let Some(earlier) = rest.first_op(rewriter).filter(|&first| first != op) {
        rewriter.move_op(earlier, InsertPoint::End(head))?;
    }
    rewriter.set_point(InsertPoint::End(head));
    Some(rest)
}

/// Moves the blocks of `region` before `next`, and returns the first, or `next` if there are none.
fn inline_before(rewriter: &mut Rewriter, region: Region, next: Block) -> Option<Block> {
    let entry = region.entry(rewriter);
    let target = next.region(rewriter)?;
    rewriter.move_blocks(region, target, Some(next))?;
    Some(entry.unwrap_or(next))
}

/// Puts `branch` in the place of a terminator.
fn end_with<D: Draft>(rewriter: &mut Rewriter, last: Op, branch: D) -> Option<()> {
    rewriter.at(InsertPoint::Before(last)).create_from(branch.into_state());
    rewriter.erase(last)
}

/// Like [`inline_before`], and each `scf.yield` becomes a branch to `join`.
fn inline_yielding(rewriter: &mut Rewriter, region: Region, join: Block) -> Option<Block> {
    let yields: Vec<YieldOp> =
        region.blocks(rewriter).filter_map(|block| block.last_op(rewriter)?.cast::<YieldOp>(rewriter)).collect();
    for last in yields {
        end_with(rewriter, *last, BranchOp::build(join, last.values(rewriter)))?;
    }
    inline_before(rewriter, region, join)
}

/// Replaces `op` with new arguments of `join`.
fn replace_with_arguments(rewriter: &mut Rewriter, op: Op, join: Block) -> Option<()> {
    for ty in op.result_types(rewriter).collect::<Vec<_>>() {
        let location = op.location(rewriter);
        rewriter.add_argument(join, ty, location);
    }
    rewriter.replace(op, join.arguments(rewriter).to_vec())
}

/// The attributes of a loop that are meant for LLVM, which looks for them on the branch back.
fn loop_hints(ir: &Ir, op: Op) -> Dictionary {
    let is_for_llvm = |attr: Attribute| match attr.kind() {
        AttrKind::Opaque { dialect, .. } => dialect == "llvm",
        AttrKind::Parametric { def, .. } => def.dialect == "llvm",
        _ => false,
    };
    op.discardable_attrs(ir).iter().filter(|&(_, value)| is_for_llvm(value)).collect()
}

pub(crate) fn lower_execute_region(op: ExecuteRegionOp, rewriter: &mut Rewriter) -> Option<()> {
    let rest = split(rewriter, *op)?;
    let entry = inline_yielding(rewriter, op.region(rewriter), rest)?;
    rewriter.create(BranchOp::build(entry, []));
    replace_with_arguments(rewriter, *op, rest)
}

pub(super) fn lower_if(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let rest = split(rewriter, *op)?;
    let mut join = rest;
    if !op.results(rewriter).is_empty() {
        let region = rest.region(rewriter)?;
        join = rewriter.insert_block(region, Some(rest), []);
        rewriter.at(InsertPoint::End(join)).create(BranchOp::build(rest, []));
    }
    let then = inline_yielding(rewriter, op.then_region(rewriter), join)?;
    let otherwise = inline_yielding(rewriter, op.else_region(rewriter), join)?;
    rewriter.create(CondBranchOp::build(op.condition(rewriter), then, [], otherwise, []));
    replace_with_arguments(rewriter, *op, join)
}

/// Whether cutting the index and the cases to 32 bits is sure to choose the same region.
fn can_switch_on_i32(ir: &Ir, op: IndexSwitchOp) -> bool {
    let fits = |number: i64| i32::try_from(number).is_ok();
    let is_narrow = |cast: IndexCastOp| cast.input(ir).ty(ir).cast::<IntegerType>().is_some_and(|ty| ty.width() <= 32);
    let index = op.arg(ir);
    let index_fits =
        index.constant_i64(ir).is_some_and(fits) || index.defined_by::<IndexCastOp>(ir).is_some_and(is_narrow);
    op.cases(ir).is_empty() || index_fits && op.cases(ir).iter().copied().all(fits)
}

pub(super) fn lower_index_switch(op: IndexSwitchOp, rewriter: &mut Rewriter) -> Option<()> {
    let rest = split(rewriter, *op)?;
    let regions = op.case_regions(rewriter).to_vec();
    let blocks =
        regions.into_iter().map(|region| inline_yielding(rewriter, region, rest)).collect::<Option<Vec<_>>>()?;
    let default = inline_yielding(rewriter, op.default_region(rewriter), rest)?;
    let cases = op.cases(rewriter);
    let ty = if can_switch_on_i32(rewriter, op) { Type::I32 } else { Type::I64 };
    let flag = rewriter.create_value(IndexCastOp::build(op.arg(rewriter)).returning(ty));
    let values: Vec<Attribute> = cases.iter().map(|&case| Attribute::integer(ty, case)).collect();
    let shape = VectorType::new(&[cases.len().try_into().ok()?], ty).into();
    let values = DenseElementsAttr::new(shape, &values).filter(|_| !cases.is_empty()).map(Attribute::from);
    rewriter.create(SwitchOp::build(flag, default, [], &blocks, &vec![[]; blocks.len()]).case_values_attr(values));
    replace_with_arguments(rewriter, *op, rest)
}

pub(super) fn lower_for(op: ForOp, rewriter: &mut Rewriter) -> Option<()> {
    let region = op.region(rewriter);
    let last = terminator(rewriter, op.region(rewriter))?;
    let arguments = region.arguments(rewriter).to_vec();
    let (&variable, carried) = arguments.split_first()?;
    let rest = split(rewriter, *op)?;
    let header = inline_before(rewriter, region, rest)?;
    let body = rewriter.split_block(InsertPoint::Start(header));
    rewriter.create(BranchOp::build(header, [&[op.lower_bound(rewriter)], op.init_args(rewriter)].concat()));

    rewriter.set_point(InsertPoint::End(header));
    let below = if op.unsigned_cmp(rewriter) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = rewriter.create_value(CmpIOp::build(below, variable, op.upper_bound(rewriter)));
    rewriter.create(CondBranchOp::build(goes_on, body, [], rest, []));

    rewriter.set_point(InsertPoint::Before(last));
    let next = rewriter.create_value(AddIOp::build(variable, op.step(rewriter)));
    let back = BranchOp::build(header, [&[next], last.operands(rewriter)].concat());
    end_with(rewriter, last, back.with_attrs(loop_hints(rewriter, *op)))?;
    rewriter.replace(op, carried.to_vec())
}

pub(super) fn lower_while(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let before = op.before(ir);
    let after = op.after(ir);
    let hints = loop_hints(ir, *op);
    let test = op.condition_op(ir)?;
    let last = terminator(ir, after)?;
    let only_forwards = last.previous(ir).is_none() && yielded(ir, after) == after.arguments(ir);

    let rest = split(rewriter, *op)?;
    let header = inline_before(rewriter, before, rest)?;
    rewriter.create(BranchOp::build(header, op.inits(rewriter)));
    let (next, test_hints) = if only_forwards {
        (header, hints)
    } else {
        let back = BranchOp::build(header, last.operands(rewriter)).located(last.location(rewriter));
        end_with(rewriter, last, back.with_attrs(hints))?;
        (inline_before(rewriter, after, rest)?, Dictionary::empty())
    };
    let results = test.args(rewriter).to_vec();
    let branch = CondBranchOp::build(test.condition(rewriter), next, &results, rest, []).with_attrs(test_hints);
    end_with(rewriter, *test, branch.located(test.location(rewriter)))?;
    rewriter.replace(op, results)
}
