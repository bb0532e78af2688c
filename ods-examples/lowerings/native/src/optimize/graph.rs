//! Questions about a function's edges and instructions.

use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::ir::{Block, BlockArg, BlockCall, Function, Inst, InstructionData, Opcode, Type, Value};
use smallvec::SmallVec;

pub(super) type Values = SmallVec<[Value; 8]>;

/// One destination of a branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) branch: Inst,
    pub(super) index: usize,
}

impl Edge {
    pub(super) fn leaving(func: &Function, block: Block) -> impl Iterator<Item = Self> + use<> {
        let branch = terminator(func, block);
        (0..destinations(func, branch).len()).map(move |index| Self { branch, index })
    }

    pub(super) fn source(self, func: &Function) -> Block {
        func.layout.inst_block(self.branch).expect("the branch is in the function")
    }

    pub(super) fn target(self, func: &Function) -> Block {
        destinations(func, self.branch)[self.index].block(&func.dfg.value_lists)
    }

    pub(super) fn arguments(self, func: &Function) -> Values {
        let arguments = destinations(func, self.branch)[self.index].args(&func.dfg.value_lists);
        arguments.filter_map(|argument| argument.as_value()).map(|value| func.dfg.resolve_aliases(value)).collect()
    }

    pub(super) fn redirect(self, func: &mut Function, target: Block, arguments: &[Value]) {
        let dfg = &mut func.dfg;
        let call = dfg.block_call(target, &block_arguments(arguments));
        dfg.insts[self.branch].branch_destination_mut(&mut dfg.jump_tables, &mut dfg.exception_tables)[self.index] =
            call;
    }
}

/// The edges into each block.
pub(super) struct Edges(SecondaryMap<Block, SmallVec<[Edge; 2]>>);

impl Edges {
    pub(super) fn new(func: &Function) -> Self {
        let mut incoming: SecondaryMap<Block, SmallVec<_>> = SecondaryMap::with_capacity(func.dfg.num_blocks());
        for edge in func.layout.blocks().flat_map(|block| Edge::leaving(func, block)) {
            incoming[edge.target(func)].push(edge);
        }
        Self(incoming)
    }

    pub(super) fn entering(&self, block: Block) -> &[Edge] {
        &self.0[block]
    }

    pub(super) fn of_mut(&mut self, block: Block) -> &mut SmallVec<[Edge; 2]> {
        &mut self.0[block]
    }
}

/// A plain load or store.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub(super) inst: Inst,
    pub(super) address: Value,
    pub(super) offset: i32,
    pub(super) ty: Type,
    /// `None` for a load.
    pub(super) stored: Option<Value>,
}

impl Access {
    pub(super) fn of(func: &Function, inst: Inst) -> Option<Self> {
        let (address, offset, stored) = match func.dfg.insts[inst] {
            InstructionData::Load { opcode: Opcode::Load, arg, offset, .. } => (arg, offset, None),
            InstructionData::Store { opcode: Opcode::Store, args, offset, .. } => (args[1], offset, Some(args[0])),
            _ => return None,
        };
        let ty = func.dfg.value_type(stored.unwrap_or_else(|| func.dfg.first_result(inst)));
        Some(Self { inst, address, offset: offset.into(), ty, stored })
    }
}

fn destinations(func: &Function, branch: Inst) -> &[BlockCall] {
    func.dfg.insts[branch].branch_destination(&func.dfg.jump_tables, &func.dfg.exception_tables)
}

pub(super) fn block_arguments(values: &[Value]) -> SmallVec<[BlockArg; 8]> {
    values.iter().map(|&value| value.into()).collect()
}

pub(super) fn terminator(func: &Function, block: Block) -> Inst {
    func.layout.last_inst(block).expect("every block has a terminator")
}

/// The instructions of `block` before its terminator.
pub(super) fn contents(func: &Function, block: Block) -> impl Iterator<Item = Inst> {
    func.layout.block_insts(block).filter(|&inst| !opcode(func, inst).is_terminator())
}

/// The reachable blocks, each after its dominators.
pub(super) fn reverse_post_order(func: &Function) -> Vec<Block> {
    let mut order: Vec<Block> = cranelift_codegen::traversals::Dfs::new().post_order_iter(func).collect();
    order.reverse();
    order
}

pub(super) fn size(func: &Function) -> usize {
    func.layout.blocks().map(|block| func.layout.block_insts(block).count()).sum()
}

pub(super) fn opcode(func: &Function, inst: Inst) -> Opcode {
    func.dfg.insts[inst].opcode()
}

/// The operands of the instruction that defines `value`, if it is a `wanted`.
pub(super) fn operands_if(func: &Function, value: Value, wanted: Opcode) -> Option<&[Value]> {
    let inst = func.dfg.value_def(value).inst()?;
    (opcode(func, inst) == wanted).then(|| func.dfg.inst_args(inst))
}

/// The value of an integer constant, read as signed.
pub(super) fn constant(func: &Function, value: Value) -> Option<i64> {
    let InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } = func.dfg.insts[func.dfg.value_def(value).inst()?]
    else {
        return None;
    };
    let spare = 64 - func.dfg.value_type(value).bits();
    Some(imm.bits() << spare >> spare)
}

pub(super) fn is_division(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Udiv | Opcode::Sdiv | Opcode::Urem | Opcode::Srem)
}

/// Whether `inst` must run even if its results are unused.
pub(super) fn has_effect(func: &Function, inst: Inst) -> bool {
    let opcode = opcode(func, inst);
    opcode.is_terminator() || opcode.is_call() || opcode.can_store() || opcode.can_trap() || opcode.other_side_effects()
}

/// Whether `inst` may run anywhere that its operands are defined.
pub(super) fn is_speculatable(func: &Function, inst: Inst) -> bool {
    if is_division(opcode(func, inst)) {
        return constant(func, func.dfg.inst_args(inst)[1]).is_some_and(|divisor| divisor > 0);
    }
    !has_effect(func, inst) && !opcode(func, inst).can_load()
}
