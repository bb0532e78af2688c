//! The structure of an op, and its place.

use opdef::ir::Use;
use opdef::{InsertPoint, Op, OpName};

use crate::prelude::*;

impl MlirOperation {
    pub(crate) fn erase(self) {
        if !self.is_null() {
            self.edit(|ir, op| ir.destroy_op(op));
        }
    }

    pub(crate) fn move_beside(self, other: Self, side: fn(Op) -> InsertPoint) {
        self.edit(|ir, op| {
            let other = ir.get(other);
            require!(other.block(ir).is_some(), "the other op is in no block");
            ir.place_op(op, side(other))
        });
    }

    pub(crate) fn block(self) -> MlirBlock {
        self.read(|ir, op| ir.wrap_optional(op.block(ir)))
    }

    pub(crate) fn next(self) -> Self {
        self.read(|ir, op| ir.wrap_optional(op.next(ir)))
    }

    pub(crate) fn results(self) -> Vec<MlirValue> {
        self.read(|ir, op| op.results(ir).iter().map(|&result| ir.wrap(result)).collect())
    }
}

fn op_id(name: OpName) -> MlirTypeID {
    if name.is_registered() { MlirTypeID::named(name.as_str()) } else { MlirTypeID::default() }
}

export!(
    /// A deep copy in no block, which the caller owns.
    fn mlirOperationClone(op: MlirOperation) -> MlirOperation {
        op.edit(|ir, op| Ok(ir.owner.wrap(ir.copy_op(op, None)?))).unwrap_or_default()
    }

    /// An op in a block stays, with a diagnostic, if a result has uses.
    fn mlirOperationDestroy(op: MlirOperation) {
        op.erase()
    }

    /// The caller then owns the op.
    fn mlirOperationRemoveFromParent(op: MlirOperation) {
        op.edit(|ir, op| ir.place_op(op, InsertPoint::Detached));
    }

    fn mlirOperationMoveAfter(op: MlirOperation, other: MlirOperation) {
        op.move_beside(other, InsertPoint::After)
    }

    fn mlirOperationMoveBefore(op: MlirOperation, other: MlirOperation) {
        op.move_beside(other, InsertPoint::Before)
    }

    /// Returns false after a diagnostic if the op, or one in it, is invalid.
    fn mlirOperationVerify(op: MlirOperation) -> bool {
        let verify = |ir: &View<'_>| {
            let op = ir.get(op);
            let store = &**ir;
            ir.owner.in_pool(|| op.verify(store))
        };
        op.context().check(verify).is_some()
    }

    fn mlirOperationEqual(lhs: MlirOperation, rhs: MlirOperation) -> bool {
        lhs == rhs
    }

    fn mlirOperationHashValue(op: MlirOperation) -> usize {
        crate::support::hash(op)
    }

    fn mlirOperationGetContext(op: MlirOperation) -> MlirContext {
        op.context().handle
    }

    fn mlirOperationGetName(op: MlirOperation) -> MlirIdentifier {
        op.read(|ir, op| ir.wrap(op.name(ir).to_str()))
    }

    /// Returns null for an unregistered op.
    fn mlirOperationGetTypeID(op: MlirOperation) -> MlirTypeID {
        op.read(|ir, op| op_id(op.name(ir)))
    }

    /// Takes the identifier of a trait from `ExtensibleDialect.h`.
    fn mlirOperationNameHasTrait(name: MlirStringRef, id: MlirTypeID, context: MlirContext) -> bool {
        let context = context.object();
        let name = context.read(|ir| ir.context().find_op(&name.text()));
        name.is_some_and(|name| context.has_trait(name, id))
    }

    fn mlirOperationGetLocation(op: MlirOperation) -> MlirLocation {
        op.read(|ir, op| ir.wrap(op.location(ir)))
    }

    fn mlirOperationSetLocation(op: MlirOperation, location: MlirLocation) {
        op.write(|ir, op| ir.set_location(op, location.get()));
    }

    fn mlirOperationGetBlock(op: MlirOperation) -> MlirBlock {
        op.block()
    }

    fn mlirOperationGetParentOperation(op: MlirOperation) -> MlirOperation {
        op.read(|ir, op| ir.wrap_optional(op.block(ir).and_then(|block| ir.parent_of(block))))
    }

    fn mlirOperationGetNextInBlock(op: MlirOperation) -> MlirOperation {
        op.next()
    }

    fn mlirOperationIsBeforeInBlock(op: MlirOperation, other: MlirOperation) -> bool {
        op.read(|ir, op| {
            let other = ir.get(other);
            require!(op.block(ir).is_some() && op.block(ir) == other.block(ir), "the ops are not in one block");
            op.is_before(ir, other)
        })
    }

    fn mlirOperationGetNumRegions(op: MlirOperation) -> isize {
        op.read(|ir, op| count(op.regions(ir)))
    }

    fn mlirOperationGetRegion(op: MlirOperation, position: isize) -> MlirRegion {
        op.read(|ir, op| ir.wrap(at(op.regions(ir), position)))
    }

    fn mlirOperationGetFirstRegion(op: MlirOperation) -> MlirRegion {
        op.read(|ir, op| ir.wrap_optional(op.regions(ir).first().copied()))
    }

    fn mlirOperationGetNumOperands(op: MlirOperation) -> isize {
        op.read(|ir, op| count(op.operands(ir)))
    }

    fn mlirOperationGetOperand(op: MlirOperation, position: isize) -> MlirValue {
        op.read(|ir, op| ir.wrap(ir.resolve(at(op.operands(ir), position))))
    }

    fn mlirOperationGetOpOperand(op: MlirOperation, position: isize) -> MlirOpOperand {
        op.read(|ir, op| ir.wrap(Use { op, index: index(position, op.operands(ir).len()) }))
    }

    fn mlirOperationSetOperand(op: MlirOperation, position: isize, value: MlirValue) {
        op.write(|ir, op| {
            let usage = Use { op, index: index(position, op.operands(ir).len()) };
            ir.link(usage, ir.get(value));
        });
    }

    fn mlirOperationSetOperands(op: MlirOperation, length: isize, operands: Const<MlirValue>) {
        op.write(|ir, op| {
            let operands = ir.view().get_all(operands.slice(length));
            ir.set_operands(op, operands.iter().copied());
            ir.note_stand_ins(op, &operands);
        });
    }

    /// Changes the operands of this op only.
    fn mlirOperationReplaceUsesOfWith(op: MlirOperation, old: MlirValue, replacement: MlirValue) {
        op.write(|ir, op| {
            let old = ir.get(old);
            let replacement = ir.get(replacement);
            for index in 0..op.operands(ir).len() {
                if ir.view().used_value(Use { op, index }) == old {
                    ir.link(Use { op, index }, replacement);
                }
            }
        });
    }

    fn mlirOperationGetNumResults(op: MlirOperation) -> isize {
        op.read(|ir, op| count(op.results(ir)))
    }

    fn mlirOperationGetResult(op: MlirOperation, position: isize) -> MlirValue {
        op.read(|ir, op| ir.wrap(at(op.results(ir), position)))
    }

    fn mlirOperationGetNumSuccessors(op: MlirOperation) -> isize {
        op.read(|ir, op| count(op.successors(ir)))
    }

    fn mlirOperationGetSuccessor(op: MlirOperation, position: isize) -> MlirBlock {
        op.read(|ir, op| ir.wrap(ir.resolve(at(op.successors(ir), position))))
    }

    fn mlirOperationSetSuccessor(op: MlirOperation, position: isize, block: MlirBlock) {
        op.write(|ir, op| {
            let usage = Use { op, index: index(position, op.successors(ir).len()) };
            let block = block.bind(ir);
            ir.link(usage, block);
        });
    }
);
