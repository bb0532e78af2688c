//! Where ops and blocks live between their creation and their insertion.
//!
//! The runtime frees memory a unit at a time, and inserting an op into another unit leaves its erased original behind.
//! So new ops are made in the unit of a hidden module, which is replaced now and then, and erased once its ops are
//! gone.

use opdef::builtin::ModuleOp;
use opdef::{Block, InsertPoint, Ir, Location, Op, OpState};

use super::view::HOLDER;
use super::{Context, Editor, Scope};
use crate::handle::lock;

const OPS_PER_STAGE: usize = 4096;

struct Stage {
    module: ModuleOp,
    /// The ops that were made here in no block, but for some that are known to be erased.
    made: Vec<Op>,
}

#[derive(Default)]
pub(super) struct Staging {
    current: Option<Stage>,
    /// The ops made since the current stage began, in any unit.
    age: usize,
    retired: Vec<Stage>,
    has_news: bool,
}

impl Editor<'_> {
    /// Creates an op in no block. It goes into the unit of `neighbour`, which saves a copy if it is inserted there.
    pub(crate) fn new_op(&mut self, state: OpState, neighbour: Option<Block>) -> Op {
        // A nested pass can write only to its own unit, where the runtime puts a detached op.
        if self.scope == Scope::IsolatedOp {
            return self.create_op(InsertPoint::Detached, state);
        }
        let mut staging = lock(&self.owner.staging);
        staging.age += 1;
        if staging.age > OPS_PER_STAGE {
            let full = staging.current.take();
            staging.retired.extend(full);
            staging.age = 0;
            staging.has_news = true;
        }
        if let Some(block) = neighbour {
            return create_beside(self, block, state);
        }
        let begin = || Stage { module: ModuleOp::create(self, Location::UNKNOWN), made: Vec::new() };
        let stage = staging.current.get_or_insert_with(begin);
        let block = stage.module.body_block(self);
        let op = create_beside(self, block, state);
        stage.made.push(op);
        op
    }

    /// An op with one empty region, to keep a block that C owns.
    pub(super) fn new_holder(&mut self, neighbour: Option<Block>) -> Op {
        let mut state = OpState::new(self.context().op_name(HOLDER), Location::UNKNOWN);
        state.add_empty_regions(1);
        self.new_op(state, neighbour)
    }

    /// Creates a block that C owns.
    pub(crate) fn new_block(&mut self, neighbour: Option<Block>) -> Block {
        let region = self.new_holder(neighbour).regions(self)[0];
        self.append_block(region, [])
    }
}

fn create_beside(ir: &mut Ir, block: Block, state: OpState) -> Op {
    let op = ir.create_op(InsertPoint::End(block), state);
    ir.move_op(op, InsertPoint::Detached).expect("a new op can be detached")
}

impl Context {
    /// Erases the retired stages whose ops are gone. No pass may be running.
    pub(super) fn free_staging(&self, ir: &mut Ir) {
        let mut staging = lock(&self.staging);
        if !std::mem::take(&mut staging.has_news) {
            return;
        }
        staging.retired.retain_mut(|stage| {
            while stage.made.pop_if(|op| op.is_erased(ir)).is_some() {}
            !stage.made.is_empty() || ir.erase_op(stage.module).is_err()
        });
    }
}
