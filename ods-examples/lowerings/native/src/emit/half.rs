//! Floats of 16 bits, which are widened to compute with and rounded back.
//!
//! An `f32` has more than twice their precision, so rounding a sum, product, quotient or square root twice gives the
//! same as rounding it once. Any other exact result is first rounded to odd: towards zero, with the last bit set if
//! anything was lost. That too leaves the second rounding correct.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value, types};

use super::{Emitter, Sign};
use crate::scalar::Format;

/// The difference between the exponent biases of `f32` and `f16`.
const REBIAS: i64 = 127 - 15;
const F32_INFINITY: i64 = 0x7f80_0000;
const F16_INFINITY: i64 = 0x7c00;

impl Emitter<'_> {
    /// The same number, as an `f32` if it is narrower.
    pub(crate) fn widen(&mut self, format: Format, value: Value) -> Value {
        let bits = match format {
            Format::F32 | Format::F64 => return value,
            Format::F16 => self.widen_f16(value),
            Format::BF16 => {
                let bits = self.ins().uextend(types::I32, value);
                self.ins().ishl_imm_u(bits, 16)
            }
        };
        self.reinterpret(bits, types::F32)
    }

    /// Rounds an `f32` or an `f64` to `format`, or extends it.
    pub(crate) fn round(&mut self, format: Format, value: Value) -> Value {
        let single = match (self.type_of(value), format) {
            (types::F32, Format::F32) | (types::F64, Format::F64) => return value,
            (_, Format::F64) => return self.ins().fpromote(types::F64, value),
            (_, Format::F32) => return self.ins().fdemote(types::F32, value),
            (types::F32, _) => value,
            _ => self.demote_to_odd(value),
        };
        let bits = self.bits_of(single);
        let magnitude = self.ins().band_imm_u(bits, 0x7fff_ffff);
        let (number, nan) = match format {
            Format::F16 => (self.round_to_f16(magnitude), 0x7e00),
            _ => (self.shift_to_even(magnitude, 16), 0x7fc0),
        };
        let payload = self.ins().ushr_imm_u(magnitude, i64::from(23 - format.fraction_width()));
        let payload = self.ins().band_imm_u(payload, 0x7fff);
        let nan = self.ins().bor_imm_u(payload, nan);
        let is_nan = self.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, magnitude, F32_INFINITY);
        let rounded = self.ins().select(is_nan, nan, number);
        let sign = self.ins().ushr_imm_u(bits, 16);
        let sign = self.ins().band_imm_u(sign, 0x8000);
        let signed = self.ins().bor(rounded, sign);
        self.ins().ireduce(types::I16, signed)
    }

    /// The sum of two `f64`s, rounded to odd.
    pub(super) fn add_to_odd(&mut self, lhs: Value, rhs: Value) -> Value {
        // Knuth's two-sum finds what the rounding lost.
        let sum = self.ins().fadd(lhs, rhs);
        let rhs_part = self.ins().fsub(sum, lhs);
        let lhs_part = self.ins().fsub(sum, rhs_part);
        let lhs_error = self.ins().fsub(lhs, lhs_part);
        let rhs_error = self.ins().fsub(rhs, rhs_part);
        let error = self.ins().fadd(lhs_error, rhs_error);
        let one = self.ins().f64const(1.0);
        let direction = self.ins().fcopysign(one, sum);
        let shortfall = self.ins().fmul(error, direction);
        let zero = self.ins().f64const(0.0);
        self.make_odd(sum, zero, shortfall)
    }

    fn demote_to_odd(&mut self, value: Value) -> Value {
        let nearest = self.ins().fdemote(types::F32, value);
        let restored = self.ins().fpromote(types::F64, nearest);
        let rounded_size = self.ins().fabs(restored);
        let exact_size = self.ins().fabs(value);
        self.make_odd(nearest, rounded_size, exact_size)
    }

    /// Turns a result that was rounded to nearest into one rounded to odd. `rounded` compares with `exact` as the
    /// magnitudes of the two results do.
    fn make_odd(&mut self, nearest: Value, rounded: Value, exact: Value) -> Value {
        let ty = self.type_of(nearest);
        let bits = self.bits_of(nearest);
        let [is_above, is_below] = [FloatCC::GreaterThan, FloatCC::LessThan].map(|condition| {
            let holds = self.ins().fcmp(condition, rounded, exact);
            self.refit(Sign::Unsigned, holds, ty.as_int())
        });
        let truncated = self.ins().isub(bits, is_above);
        let is_inexact = self.ins().bor(is_above, is_below);
        let odd = self.ins().bor(truncated, is_inexact);
        self.reinterpret(odd, ty)
    }

    fn widen_f16(&mut self, value: Value) -> Value {
        let bits = self.ins().uextend(types::I32, value);
        let magnitude = self.ins().band_imm_u(bits, 0x7fff);
        let aligned = self.ins().ishl_imm_u(magnitude, 13);
        // A multiplication changes the bias, and normalises a subnormal number.
        let tiny = self.reinterpret(aligned, types::F32);
        let scale = self.ins().f32const(f32::from_bits((127 + REBIAS as u32) << 23));
        let finite = self.ins().fmul(tiny, scale);
        let finite = self.bits_of(finite);
        let special = self.ins().bor_imm_u(aligned, F32_INFINITY);
        let is_finite = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, magnitude, F16_INFINITY);
        let widened = self.ins().select(is_finite, finite, special);
        let sign = self.ins().bxor(bits, magnitude);
        let sign = self.ins().ishl_imm_u(sign, 16);
        self.ins().bor(widened, sign)
    }

    /// From the bits of a positive `f32` to those of the nearest `f16`.
    fn round_to_f16(&mut self, magnitude: Value) -> Value {
        let rebiased = self.ins().iadd_imm_s(magnitude, -(REBIAS << 23));
        let normal = self.shift_to_even(rebiased, 13);
        let infinity = self.ins().iconst(types::I32, F16_INFINITY);
        let normal = self.ins().umin(normal, infinity);
        // The last bit of 0.5 is worth as much as that of a subnormal `f16`, so the addition does the rounding.
        let value = self.reinterpret(magnitude, types::F32);
        let half = self.ins().f32const(0.5);
        let sum = self.ins().fadd(value, half);
        let sum = self.bits_of(sum);
        let subnormal = self.ins().iadd_imm_s(sum, -i64::from(0.5f32.to_bits()));
        let is_subnormal = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, magnitude, (REBIAS + 1) << 23);
        self.ins().select(is_subnormal, subnormal, normal)
    }

    /// Drops the last `places` bits, rounding to nearest and ties to even.
    fn shift_to_even(&mut self, bits: Value, places: i64) -> Value {
        let kept = self.ins().ushr_imm_u(bits, places);
        let parity = self.ins().band_imm_u(kept, 1);
        let bias = self.ins().iadd_imm_u(parity, (1 << (places - 1)) - 1);
        let biased = self.ins().iadd(bits, bias);
        self.ins().ushr_imm_u(biased, places)
    }
}
