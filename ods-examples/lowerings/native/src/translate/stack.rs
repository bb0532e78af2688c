//! `alloca`.
//!
//! Cranelift's frames have a fixed size. An `alloca` gets a slot in the frame if its size is a small constant and no
//! two of its results can be in use at once. Any other takes memory from `malloc`. Those blocks form a list, newest
//! first, whose head plays the part of the stack pointer: a return or a `stackrestore` frees back to an earlier head.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, StackSlotData, StackSlotKind};
use cranelift_frontend::Variable;
use opdef::{Block, Op, Result};
use opdef_llvm::{self as llvm, AllocaOp, StackRestoreOp};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Translator;
use super::control::TRAP;
use crate::emit::{Checked, Sign, plain_access};
use crate::scalar::ADDRESS;

const MAX_SLOT: u64 = 1 << 20;
/// What Cranelift aligns a frame to.
const FRAME_ALIGNMENT: u64 = 16;
const MAX_ALIGNMENT: u64 = 1 << 16;
/// An address that is passed on more often than this is taken to escape, which keeps the search linear.
const MAX_DERIVED: usize = 1024;

#[derive(Default)]
pub(super) struct Frame {
    /// The size of each `alloca` that has a slot.
    slots: FxHashMap<Op, u64>,
    /// The newest block from `malloc`, if the function takes any.
    head: Option<Variable>,
}

impl Translator<'_> {
    pub(super) fn plan_frame(&mut self, blocks: &[Block]) -> Result<()> {
        let ir = self.ir;
        for op in blocks.iter().flat_map(|block| block.ops(ir)).filter_map(|op| op.cast::<AllocaOp>(ir)) {
            self.op = *op;
            let element = self.stored_shape(op.elem_type(ir))?.layout.size;
            let size =
                self.known_int(op.array_size(ir)).and_then(|count| u64::try_from(count).ok()?.checked_mul(element));
            let size = size.filter(|&size| size <= MAX_SLOT && (op.block(ir) == Some(blocks[0]) || !self.escapes(op)));
            if let Some(size) = size {
                self.frame.slots.insert(*op, size);
            } else if self.frame.head.is_none() {
                let head = self.e.declare_var(ADDRESS);
                let null = self.e.int(64, 0);
                self.e.def_var(head, null);
                self.frame.head = Some(head);
            }
        }
        Ok(())
    }

    /// Whether the address may outlive the next run of `op`. An SSA value that is computed from it cannot.
    fn escapes(&self, op: AllocaOp) -> bool {
        let ir = self.ir;
        let mut seen = FxHashSet::default();
        let mut worklist = vec![op.res(ir)];
        while let Some(value) = worklist.pop() {
            for user in value.users(ir) {
                let derives = user.is::<llvm::GEPOp>(ir)
                    || user.is::<llvm::InsertValueOp>(ir)
                    || user.is::<llvm::ExtractValueOp>(ir);
                let only_accesses = user.is::<llvm::LoadOp>(ir)
                    || user.cast::<llvm::StoreOp>(ir).is_some_and(|store| store.value(ir) != value)
                    || user.is::<llvm::MemcpyOp>(ir)
                    || user.is::<llvm::MemsetOp>(ir)
                    || user.is::<llvm::LifetimeStartOp>(ir)
                    || user.is::<llvm::LifetimeEndOp>(ir);
                if !(derives || only_accesses) || seen.len() > MAX_DERIVED {
                    return true;
                }
                if derives && seen.insert(user) {
                    worklist.extend(user.results(ir).iter().filter(|result| !result.ty(ir).is_integer()));
                }
            }
        }
        false
    }

    pub(super) fn alloca(&mut self, op: AllocaOp) -> Result<()> {
        let ir = self.ir;
        self.shape(self.result_type())?;
        let layout = self.stored_shape(op.elem_type(ir))?.layout;
        let alignment = layout.align.max(op.alignment(ir).unwrap_or(1) as u64);
        if alignment > MAX_ALIGNMENT || !alignment.is_power_of_two() {
            return Err(self.refuse(format_args!("an alignment of {alignment}")));
        }
        if let Some(&size) = self.frame.slots.get(&*op) {
            let address = self.slot(size, alignment);
            return self.give(&[address]);
        }

        let head = self.frame.head.expect("the frame was planned");
        let count = self.unsigned(op.array_size(ir));
        let element = self.e.int(64, layout.size.into());
        let [size, is_too_large] = self.e.checked(Checked::Mul, Sign::Unsigned, 64, count, element);
        self.e.ins().trapnz(is_too_large, TRAP);
        let link_and_padding = self.e.int(64, (8 + alignment).into());
        let size = self.e.ins().uadd_overflow_trap(size, link_and_padding, TRAP);
        let block = self.e.routine("malloc", &[size], ADDRESS);
        self.e.ins().trapz(block, TRAP);
        let previous = self.e.use_var(head);
        self.e.ins().store(plain_access(), previous, block, 0);
        self.e.def_var(head, block);
        let start = self.e.ins().iadd_imm_u(block, 8);
        let address = self.align_up(start, alignment);
        self.give(&[address])
    }

    /// The address of a new slot in the frame.
    pub(super) fn slot(&mut self, size: u64, alignment: u64) -> clif::Value {
        let padding = alignment.saturating_sub(FRAME_ALIGNMENT);
        let shift = alignment.min(FRAME_ALIGNMENT).ilog2() as u8;
        let slot = StackSlotData::new(StackSlotKind::ExplicitSlot, (size + padding) as u32, shift);
        let slot = self.e.create_sized_stack_slot(slot);
        let address = self.e.ins().stack_addr(ADDRESS, slot, 0);
        if padding == 0 { address } else { self.align_up(address, alignment) }
    }

    fn align_up(&mut self, address: clif::Value, alignment: u64) -> clif::Value {
        let raised = self.e.ins().iadd_imm_u(address, alignment as i64 - 1);
        self.e.ins().band_imm_s(raised, -(alignment as i64))
    }

    pub(super) fn save_stack(&mut self) -> Result<()> {
        if self.lane_type(self.result_type())?.register() != ADDRESS {
            return Err(self.refuse("a result that is no pointer"));
        }
        let mark = match self.frame.head {
            Some(head) => self.e.use_var(head),
            None => self.e.int(64, 0),
        };
        self.give(&[mark])
    }

    pub(super) fn restore_stack(&mut self, op: StackRestoreOp) -> Result<()> {
        self.free_back_to(Some(self.scalar(op.ptr(self.ir))));
        Ok(())
    }

    /// Frees the blocks that are newer than `mark`, or all of them.
    pub(super) fn free_back_to(&mut self, mark: Option<clif::Value>) {
        let Some(head) = self.frame.head else { return };
        let mark = mark.unwrap_or_else(|| self.e.int(64, 0));
        let [test, free, done] = [(); 3].map(|()| self.e.create_block());
        self.e.ins().jump(test, &[]);
        self.e.switch_to_block(test);
        let block = self.e.use_var(head);
        let is_done = self.e.ins().icmp(IntCC::Equal, block, mark);
        self.e.ins().brif(is_done, done, &[], free, &[]);
        self.e.switch_to_block(free);
        let previous = self.e.ins().load(ADDRESS, plain_access(), block, 0);
        self.e.def_var(head, previous);
        self.e.call_routine("free", &[block], None);
        self.e.ins().jump(test, &[]);
        self.e.switch_to_block(done);
    }
}
