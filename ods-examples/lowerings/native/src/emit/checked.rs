//! Arithmetic that detects overflow, or saturates.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Opcode, Value};

use super::{Emitter, Sign};
use crate::scalar::all_ones;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checked {
    Add,
    Sub,
    Mul,
    Shl,
}

impl Checked {
    pub(crate) fn opcode(self) -> Opcode {
        match self {
            Self::Add => Opcode::Iadd,
            Self::Sub => Opcode::Isub,
            Self::Mul => Opcode::Imul,
            Self::Shl => Opcode::Ishl,
        }
    }
}

impl Emitter<'_> {
    /// The wrapped result, and whether it differs from the exact one.
    pub(crate) fn checked(&mut self, op: Checked, sign: Sign, width: u32, lhs: Value, rhs: Value) -> [Value; 2] {
        let result = self.wrapping(op.opcode(), width, lhs, rhs);
        let overflows = match (op, sign) {
            (Checked::Add, Sign::Unsigned) => self.compare(IntCC::UnsignedLessThan, width, result, lhs),
            (Checked::Sub, Sign::Unsigned) => self.compare(IntCC::UnsignedLessThan, width, lhs, rhs),
            (Checked::Add, Sign::Signed) => self.has_other_sign(width, result, [lhs, rhs]),
            (Checked::Sub, Sign::Signed) => self.has_other_sign(width, lhs, [rhs, result]),
            (Checked::Mul, _) if width <= 64 => self.product_differs(sign, width, [lhs, rhs], result),
            (Checked::Mul, Sign::Unsigned) => self.wide_product_overflows(width, lhs, rhs),
            (Checked::Mul, Sign::Signed) => self.wide_signed_product_overflows(width, lhs, rhs),
            (Checked::Shl, _) => {
                let restored = self.shift_right(sign, width, result, rhs);
                self.ins().icmp(IntCC::NotEqual, restored, lhs)
            }
        };
        [result, overflows]
    }

    /// The nearest number to the exact result of an addition, a subtraction or a shift.
    pub(crate) fn saturating(&mut self, op: Checked, sign: Sign, width: u32, lhs: Value, rhs: Value) -> Value {
        let [result, overflows] = self.checked(op, sign, width, lhs, rhs);
        let limit = match sign {
            Sign::Unsigned if op == Checked::Sub => self.int(width, 0),
            Sign::Unsigned => self.int(width, u128::MAX),
            Sign::Signed => {
                let least = self.int(width, 1 << (width - 1));
                let greatest = self.int(width, all_ones(width) >> 1);
                let is_negative = self.is_negative(width, lhs);
                self.ins().select(is_negative, least, greatest)
            }
        };
        self.ins().select(overflows, limit, result)
    }

    /// Whether the sign of `value` differs from that of both `others`.
    fn has_other_sign(&mut self, width: u32, value: Value, others: [Value; 2]) -> Value {
        let [first, second] = others.map(|other| self.ins().bxor(value, other));
        let both = self.ins().band(first, second);
        self.is_negative(width, both)
    }

    fn product_differs(&mut self, sign: Sign, width: u32, factors: [Value; 2], product: Value) -> Value {
        let wide = if width <= 32 { 64 } else { 128 };
        let [lhs, rhs] = factors.map(|factor| self.resize(sign, factor, width, wide));
        let exact = self.ins().imul(lhs, rhs);
        let product = self.resize(sign, product, width, wide);
        self.ins().icmp(IntCC::NotEqual, exact, product)
    }

    /// There is no container for the exact product, so this divides.
    fn wide_product_overflows(&mut self, width: u32, lhs: Value, rhs: Value) -> Value {
        let greatest = self.int(width, u128::MAX);
        self.product_exceeds(width, [lhs, rhs], greatest)
    }

    fn wide_signed_product_overflows(&mut self, width: u32, lhs: Value, rhs: Value) -> Value {
        let signs = self.ins().bxor(lhs, rhs);
        let is_negative = self.is_negative(width, signs);
        let negative_limit = self.int(width, 1 << (width - 1));
        let positive_limit = self.int(width, all_ones(width) >> 1);
        let limit = self.ins().select(is_negative, negative_limit, positive_limit);
        let magnitudes = [lhs, rhs].map(|factor| self.magnitude(width, factor));
        self.product_exceeds(width, magnitudes, limit)
    }

    fn product_exceeds(&mut self, width: u32, [lhs, rhs]: [Value; 2], limit: Value) -> Value {
        let one = self.int(width, 1);
        let divisor = self.extremum(IntCC::UnsignedGreaterThan, width, lhs, one);
        let largest_rhs = self.divide(Opcode::Udiv, width, limit, divisor);
        let is_too_large = self.compare(IntCC::UnsignedGreaterThan, width, rhs, largest_rhs);
        let is_nonzero = self.ins().icmp_imm_u(IntCC::NotEqual, lhs, 0);
        self.ins().band(is_too_large, is_nonzero)
    }
}
