//! Changing the IR at an insertion point. The IR reports its changes to a driver itself, so a rewriter has no listener.

use std::sync::Mutex;

use opdef::ir::Definition;
use opdef::{Block, Diagnostic, InsertPoint, Location, Op, Result, Value};

use crate::prelude::*;

handles! {
    MlirRewriterBase("void");
}

/// An insertion point, in handles so that it follows a move.
#[derive(Clone, Copy, Default)]
struct Point {
    /// Null if there is no point.
    block: MlirBlock,
    /// Null at the end of the block.
    next: MlirOperation,
}

pub(crate) struct Rewriter {
    context: Context,
    point: Mutex<Point>,
}

owned! {
    MlirRewriterBase => Rewriter;
}

impl Rewriter {
    /// One that starts before `op`, or nowhere if that is null.
    pub(super) fn new(context: Context, op: MlirOperation) -> Self {
        Self { context, point: Mutex::new(op.non_null().map(Point::before).unwrap_or_default()) }
    }
}

impl Point {
    fn before(op: MlirOperation) -> Self {
        Self { block: op.block(), next: op }
    }

    fn after(op: MlirOperation) -> Self {
        Self { block: op.block(), next: op.next() }
    }

    fn start(block: MlirBlock) -> Self {
        Self { block, next: block.query(|ir, block| ir.wrap_optional(block.first_op(ir))) }
    }

    fn resolve(self, ir: &mut Editor<'_>) -> Option<InsertPoint> {
        let block = self.block.non_null()?.bind(ir);
        Some(self.next.non_null().map_or(InsertPoint::End(block), |next| InsertPoint::Before(ir.get(next))))
    }
}

impl MlirRewriterBase {
    fn point(self) -> Point {
        *lock(&self.object().point)
    }

    fn set_point(self, point: Point) {
        *lock(&self.object().point) = point;
    }

