//! Atomic updates. All are sequentially consistent, which satisfies any ordering.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, InstBuilder, MemFlagsData, Opcode};
use opdef::{Result, Type};
use opdef_llvm::{AtomicBinOp, AtomicCmpXchgOp, AtomicRMWOp};

use super::Translator;
use super::lanewise::Lanewise;
use crate::emit::{Checked, Sign};
use crate::scalar::{Scalar, container};

impl Translator<'_> {
    pub(super) fn fence(&mut self) -> Result<()> {
        self.e.ins().fence();
        Ok(())
    }

    pub(super) fn compare_exchange(&mut self, op: AtomicCmpXchgOp) -> Result<()> {
        let ir = self.ir;
        self.atomic_scalar(op.val(ir).ty(ir))?;
        let [address, expected, new] = [op.ptr(ir), op.cmp(ir), op.val(ir)].map(|operand| self.scalar(operand));
        let old = self.e.ins().atomic_cas(MemFlagsData::new(), address, expected, new);
        let has_succeeded = self.e.ins().icmp(IntCC::Equal, old, expected);
        self.give(&[old, has_succeeded])
    }

    pub(super) fn read_modify_write(&mut self, op: AtomicRMWOp) -> Result<()> {
        let ir = self.ir;
        let scalar = self.atomic_scalar(self.result_type())?;
        let ty = container(scalar.width());
        let address = self.scalar(op.ptr(ir));
        let operand = self.scalar(op.val(ir));
        if let Some(instruction) = instruction_for(op.bin_op(ir)) {
            let operand = self.e.bits_of(operand);
            let old = self.e.ins().atomic_rmw(ty, MemFlagsData::new(), instruction, address, operand);
            let old = self.e.reinterpret(old, scalar.register());
            return self.give(&[old]);
        }

        let attempt = self.e.create_block();
        let done = self.e.create_block();
        let expected = self.e.append_block_param(attempt, ty);
        let first = self.e.ins().atomic_load(ty, MemFlagsData::new(), address);
        self.e.ins().jump(attempt, &[first.into()]);
        self.e.switch_to_block(attempt);
        let old = self.e.reinterpret(expected, scalar.register());
        let new = self.update(op.bin_op(ir), scalar, old, operand);
        let new = self.e.bits_of(new);
        let found = self.e.ins().atomic_cas(MemFlagsData::new(), address, expected, new);
        let has_succeeded = self.e.ins().icmp(IntCC::Equal, found, expected);
        self.e.ins().brif(has_succeeded, done, &[], attempt, &[found.into()]);
        self.e.switch_to_block(done);
        self.give(&[old])
    }

    fn atomic_scalar(&self, ty: Type) -> Result<Scalar> {
        let scalar = Scalar::of(ty).filter(|scalar| scalar.width() == scalar.register().bits());
        scalar.ok_or_else(|| self.refuse(format_args!("an atomic '{ty}'")))
    }

    /// The new value, for an operation that has no instruction.
    fn update(&mut self, op: AtomicBinOp, scalar: Scalar, old: clif::Value, operand: clif::Value) -> clif::Value {
        let e = &mut self.e;
        let operation = match op {
            AtomicBinOp::Fadd => Lanewise::Float(Opcode::Fadd),
            AtomicBinOp::Fsub => Lanewise::Float(Opcode::Fsub),
            AtomicBinOp::Fmaximum => Lanewise::Float(Opcode::Fmax),
            AtomicBinOp::Fminimum => Lanewise::Float(Opcode::Fmin),
            AtomicBinOp::Fmax => Lanewise::NumberExtremum(Opcode::Fmax),
            AtomicBinOp::Fmin => Lanewise::NumberExtremum(Opcode::Fmin),
            AtomicBinOp::UsubSat => Lanewise::Saturating(Checked::Sub, Sign::Unsigned),
            AtomicBinOp::UsubCond => {
                let [difference, borrows] = e.checked(Checked::Sub, Sign::Unsigned, scalar.width(), old, operand);
                return e.ins().select(borrows, old, difference);
            }
            AtomicBinOp::UincWrap => {
                let next = e.ins().iadd_imm_s(old, 1);
                let zero = e.int(scalar.width(), 0);
                let is_inside = e.compare(IntCC::UnsignedLessThan, scalar.width(), old, operand);
                return e.ins().select(is_inside, next, zero);
            }
            AtomicBinOp::UdecWrap => {
                // One less than 0 is the greatest number, so both ways to wrap give the operand.
                let previous = e.ins().iadd_imm_s(old, -1);
                return e.extremum(IntCC::UnsignedLessThan, scalar.width(), previous, operand);
            }
            _ => unreachable!("{op:?} has an instruction"),
        };
        operation.apply(e, scalar, scalar, &[old, operand])
    }
}

fn instruction_for(op: AtomicBinOp) -> Option<AtomicRmwOp> {
    Some(match op {
        AtomicBinOp::Xchg => AtomicRmwOp::Xchg,
        AtomicBinOp::Add => AtomicRmwOp::Add,
        AtomicBinOp::Sub => AtomicRmwOp::Sub,
        AtomicBinOp::And => AtomicRmwOp::And,
        AtomicBinOp::Nand => AtomicRmwOp::Nand,
        AtomicBinOp::Or => AtomicRmwOp::Or,
        AtomicBinOp::Xor => AtomicRmwOp::Xor,
        AtomicBinOp::Max => AtomicRmwOp::Smax,
        AtomicBinOp::Min => AtomicRmwOp::Smin,
        AtomicBinOp::Umax => AtomicRmwOp::Umax,
        AtomicBinOp::Umin => AtomicRmwOp::Umin,
        _ => return None,
    })
}
