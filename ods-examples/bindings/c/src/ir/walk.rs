//! Walks. They go from handle to handle and hold no lock, so the callback may change the IR.

use std::ops::ControlFlow;

use crate::prelude::*;

enumeration! {
    /// Skipping leaves out what is inside the op, in a pre-order walk.
    MlirWalkResult {
        MlirWalkResultAdvance => ADVANCE = 0,
        MlirWalkResultInterrupt => INTERRUPT = 1,
        MlirWalkResultSkip => SKIP = 2,
    }
}

enumeration! {
    MlirWalkOrder {
        MlirWalkPreOrder => PRE_ORDER = 0,
        MlirWalkPostOrder => POST_ORDER = 1,
    }
}

callbacks! {
    MlirOperationWalkCallback(op: MlirOperation, user_data: UserData) -> MlirWalkResult;
}

impl MlirOperation {
    /// Visits the ops directly in this one. `visit` may erase the op that it gets.
    pub(super) fn for_each_child(self, mut visit: impl FnMut(Self) -> ControlFlow<()>) -> ControlFlow<()> {
        let blocks: Vec<MlirBlock> = self.read(|ir, op| {
            op.regions(ir).iter().flat_map(|region| region.blocks(ir)).map(|block| ir.wrap(block)).collect()
        });
        for block in blocks {
            let mut next: Self = block.read(|ir, block| ir.wrap_optional(block.first_op(ir)));
            while let Some(op) = next.non_null() {
                next = op.next();
                opdef::stack::grow(|| visit(op))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn walk(self, order: MlirWalkOrder, visit: &impl Fn(Self) -> MlirWalkResult) -> ControlFlow<()> {
        let children = || self.for_each_child(|child| child.walk(order, visit));
        if order == MlirWalkOrder::POST_ORDER {
            children()?;
        }
        match visit(self) {
            MlirWalkResult::ADVANCE if order == MlirWalkOrder::PRE_ORDER => children(),
            MlirWalkResult::ADVANCE | MlirWalkResult::SKIP => ControlFlow::Continue(()),
            MlirWalkResult::INTERRUPT => ControlFlow::Break(()),
            unknown => misuse!("the callback returned {unknown:?}"),
        }
    }
}

export!(
    /// The callback may erase the op that it gets: in post-order, or if it then skips the op.
    fn mlirOperationWalk(
        op: MlirOperation,
        callback: MlirOperationWalkCallback,
        user_data: UserData,
        order: MlirWalkOrder,
    ) {
        let callback = required(callback);
        require!(matches!(order, MlirWalkOrder::PRE_ORDER | MlirWalkOrder::POST_ORDER), "there is no {order:?}");
        let _ = op.walk(order, &|op| callback(op, user_data));
    }
);
