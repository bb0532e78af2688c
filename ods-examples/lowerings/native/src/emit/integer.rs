//! Arithmetic and comparisons on integers of any width.

use std::cmp::Ordering;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, Value, types};

use super::Emitter;
use crate::scalar::{all_ones, container};

/// How the bits of an integer are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

impl Emitter<'_> {
    pub(crate) fn int(&mut self, width: u32, bits: u128) -> Value {
        let bits = bits & all_ones(width);
        if width <= 64 {
            return self.ins().iconst(container(width), bits as i64);
        }
        let low = self.ins().iconst(types::I64, bits as i64);
        let high = self.ins().iconst(types::I64, (bits >> 64) as i64);
        self.ins().iconcat(low, high)
    }

    /// Clears the bits of the container above `width`.
    pub(crate) fn wrap(&mut self, width: u32, value: Value) -> Value {
        if width == container(width).bits() {
            return value;
        }
        let mask = self.int(width, u128::MAX);
        self.ins().band(value, mask)
    }

    /// Fills the bits of the container above `width` as `sign` says.
    pub(crate) fn fill(&mut self, sign: Sign, width: u32, value: Value) -> Value {
        let spare = i64::from(container(width).bits() - width);
        if sign == Sign::Unsigned || spare == 0 {
            return value;
        }
        let raised = self.ins().ishl_imm_u(value, spare);
        self.ins().sshr_imm_u(raised, spare)
    }

    /// Moves a value that fills its container to the container `to`.
    pub(crate) fn refit(&mut self, sign: Sign, value: Value, to: clif::Type) -> Value {
        match (self.type_of(value).bits().cmp(&to.bits()), sign) {
            (Ordering::Equal, _) => value,
            (Ordering::Greater, _) => self.ins().ireduce(to, value),
            (Ordering::Less, Sign::Signed) => self.ins().sextend(to, value),
            (Ordering::Less, Sign::Unsigned) => self.ins().uextend(to, value),
        }
    }

    /// Extends or truncates an integer of width `from` to the width `to`.
    pub(crate) fn resize(&mut self, sign: Sign, value: Value, from: u32, to: u32) -> Value {
        let filled = self.fill(sign, from, value);
        let moved = self.refit(sign, filled, container(to));
        if sign == Sign::Unsigned && to >= from { moved } else { self.wrap(to, moved) }
    }

    /// Any instruction of two operands whose result has the type of the first.
    pub(crate) fn binary(&mut self, opcode: Opcode, lhs: Value, rhs: Value) -> Value {
        let ty = self.type_of(lhs);
        let (inst, dfg) = self.ins().Binary(opcode, ty, lhs, rhs);
        dfg.first_result(inst)
    }

    /// An instruction that may carry into the bits above `width`, such as an addition.
    pub(crate) fn wrapping(&mut self, opcode: Opcode, width: u32, lhs: Value, rhs: Value) -> Value {
        let result = self.binary(opcode, lhs, rhs);
        self.wrap(width, result)
    }

    pub(crate) fn shift_right(&mut self, sign: Sign, width: u32, value: Value, amount: Value) -> Value {
        if sign == Sign::Unsigned {
            return self.ins().ushr(value, amount);
        }
        let filled = self.fill(sign, width, value);
        self.wrapping(Opcode::Sshr, width, filled, amount)
    }

    /// `Udiv`, `Sdiv`, `Urem` or `Srem`.
    pub(crate) fn divide(&mut self, opcode: Opcode, width: u32, lhs: Value, rhs: Value) -> Value {
        let (sign, routine) = match opcode {
            Opcode::Udiv => (Sign::Unsigned, "__udivti3"),
            Opcode::Urem => (Sign::Unsigned, "__umodti3"),
            Opcode::Sdiv => (Sign::Signed, "__divti3"),
            _ => (Sign::Signed, "__modti3"),
        };
        // Cranelift replaces a division by a constant only at 32 and 64 bits.
        let wide = container(width.max(32)).bits();
        let lhs = self.resize(sign, lhs, width, wide);
        let rhs = self.resize(sign, rhs, width, wide);
        let result = match wide {
            128 => self.routine(routine, &[lhs, rhs], types::I128),
            _ => self.binary(opcode, lhs, rhs),
        };
        self.resize(Sign::Unsigned, result, wide, width)
    }

    pub(crate) fn compare(&mut self, condition: IntCC, width: u32, lhs: Value, rhs: Value) -> Value {
        let sign = if condition.unsigned() == condition { Sign::Unsigned } else { Sign::Signed };
        let lhs = self.fill(sign, width, lhs);
        let rhs = self.fill(sign, width, rhs);
        if width <= 64 || matches!(condition, IntCC::Equal | IntCC::NotEqual) {
            return self.ins().icmp(condition, lhs, rhs);
        }
        // Cranelift would merge a whole comparison and a `select` into a maximum, which it cannot emit for 128 bits.
        let (lhs_low, lhs_high) = self.ins().isplit(lhs);
        let (rhs_low, rhs_high) = self.ins().isplit(rhs);
        let by_low = self.ins().icmp(condition.unsigned(), lhs_low, rhs_low);
        let by_high = self.ins().icmp(condition, lhs_high, rhs_high);
        let is_tied = self.ins().icmp(IntCC::Equal, lhs_high, rhs_high);
        self.ins().select(is_tied, by_low, by_high)
    }

    /// `lhs` if it compares so with `rhs`, and `rhs` otherwise.
    pub(crate) fn extremum(&mut self, condition: IntCC, width: u32, lhs: Value, rhs: Value) -> Value {
        let is_lhs = self.compare(condition, width, lhs, rhs);
        self.ins().select(is_lhs, lhs, rhs)
    }

    /// -1, 0 or 1, as an integer of width `to`. `less` says whether the operands are signed.
    pub(crate) fn order(&mut self, less: IntCC, width: u32, [lhs, rhs]: [Value; 2], to: u32) -> Value {
        let is_less = self.compare(less, width, lhs, rhs);
        let is_greater = self.compare(less, width, rhs, lhs);
        let order = self.ins().isub(is_greater, is_less);
        self.resize(Sign::Signed, order, 8, to)
    }

    pub(crate) fn is_negative(&mut self, width: u32, value: Value) -> Value {
        let zero = self.int(width, 0);
        self.compare(IntCC::SignedLessThan, width, value, zero)
    }

    pub(crate) fn negate_if(&mut self, condition: Value, width: u32, value: Value) -> Value {
        let negated = self.ins().ineg(value);
        let negated = self.wrap(width, negated);
        self.ins().select(condition, negated, value)
    }

    /// The absolute value, as an unsigned number.
    pub(crate) fn magnitude(&mut self, width: u32, value: Value) -> Value {
        let is_negative = self.is_negative(width, value);
        self.negate_if(is_negative, width, value)
    }

    pub(crate) fn not(&mut self, condition: Value) -> Value {
        self.ins().bxor_imm_u(condition, 1)
    }
}