    fn edit<R>(self, work: impl FnOnce(&mut Editor<'_>) -> Result<R>) -> Option<R> {
        self.object().context.edit(work)
    }

    /// Puts the op that `make` gives at the insertion point, if there is one.
    fn insert(self, make: impl FnOnce(&mut Editor<'_>, Option<InsertPoint>) -> Result<Op>) -> MlirOperation {
        let inserted = self.edit(|ir| {
            let point = self.point().resolve(ir);
            Ok(ir.owner.wrap(make(ir, point)?))
        });
        inserted.unwrap_or_default()
    }

    /// Keeps the insertion point where it is when `op` leaves.
    fn step_over(self, op: MlirOperation) {
        if self.point().next == op {
            self.set_point(Point::after(op));
        }
    }

    /// Replaces each of `old` with its counterpart, in the users that `select` accepts.
    fn replace(self, old: &[MlirValue], new: &[MlirValue], select: impl Fn(&View<'_>, Op) -> bool) {
        require!(old.len() == new.len(), "{} values cannot be replaced by {}", old.len(), new.len());
        self.edit(|ir| {
            for (&old, &new) in old.iter().zip(new) {
                ir.relink(ir.get(old), ir.get(new), &select);
            }
            Ok(())
        });
    }

    fn replace_op(self, op: MlirOperation, values: &[MlirValue]) {
        self.step_over(op);
        self.edit(|ir| {
            let op = ir.get(op);
            let values = ir.view().get_all(values);
            if values.len() != op.results(ir).len() {
                return ir.replace_op(op, &values);
            }
            for (result, value) in op.results(ir).to_vec().into_iter().zip(values) {
                ir.relink(result, value, |_, _| true);
            }
            ir.destroy_op(op)
        });
    }

    fn inline_block(self, source: MlirBlock, to: Point, arguments: &[MlirValue]) {
        let from = self.point();
        let inlined = self.edit(|ir| {
            let source = source.bind(ir);
            let point = to.resolve(ir).unwrap_or_else(|| misuse!("the op is in no block"));
            let arguments = ir.view().get_all(arguments);
            inline_block(ir, source, point, &arguments)
        });
        if inlined.is_none() {
            return;
        }
        source.erase();
        if from.block == source {
            self.set_point(if from.next.is_null() { to } else { Point::before(from.next) });
        }
    }
}

/// Moves the ops of `source` to `point`, and leaves the block empty and unused.
fn inline_block(ir: &mut Editor<'_>, source: Block, point: InsertPoint, arguments: &[Value]) -> Result<()> {
    let own = source.arguments(ir).to_vec();
    if own.len() != arguments.len() || ir.view().uses(source).next().is_some() || point.block(ir) == Some(source) {
        let message = "only another block without predecessors can be inlined, with a value for each argument";
        return Err(Diagnostic::error(Location::UNKNOWN, message));
    }
    for (argument, &value) in own.into_iter().zip(arguments) {
        ir.relink(argument, value, |_, _| true);
    }
    while let Some(op) = source.first_op(ir) {
        ir.place_op(op, point)?;
    }
    Ok(())
}

export!(
    /// A rewriter with no insertion point.
    fn mlirIRRewriterCreate(context: MlirContext) -> MlirRewriterBase {
        MlirRewriterBase::new(Rewriter::new(Context::clone(&context.object()), MlirOperation::default()))
    }

    /// A rewriter that starts before the op.
    fn mlirIRRewriterCreateFromOp(op: MlirOperation) -> MlirRewriterBase {
        MlirRewriterBase::new(Rewriter::new(op.context(), op))
    }

    fn mlirIRRewriterDestroy(rewriter: MlirRewriterBase) {
        rewriter.destroy()
    }

    fn mlirRewriterBaseGetContext(rewriter: MlirRewriterBase) -> MlirContext {
        rewriter.object().context.handle
    }

    fn mlirRewriterBaseClearInsertionPoint(rewriter: MlirRewriterBase) {
        rewriter.set_point(Point::default())
    }

    fn mlirRewriterBaseSetInsertionPointBefore(rewriter: MlirRewriterBase, op: MlirOperation) {
        rewriter.set_point(Point::before(op))
    }

    fn mlirRewriterBaseSetInsertionPointAfter(rewriter: MlirRewriterBase, op: MlirOperation) {
        rewriter.set_point(Point::after(op))
    }

    /// For an argument, that is the start of its block.
    fn mlirRewriterBaseSetInsertionPointAfterValue(rewriter: MlirRewriterBase, value: MlirValue) {
        rewriter.set_point(match value.read(|ir, value| value.definition(ir)) {
            Definition::Result(op, _) => Point::after(value.wrap(op)),
            Definition::Argument(block, _) => Point::start(value.wrap(block)),
            Definition::Outside => value.reject(),
        });
    }

    fn mlirRewriterBaseSetInsertionPointToStart(rewriter: MlirRewriterBase, block: MlirBlock) {
        rewriter.set_point(Point::start(block))
    }

    fn mlirRewriterBaseSetInsertionPointToEnd(rewriter: MlirRewriterBase, block: MlirBlock) {
        rewriter.set_point(Point { block, next: MlirOperation::default() });
    }

    fn mlirRewriterBaseGetInsertionBlock(rewriter: MlirRewriterBase) -> MlirBlock {
        rewriter.point().block
    }

    fn mlirRewriterBaseGetBlock(rewriter: MlirRewriterBase) -> MlirBlock {
        rewriter.point().block
    }

    /// Returns null at the end of a block.
    fn mlirRewriterBaseGetOperationAfterInsertion(rewriter: MlirRewriterBase) -> MlirOperation {
        rewriter.point().next
    }

    /// The insertion point moves into the new block.
    fn mlirRewriterBaseCreateBlockBefore(
        rewriter: MlirRewriterBase,
        next: MlirBlock,
        length: isize,
        types: Const<MlirType>,
        locations: Const<MlirLocation>,
    ) -> MlirBlock {
        let region = next.region();
        require!(!region.is_null(), "the block is in no region");
        let block = MlirBlock::create(types.slice(length), locations.slice(length));
        region.insert(&[block], next);
        rewriter.set_point(Point::start(block));
        block
    }

    fn mlirRewriterBaseInsert(rewriter: MlirRewriterBase, op: MlirOperation) -> MlirOperation {
        rewriter.insert(|ir, point| point.map_or(Ok(ir.get(op)), |point| ir.place_op(ir.get(op), point)))
    }

    fn mlirRewriterBaseClone(rewriter: MlirRewriterBase, op: MlirOperation) -> MlirOperation {
        rewriter.insert(|ir, point| ir.copy_op(ir.get(op), point))
    }

    fn mlirRewriterBaseCloneWithoutRegions(rewriter: MlirRewriterBase, op: MlirOperation) -> MlirOperation {
        rewriter.insert(|ir, point| {
            let copy = ir.copy_shell(ir.get(op));
            ir.place_op(copy, point.unwrap_or(InsertPoint::Detached))
        })
    }

    /// `next` must be in the region of an op.
    fn mlirRewriterBaseCloneRegionBefore(rewriter: MlirRewriterBase, region: MlirRegion, next: MlirBlock) {
        let blocks = region.blocks();
        let target = next.region();
        rewriter.edit(|ir| {
            let blocks: Vec<Block> = blocks.iter().map(|block| block.bind(ir)).collect();
            ir.duplicate_blocks(&blocks, ir.get(target), Some(ir.get(next)))
        });
    }

    fn mlirRewriterBaseInlineRegionBefore(_rewriter: MlirRewriterBase, region: MlirRegion, next: MlirBlock) {
        require!(next.region() != region, "a region cannot be inlined into itself");
        next.region().insert(&region.blocks(), next);
    }

    fn mlirRewriterBaseReplaceOpWithValues(
        rewriter: MlirRewriterBase,
        op: MlirOperation,
        length: isize,
        values: Const<MlirValue>,
    ) {
        rewriter.replace_op(op, values.slice(length));
    }

    fn mlirRewriterBaseReplaceOpWithOperation(
        rewriter: MlirRewriterBase,
        op: MlirOperation,
        replacement: MlirOperation,
    ) {
        rewriter.replace_op(op, &replacement.results());
    }

    fn mlirRewriterBaseEraseOp(rewriter: MlirRewriterBase, op: MlirOperation) {
        rewriter.step_over(op);
        op.erase();
    }

    fn mlirRewriterBaseEraseBlock(_rewriter: MlirRewriterBase, block: MlirBlock) {
        block.erase()
    }

    /// Moves the ops of `source` before `op`, and erases the block. `arguments` take the place of its own.
    fn mlirRewriterBaseInlineBlockBefore(
        rewriter: MlirRewriterBase,
        source: MlirBlock,
        op: MlirOperation,
        length: isize,
        arguments: Const<MlirValue>,
    ) {
        rewriter.inline_block(source, Point::before(op), arguments.slice(length));
    }

    /// Likewise, to the end of `target`.
    fn mlirRewriterBaseMergeBlocks(
        rewriter: MlirRewriterBase,
        source: MlirBlock,
        target: MlirBlock,
        length: isize,
        arguments: Const<MlirValue>,
    ) {
        rewriter.inline_block(source, Point { block: target, next: MlirOperation::default() }, arguments.slice(length));
    }

    fn mlirRewriterBaseMoveOpBefore(rewriter: MlirRewriterBase, op: MlirOperation, other: MlirOperation) {
        rewriter.step_over(op);
        op.move_beside(other, InsertPoint::Before);
    }

    fn mlirRewriterBaseMoveOpAfter(rewriter: MlirRewriterBase, op: MlirOperation, other: MlirOperation) {
        rewriter.step_over(op);
        op.move_beside(other, InsertPoint::After);
    }

    fn mlirRewriterBaseMoveBlockBefore(_rewriter: MlirRewriterBase, block: MlirBlock, next: MlirBlock) {
        next.region().insert(&[block], next);
    }

    /// A driver learns of every change by itself, so these three only check their op. As in MLIR, cancelling undoes
    /// nothing.
    fn mlirRewriterBaseStartOpModification(_rewriter: MlirRewriterBase, op: MlirOperation) {
        op.read(|_, _| ())
    }

    fn mlirRewriterBaseFinalizeOpModification(_rewriter: MlirRewriterBase, op: MlirOperation) {
        op.read(|_, _| ())
    }

    fn mlirRewriterBaseCancelOpModification(_rewriter: MlirRewriterBase, op: MlirOperation) {
        op.read(|_, _| ())
    }

    fn mlirRewriterBaseReplaceAllUsesWith(rewriter: MlirRewriterBase, old: MlirValue, replacement: MlirValue) {
        rewriter.replace(&[old], &[replacement], |_, _| true);
    }

    fn mlirRewriterBaseReplaceAllValueRangeUsesWith(
        rewriter: MlirRewriterBase,
        length: isize,
        old: Const<MlirValue>,
        replacements: Const<MlirValue>,
    ) {
        rewriter.replace(old.slice(length), replacements.slice(length), |_, _| true);
    }

    fn mlirRewriterBaseReplaceAllOpUsesWithValueRange(
        rewriter: MlirRewriterBase,
        op: MlirOperation,
        length: isize,
        replacements: Const<MlirValue>,
    ) {
        rewriter.replace(&op.results(), replacements.slice(length), |_, _| true);
    }

    fn mlirRewriterBaseReplaceAllOpUsesWithOperation(
        rewriter: MlirRewriterBase,
        op: MlirOperation,
        replacement: MlirOperation,
    ) {
        rewriter.replace(&op.results(), &replacement.results(), |_, _| true);
    }

    /// Changes the users that lie inside the op that holds `block`.
    fn mlirRewriterBaseReplaceOpUsesWithinBlock(
        rewriter: MlirRewriterBase,
        op: MlirOperation,
        length: isize,
        replacements: Const<MlirValue>,
        block: MlirBlock,
    ) {
        rewriter.replace(&op.results(), replacements.slice(length), |ir, user| {
            ir.get(block).parent(ir).is_some_and(|parent| parent != user && parent.contains(ir, user))
        });
    }

    fn mlirRewriterBaseReplaceAllUsesExcept(
        rewriter: MlirRewriterBase,
        old: MlirValue,
        replacement: MlirValue,
        exception: MlirOperation,
    ) {
        rewriter.replace(&[old], &[replacement], |ir, user| user != ir.get(exception));
    }
);
