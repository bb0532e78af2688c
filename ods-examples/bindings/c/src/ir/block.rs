//! Blocks.

use std::ffi::c_uint;

use opdef::{Block, InsertPoint};

use super::loose::Blank;
use crate::prelude::*;

impl MlirBlock {
    /// A block that C owns.
    pub(crate) fn create(types: &[MlirType], locations: &[MlirLocation]) -> Self {
        let Some(first) = types.first() else { return Self::new(Blank) };
        let arguments: Vec<_> = types.iter().zip(locations).map(|(ty, location)| (ty.get(), location.get())).collect();
        first.context().write(|ir| {
            let block = ir.new_block(None);
            for (ty, location) in arguments {
                ir.add_argument(block, ty, location);
            }
            ir.owner.wrap(block)
        })
    }

    /// Moves `op` to the point that `place` finds in this block.
    pub(crate) fn insert(self, op: MlirOperation, place: impl FnOnce(&View<'_>, Block) -> InsertPoint) {
        op.edit(|ir, op| {
            let block = self.bind(ir);
            let point = place(&ir.view(), block);
            require!(point.block(ir) == Some(block), "the reference op is not in the block");
            ir.place_op(op, point)
        });
    }

    fn insert_argument(self, position: Option<isize>, ty: MlirType, location: MlirLocation) -> MlirValue {
        ty.context().write(|ir| {
            let block = self.bind(ir);
            let length = block.arguments(ir).len();
            let position = position.map_or(length, |position| index(position, length + 1));
            ir.owner.wrap(ir.insert_argument(block, position, ty.get(), location.get()))
        })
    }

    /// A blank block has no parts at any position.
    fn part<R>(self, position: isize, get: impl FnOnce(&View<'_>, Block) -> R) -> R {
        require!(!self.is_blank(), "position {position} is out of range: there are 0");
        self.read(get)
    }
}

fn predecessors(ir: &View<'_>, block: Block) -> Vec<Block> {
    ir.uses(block).filter_map(|branch| branch.op.block(ir)).collect()
}

export!(
    /// The caller owns the block. There is one location for each argument.
    fn mlirBlockCreate(length: isize, types: Const<MlirType>, locations: Const<MlirLocation>) -> MlirBlock {
        MlirBlock::create(types.slice(length), locations.slice(length))
    }

    fn mlirBlockDestroy(block: MlirBlock) {
        block.erase()
    }

    /// Takes the block out of its region. The caller then owns it.
    fn mlirBlockDetach(block: MlirBlock) {
        block.detach()
    }

    fn mlirBlockEqual(lhs: MlirBlock, rhs: MlirBlock) -> bool {
        lhs == rhs
    }

    fn mlirBlockGetParentOperation(block: MlirBlock) -> MlirOperation {
        block.query(|ir, block| ir.wrap_optional(ir.parent_of(block)))
    }

    fn mlirBlockGetParentRegion(block: MlirBlock) -> MlirRegion {
        block.region()
    }

    fn mlirBlockGetNextInRegion(block: MlirBlock) -> MlirBlock {
        block.next()
    }

    fn mlirBlockGetFirstOperation(block: MlirBlock) -> MlirOperation {
        block.query(|ir, block| ir.wrap_optional(block.first_op(ir)))
    }

    /// Returns null unless the last op is known to be a terminator.
    fn mlirBlockGetTerminator(block: MlirBlock) -> MlirOperation {
        block.query(|ir, block| ir.wrap_optional(block.terminator(ir).filter(|op| op.name(ir).is_registered())))
    }

    fn mlirBlockAppendOwnedOperation(block: MlirBlock, op: MlirOperation) {
        block.insert(op, |_, block| InsertPoint::End(block));
    }

    /// Takes time for each op before the position.
    fn mlirBlockInsertOwnedOperation(block: MlirBlock, position: isize, op: MlirOperation) {
        block.insert(op, |ir, block| {
            let mut points = block.ops(ir).map(InsertPoint::Before).chain([InsertPoint::End(block)]);
            let point = usize::try_from(position).ok().and_then(|position| points.nth(position));
            point.unwrap_or_else(|| misuse!("position {position} is past the end of the block"))
        });
    }

    /// With a null reference, the op becomes the first.
    fn mlirBlockInsertOwnedOperationAfter(block: MlirBlock, reference: MlirOperation, op: MlirOperation) {
        block.insert(op, |ir, block| match reference.non_null() {
            Some(reference) => InsertPoint::After(ir.get(reference)),
            None => InsertPoint::Start(block),
        });
    }

    /// With a null reference, the op becomes the last.
    fn mlirBlockInsertOwnedOperationBefore(block: MlirBlock, reference: MlirOperation, op: MlirOperation) {
        block.insert(op, |ir, block| match reference.non_null() {
            Some(reference) => InsertPoint::Before(ir.get(reference)),
            None => InsertPoint::End(block),
        });
    }

    fn mlirBlockGetNumArguments(block: MlirBlock) -> isize {
        block.query(|ir, block| count(block.arguments(ir)))
    }

    fn mlirBlockGetArgument(block: MlirBlock, position: isize) -> MlirValue {
        block.part(position, |ir, block| ir.wrap(at(block.arguments(ir), position)))
    }

    fn mlirBlockAddArgument(block: MlirBlock, ty: MlirType, location: MlirLocation) -> MlirValue {
        block.insert_argument(None, ty, location)
    }

    fn mlirBlockInsertArgument(block: MlirBlock, position: isize, ty: MlirType, location: MlirLocation) -> MlirValue {
        block.insert_argument(Some(position), ty, location)
    }

    /// An argument that has uses stays, with a diagnostic.
    fn mlirBlockEraseArgument(block: MlirBlock, position: c_uint) {
        block.edit(|ir, block| {
            let argument = at(block.arguments(ir), position as isize);
            if let Some(usage) = ir.view().uses(argument).next() {
                return Err(usage.op.error(ir, "still uses a block argument that is to be erased"));
            }
            ir.erase_arguments(block, |index| index == position as usize)
        });
    }

    fn mlirBlockGetNumSuccessors(block: MlirBlock) -> isize {
        block.query(|ir, block| count(block.successors(ir)))
    }

    fn mlirBlockGetSuccessor(block: MlirBlock, position: isize) -> MlirBlock {
        block.part(position, |ir, block| ir.wrap(ir.resolve(at(block.successors(ir), position))))
    }

    /// This and the next take time for each predecessor.
    fn mlirBlockGetNumPredecessors(block: MlirBlock) -> isize {
        block.query(|ir, block| count(&predecessors(ir, block)))
    }

    fn mlirBlockGetPredecessor(block: MlirBlock, position: isize) -> MlirBlock {
        block.part(position, |ir, block| ir.wrap(at(&predecessors(ir, block), position)))
    }
);
