//! Arithmetic and comparisons on floats.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, Value, types};
use smallvec::SmallVec;

use super::Emitter;
use crate::scalar::Format;

impl Emitter<'_> {
    /// Any instruction whose one to three operands have the type of its result.
    pub(crate) fn apply(&mut self, opcode: Opcode, operands: &[Value]) -> Value {
        let ty = self.type_of(operands[0]);
        let (inst, dfg) = match *operands {
            [operand] => self.ins().Unary(opcode, ty, operand),
            [lhs, rhs] => self.ins().Binary(opcode, ty, lhs, rhs),
            _ => self.ins().Ternary(opcode, ty, operands[0], operands[1], operands[2]),
        };
        dfg.first_result(inst)
    }

    /// An instruction on floats, in any format.
    pub(crate) fn float(&mut self, opcode: Opcode, format: Format, operands: &[Value]) -> Value {
        if format.width() > 16 {
            return self.apply(opcode, operands);
        }
        match (opcode, operands) {
            (Opcode::Fneg, &[value]) => self.ins().bxor_imm_u(value, 0x8000),
            (Opcode::Fabs, &[value]) => self.ins().band_imm_u(value, 0x7fff),
            (Opcode::Fcopysign, &[magnitude, sign]) => {
                let magnitude = self.ins().band_imm_u(magnitude, 0x7fff);
                let sign = self.ins().band_imm_u(sign, 0x8000);
                self.ins().bor(magnitude, sign)
            }
            (Opcode::Fma, &[lhs, rhs, addend]) => {
                let [lhs, rhs, addend] = [lhs, rhs, addend].map(|value| self.convert(format, value, Format::F64));
                let exact_product = self.ins().fmul(lhs, rhs);
                let sum = self.add_to_odd(exact_product, addend);
                self.round(format, sum)
            }
            _ => {
                let operands: SmallVec<[Value; 2]> = operands.iter().map(|&value| self.widen(format, value)).collect();
                let result = self.apply(opcode, &operands);
                self.round(format, result)
            }
        }
    }

    /// `Fmin` or `Fmax`, except that a NaN gives way to a number.
    pub(crate) fn number_extremum(&mut self, opcode: Opcode, format: Format, lhs: Value, rhs: Value) -> Value {
        let [lhs, rhs] = [(lhs, rhs), (rhs, lhs)].map(|(value, other)| {
            let is_nan = self.compare_floats(FloatCC::Unordered, format, value, value);
            self.ins().select(is_nan, other, value)
        });
        self.float(opcode, format, &[lhs, rhs])
    }

    pub(crate) fn compare_floats(&mut self, condition: FloatCC, format: Format, lhs: Value, rhs: Value) -> Value {
        let lhs = self.widen(format, lhs);
        let rhs = self.widen(format, rhs);
        if !matches!(condition, FloatCC::OrderedNotEqual | FloatCC::UnorderedOrEqual) {
            return self.ins().fcmp(condition, lhs, rhs);
        }
        // Not every machine tests these two in one step.
        let is_less = self.ins().fcmp(FloatCC::LessThan, lhs, rhs);
        let is_greater = self.ins().fcmp(FloatCC::GreaterThan, lhs, rhs);
        let differs = self.ins().bor(is_less, is_greater);
        if condition == FloatCC::OrderedNotEqual { differs } else { self.not(differs) }
    }

    /// Calls the function of libm that is called `name` for `double`. `operands` are floats, and `rest` is not.
    pub(crate) fn libm(&mut self, name: &str, format: Format, operands: &[Value], rest: &[Value]) -> Value {
        let ty = if format == Format::F64 { types::F64 } else { types::F32 };
        let result = self.libm_returning(ty, name, format, operands, rest);
        self.round(format, result)
    }

    pub(crate) fn libm_returning(
        &mut self,
        result: clif::Type,
        name: &str,
        format: Format,
        operands: &[Value],
        rest: &[Value],
    ) -> Value {
        let mut arguments: Vec<Value> = operands.iter().map(|&operand| self.widen(format, operand)).collect();
        arguments.extend(rest);
        let suffix = if format == Format::F64 { "" } else { "f" };
        self.routine(&format!("{name}{suffix}"), &arguments, result)
    }

    /// Whether `value` is in one of `classes`, which are the bits of `llvm.is.fpclass`.
    pub(crate) fn is_in_class(&mut self, format: Format, value: Value, classes: u32) -> Value {
        let width = format.width();
        let sign = 1u128 << (width - 1);
        let normal = 1u128 << format.fraction_width();
        let infinity = sign - normal;
        let quiet = infinity + normal / 2;
        let signalling = (infinity + 1, quiet);
        let numbers = [(0, 1), (1, normal), (normal, infinity), (infinity, infinity + 1)];

        // Each class is a range of bit patterns for each sign that it has.
        let mut ranges = Vec::new();
        for (class, range) in [signalling, (quiet, sign)].into_iter().enumerate() {
            ranges.extend([(class, 0, range), (class, sign, range)]);
        }
        for (size, range) in numbers.into_iter().enumerate() {
            ranges.extend([(5 - size, sign, range), (6 + size, 0, range)]);
        }
        ranges.retain(|&(class, ..)| classes >> class & 1 == 1);

        let bits = self.bits_of(value);
        let mut is_member = self.int(1, 0);
        for (_, sign, (start, end)) in ranges {
            let first = self.int(width, sign + start);
            let length = self.int(width, end - start);
            let position = self.ins().isub(bits, first);
            let is_inside = self.ins().icmp(IntCC::UnsignedLessThan, position, length);
            is_member = self.ins().bor(is_member, is_inside);
        }
        is_member
    }
}
