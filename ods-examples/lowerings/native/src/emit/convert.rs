//! Conversions to and from floats. Each rounds once.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value, types};

use super::{Emitter, Sign};
use crate::scalar::{Format, Scalar};

const TWO_TO_64: f64 = 18_446_744_073_709_551_616.0;

impl Emitter<'_> {
    pub(crate) fn convert(&mut self, from: Format, value: Value, to: Format) -> Value {
        let widened = self.widen(from, value);
        self.round(to, widened)
    }

    pub(crate) fn int_to_float(&mut self, sign: Sign, width: u32, value: Value, to: Format) -> Value {
        if width <= 64 && (to.width() > 16 || width <= 32) {
            // An `f64` holds 32 bits exactly.
            let ty = if to.width() > 16 { Scalar::Float(to).register() } else { types::F64 };
            let wide = self.resize(sign, value, width, 64);
            let result = match sign {
                Sign::Unsigned if width == 64 => self.ins().fcvt_from_uint(ty, wide),
                _ => self.ins().fcvt_from_sint(ty, wide),
            };
            return self.round(to, result);
        }
        let magnitude = if sign == Sign::Signed { self.magnitude(width, value) } else { value };
        let magnitude = self.resize(Sign::Unsigned, magnitude, width, 128);
        let mut result = self.u128_to_f64(magnitude, if to == Format::F64 { 63 } else { 53 });
        if sign == Sign::Signed {
            let is_negative = self.is_negative(width, value);
            let negated = self.ins().fneg(result);
            result = self.ins().select(is_negative, negated, result);
        }
        self.round(to, result)
    }

    /// Rounds to odd at `precision` bits, and then to nearest if those are more than an `f64` has.
    fn u128_to_f64(&mut self, value: Value, precision: i64) -> Value {
        let zeros = self.ins().clz(value);
        let zeros = self.ins().ireduce(types::I64, zeros);
        let normalised = self.ins().ishl(value, zeros);
        let kept = self.ins().ushr_imm_u(normalised, 128 - precision);
        let kept = self.ins().ireduce(types::I64, kept);
        let lost = self.ins().ishl_imm_u(normalised, precision);
        let is_inexact = self.ins().icmp_imm_u(IntCC::NotEqual, lost, 0);
        let sticky = self.ins().uextend(types::I64, is_inexact);
        let odd = self.ins().bor(kept, sticky);
        let significand = self.ins().fcvt_from_sint(types::F64, odd);

        let biased = self.ins().iconst(types::I64, 1023 + 128 - precision);
        let exponent = self.ins().isub(biased, zeros);
        let scale = self.ins().ishl_imm_u(exponent, 52);
        let scale = self.reinterpret(scale, types::F64);
        self.ins().fmul(significand, scale)
    }

    /// A number that is out of range gives poison, so the instructions must not trap.
    pub(crate) fn float_to_int(&mut self, sign: Sign, from: Format, value: Value, width: u32) -> Value {
        if width <= 64 {
            let value = self.widen(from, value);
            let result = match sign {
                Sign::Unsigned if width == 64 => self.ins().fcvt_to_uint_sat(types::I64, value),
                _ => self.ins().fcvt_to_sint_sat(types::I64, value),
            };
            return self.resize(Sign::Unsigned, result, 64, width);
        }
        let value = self.convert(from, value, Format::F64);
        let magnitude = self.ins().fabs(value);
        let base = self.ins().f64const(TWO_TO_64);
        let high = self.ins().fdiv(magnitude, base);
        let high = self.ins().trunc(high);
        let upper_part = self.ins().fmul(high, base);
        let low = self.ins().fsub(magnitude, upper_part);
        let [low, high] = [low, high].map(|half| self.ins().fcvt_to_uint_sat(types::I64, half));
        let joined = self.ins().iconcat(low, high);
        let joined = self.wrap(width, joined);
        let is_negative = self.ins().fcmp(FloatCC::LessThan, value, magnitude);
        self.negate_if(is_negative, width, joined)
    }
}
