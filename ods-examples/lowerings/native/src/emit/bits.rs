//! Counting, reordering and reinterpreting bits.

use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, Value, types};

use super::{Emitter, Sign, little_endian};
use crate::scalar::{Scalar, container};

impl Emitter<'_> {
    /// The same bits as the type `to`, of the same size.
    pub(crate) fn reinterpret(&mut self, value: Value, to: clif::Type) -> Value {
        if self.type_of(value) == to {
            return value;
        }
        self.ins().bitcast(to, little_endian(), value)
    }

    /// The bits of a scalar, as an integer.
    pub(crate) fn bits_of(&mut self, value: Value) -> Value {
        let to = self.type_of(value).as_int();
        self.reinterpret(value, to)
    }

    /// The scalar with these bits.
    pub(crate) fn constant(&mut self, scalar: Scalar, bits: u128) -> Value {
        match scalar.register() {
            types::F32 => self.ins().f32const(clif::immediates::Ieee32::with_bits(bits as u32)),
            types::F64 => self.ins().f64const(clif::immediates::Ieee64::with_bits(bits as u64)),
            _ => self.int(scalar.width(), bits),
        }
    }

    /// Joins integers of width `from`, the lowest first, and cuts out `width` bits at `start`. Bits past the end are 0.
    pub(crate) fn slice_bits(&mut self, pieces: &[Value], from: u32, start: u64, width: u32) -> Value {
        let piece_width = u64::from(from);
        let first = (start / piece_width) as usize;
        let end = (start + u64::from(width)).div_ceil(piece_width) as usize;
        let mut slice = self.int(width, 0);
        for (index, &piece) in pieces.iter().enumerate().take(end).skip(first) {
            let position = index as u64 * piece_width;
            let lowered = self.ins().ushr_imm_u(piece, start.saturating_sub(position) as i64);
            let moved = self.refit(Sign::Unsigned, lowered, container(width));
            let placed = self.ins().ishl_imm_u(moved, position.saturating_sub(start) as i64);
            slice = self.ins().bor(slice, placed);
        }
        self.wrap(width, slice)
    }

    pub(crate) fn leading_zeros(&mut self, width: u32, value: Value) -> Value {
        let count = self.ins().clz(value);
        self.ins().iadd_imm_s(count, i64::from(width) - i64::from(container(width).bits()))
    }

    pub(crate) fn trailing_zeros(&mut self, width: u32, value: Value) -> Value {
        let bits = container(width).bits();
        if width == bits {
            return self.ins().ctz(value);
        }
        let sentinel = self.int(bits, 1 << width);
        let bounded = self.ins().bor(value, sentinel);
        self.ins().ctz(bounded)
    }

    pub(crate) fn reverse_bits(&mut self, width: u32, value: Value) -> Value {
        let reversed = self.ins().bitrev(value);
        self.ins().ushr_imm_u(reversed, i64::from(container(width).bits() - width))
    }

    pub(crate) fn reverse_bytes(&mut self, width: u32, value: Value) -> Value {
        if width <= 8 {
            return value;
        }
        let reversed = self.ins().bswap(value);
        self.ins().ushr_imm_u(reversed, i64::from(container(width).bits() - width))
    }

    /// Joins `high` and `low`, and shifts both. `Rotl` keeps the high half, and `Rotr` the low one.
    pub(crate) fn funnel_shift(&mut self, direction: Opcode, width: u32, [high, low, amount]: [Value; 3]) -> Value {
        if high == low && Scalar::Int(width).is_native() {
            return self.binary(direction, high, amount);
        }
        let last = self.int(width, u128::from(width - 1));
        let amount = if width.is_power_of_two() {
            self.ins().band(amount, last)
        } else {
            let modulus = self.int(width, u128::from(width));
            self.divide(Opcode::Urem, width, amount, modulus)
        };
        // The other half moves by `width - amount`, in two steps, since that may be all of `width`.
        let rest = self.ins().isub(last, amount);
        let (high, low) = if direction == Opcode::Rotl {
            let low = self.ins().ushr_imm_u(low, 1);
            (self.ins().ishl(high, amount), self.ins().ushr(low, rest))
        } else {
            let high = self.ins().ishl_imm_u(high, 1);
            (self.ins().ishl(high, rest), self.ins().ushr(low, amount))
        };
        self.wrapping(Opcode::Bor, width, high, low)
    }
}
