//! Blocks and branches.

use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, TrapCode};
use cranelift_frontend::Switch;
use opdef::{Block, Result, Value};
use opdef_llvm::{BrOp, CondBrOp, SwitchOp};
use smallvec::SmallVec;

use super::{Parts, Translator};
use crate::constant::scalar_bits;

/// No handler looks at the code of a trap.
pub(super) const TRAP: TrapCode = TrapCode::unwrap_user(1);

impl Translator<'_> {
    /// The translation of a block other than the entry. It is made, with its arguments, when it is first asked for.
    pub(super) fn block(&mut self, block: Block) -> Result<clif::Block> {
        if let Some(known) = self.blocks[block] {
            return Ok(known);
        }
        let translated = self.e.create_block();
        for &argument in block.arguments(self.ir) {
            let types = self.part_types(argument.ty(self.ir))?;
            let parts: Parts =
                types.into_iter().map(|part| self.e.append_block_param(translated, part.register())).collect();
            self.define(argument, &parts);
        }
        self.blocks[block] = Some(translated);
        Ok(translated)
    }

    fn edge(&mut self, block: Block, operands: &[Value]) -> Result<(clif::Block, SmallVec<[BlockArg; 8]>)> {
        let arguments = operands.iter().flat_map(|&operand| self.parts(operand)).map(BlockArg::from).collect();
        Ok((self.block(block)?, arguments))
    }

    pub(super) fn jump(&mut self, op: BrOp) -> Result<()> {
        let (block, arguments) = self.edge(op.dest(self.ir), op.dest_operands(self.ir))?;
        self.e.ins().jump(block, &arguments);
        Ok(())
    }

    pub(super) fn branch(&mut self, op: CondBrOp) -> Result<()> {
        let ir = self.ir;
        let condition = self.scalar(op.condition(ir));
        let (taken, taken_arguments) = self.edge(op.true_dest(ir), op.true_operands(ir))?;
        let (other, other_arguments) = self.edge(op.false_dest(ir), op.false_operands(ir))?;
        self.e.ins().brif(condition, taken, &taken_arguments, other, &other_arguments);
        Ok(())
    }

    /// Cranelift's switch passes no arguments, so each case goes through a block of its own.
    pub(super) fn switch(&mut self, op: SwitchOp) -> Result<()> {
        let ir = self.ir;
        let scalar = self.lane_type(op.value(ir).ty(ir))?;
        let values = op.case_values(ir).into_iter().flat_map(|values| values.iter());
        let values: Vec<u128> = values.filter_map(|value| scalar_bits(value, scalar)).collect();
        if values.len() != op.case_dests(ir).len() {
            return Err(self.refuse("this list of cases"));
        }

        let default = self.e.create_block();
        let mut edges = vec![(default, op.default_dest(ir), op.default_operands(ir))];
        let mut switch = Switch::new();
        for ((value, &destination), operands) in values.into_iter().zip(op.case_dests(ir)).zip(op.case_operands(ir)) {
            if switch.entries().contains_key(&value) {
                return Err(self.refuse("a repeated case"));
            }
            let stub = self.e.create_block();
            switch.set_entry(value, stub);
            edges.push((stub, destination, operands));
        }
        let value = self.scalar(op.value(ir));
        switch.emit(&mut self.e, value, default);
        for (stub, destination, operands) in edges {
            self.e.switch_to_block(stub);
            let (block, arguments) = self.edge(destination, operands)?;
            self.e.ins().jump(block, &arguments);
        }
        Ok(())
    }

    pub(super) fn unreachable(&mut self) -> Result<()> {
        self.e.ins().trap(TRAP);
        Ok(())
    }

    /// The op is no terminator, so neither is its translation.
    pub(super) fn trap(&mut self) -> Result<()> {
        let always = self.e.int(1, 1);
        self.e.ins().trapnz(always, TRAP);
        Ok(())
    }

    pub(super) fn breakpoint(&mut self) -> Result<()> {
        self.e.ins().debugtrap();
        Ok(())
    }
}
