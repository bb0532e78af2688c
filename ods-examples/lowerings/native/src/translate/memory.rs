//! Addresses, loads and stores.
//!
//! An access touches exactly the bytes of its type, so an `i24` takes two instructions. Cranelift has no volatile
//! accesses. An atomic one stands in, since it too is neither merged, moved nor dropped.

use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};
use opdef::{Attribute, Result};
use opdef_llvm::{AtomicOrdering, GEPOp, LoadOp, StoreOp};

use super::{Parts, Translator};
use crate::constant::scalar_bits;
use crate::emit::{Sign, plain_access};
use crate::layout::{Kind, Shape, Vector};
use crate::refusal::refuse_type;
use crate::scalar::{Scalar, container};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Plain,
    Volatile,
    Atomic,
}

impl Mode {
    fn new(is_volatile: bool, ordering: AtomicOrdering) -> Self {
        match ordering {
            AtomicOrdering::NotAtomic if is_volatile => Self::Volatile,
            AtomicOrdering::NotAtomic => Self::Plain,
            _ => Self::Atomic,
        }
    }
}

/// Where and how to access memory.
#[derive(Clone, Copy)]
pub(super) struct Place {
    base: clif::Value,
    offset: i32,
    mode: Mode,
}

impl Place {
    pub(super) fn plain(base: clif::Value) -> Self {
        Self { base, offset: 0, mode: Mode::Plain }
    }

    /// An operand has few parts, so no offset in one is large.
    fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset + bytes as i32, ..self }
    }

    /// Cuts `bytes` into the offsets and sizes of single accesses.
    fn pieces(self, bytes: u32) -> impl Iterator<Item = (u32, u32)> {
        let largest = if self.mode == Mode::Atomic { 16 } else { 8 };
        let mut offset = 0;
        std::iter::from_fn(move || {
            let size = largest.min(1 << (bytes - offset).checked_ilog2()?);
            offset += size;
            Some((offset - size, size))
        })
    }
}

impl Translator<'_> {
    pub(super) fn element_address(&mut self, op: GEPOp) -> Result<()> {
        let ir = self.ir;
        let displacement = self.shapes.displacement(ir, op).map_err(|ty| refuse_type(ir, op, ty))?;
        let vector = self.as_vector(self.result_type())?;
        let mut addresses = self.broadcast(op.base(ir), vector.count)?;
        for (index, stride) in displacement.terms {
            let width = self.lane_type(index.ty(ir))?.width();
            for (address, index) in addresses.iter_mut().zip(self.broadcast(index, vector.count)?) {
                let index = self.e.resize(Sign::Signed, index, width, 64);
                let distance = match stride {
                    1 => index,
                    _ if stride.is_power_of_two() => self.e.ins().ishl_imm_u(index, i64::from(stride.ilog2())),
                    _ => self.e.ins().imul_imm_s(index, stride.cast_signed()),
                };
                *address = self.e.ins().iadd(*address, distance);
            }
        }
        if displacement.constant != 0 {
            for address in &mut addresses {
                *address = self.e.ins().iadd_imm_s(*address, displacement.constant.cast_signed());
            }
        }
        self.give_lanes(&addresses)
    }

    pub(super) fn load(&mut self, op: LoadOp) -> Result<()> {
        let ir = self.ir;
        let shape = self.shape(self.result_type())?;
        let place =
            Place { base: self.scalar(op.addr(ir)), offset: 0, mode: Mode::new(op.is_volatile(ir), op.ordering(ir)) };
        let parts = self.read(&shape, place);
        self.give(&parts)
    }

    pub(super) fn store(&mut self, op: StoreOp) -> Result<()> {
        let ir = self.ir;
        let shape = self.shape_of(op.value(ir))?;
        let place =
            Place { base: self.scalar(op.addr(ir)), offset: 0, mode: Mode::new(op.is_volatile(ir), op.ordering(ir)) };
        self.write(&shape, place, &self.parts(op.value(ir)));
        Ok(())
    }

    /// Calls `memcpy`, `memmove` or `memset`. The length is an attribute, or else the third operand.
    pub(super) fn bulk(&mut self, routine: &str, length: Option<Attribute>) -> Result<()> {
        let operands = self.op.operands(self.ir);
        let length = match length {
            Some(length) => {
                self.e.int(64, scalar_bits(length, Scalar::POINTER).ok_or_else(|| self.refuse("this length"))?)
            }
            None => self.unsigned(operands[2]),
        };
        let source = self.unsigned(operands[1]);
        self.e.call_routine(routine, &[self.scalar(operands[0]), source, length], None);
        Ok(())
    }

    /// An integer as a `u64`.
    pub(super) fn unsigned(&mut self, value: opdef::Value) -> clif::Value {
        self.e.refit(Sign::Unsigned, self.scalar(value), types::I64)
    }

    pub(super) fn read(&mut self, shape: &Shape, place: Place) -> Parts {
        let mut parts = Parts::new();
        shape.for_each_leaf(0, &mut |offset, leaf| match *leaf {
            Kind::Scalar(scalar) => parts.push(self.read_scalar(scalar, place.plus(offset))),
            Kind::Vector(vector) => parts.extend(self.read_vector(vector, place.plus(offset))),
            _ => unreachable!("an aggregate is not a leaf"),
        });
        parts
    }

    pub(super) fn write(&mut self, shape: &Shape, place: Place, mut parts: &[clif::Value]) {
        shape.for_each_leaf(0, &mut |offset, leaf| {
            let vector = match *leaf {
                Kind::Scalar(lane) => Vector { lane, count: 1 },
                Kind::Vector(vector) => vector,
                _ => unreachable!("an aggregate is not a leaf"),
            };
            let (own, rest) =
                parts.split_at((vector.count / vector.packed().map_or(1, |ty| ty.lane_count().into())) as usize);
            parts = rest;
            self.write_vector(vector, place.plus(offset), own);
        });
    }

    fn read_vector(&mut self, vector: Vector, place: Place) -> Parts {
        let width = vector.lane.width();
        let bytes = (vector.count * u64::from(width)).div_ceil(8);
        if let Some(ty) = vector.packed().filter(|_| place.mode == Mode::Plain) {
            return (0..bytes).step_by(16).map(|offset| self.read_piece(ty, place.plus(offset))).collect();
        }
        if !width.is_multiple_of(8) {
            let bytes: Parts = (0..bytes).map(|offset| self.read_piece(types::I8, place.plus(offset))).collect();
            return (0..vector.count)
                .map(|lane| self.e.slice_bits(&bytes, 8, lane * u64::from(width), width))
                .collect();
        }
        let offsets = (0..bytes).step_by(width as usize / 8);
        let lanes: Parts = offsets.map(|offset| self.read_scalar(vector.lane, place.plus(offset))).collect();
        self.pack(vector, &lanes)
    }

    fn write_vector(&mut self, vector: Vector, place: Place, parts: &[clif::Value]) {
        let width = vector.lane.width();
        if vector.packed().is_some() && place.mode == Mode::Plain {
            return (0..).zip(parts).for_each(|(index, &part)| self.write_piece(place.plus(16 * index), part));
        }
        let lanes = self.unpack(parts);
        if width.is_multiple_of(8) || vector.count == 1 {
            let size = u64::from(width / 8);
            return (0..)
                .zip(lanes)
                .for_each(|(index, lane)| self.write_scalar(vector.lane, place.plus(size * index), lane));
        }
        for offset in 0..(vector.count * u64::from(width)).div_ceil(8) {
            let byte = self.e.slice_bits(&lanes, width, 8 * offset, 8);
            self.write_piece(place.plus(offset), byte);
        }
    }

    pub(super) fn read_scalar(&mut self, scalar: Scalar, place: Place) -> clif::Value {
        if scalar.is_native() {
            return self.read_piece(scalar.register(), place);
        }
        let width = scalar.width();
        let mut value = self.e.int(width, 0);
        for (offset, size) in place.pieces(width.div_ceil(8)) {
            let piece = self.read_piece(container(8 * size), place.plus(offset.into()));
            let piece = self.e.refit(Sign::Unsigned, piece, container(width));
            let placed = self.e.ins().ishl_imm_u(piece, i64::from(8 * offset));
            value = self.e.ins().bor(value, placed);
        }
        self.e.wrap(width, value)
    }

    pub(super) fn write_scalar(&mut self, scalar: Scalar, place: Place, value: clif::Value) {
        if scalar.is_native() {
            return self.write_piece(place, value);
        }
        for (offset, size) in place.pieces(scalar.width().div_ceil(8)) {
            let lowered = self.e.ins().ushr_imm_u(value, i64::from(8 * offset));
            let piece = self.e.refit(Sign::Unsigned, lowered, container(8 * size));
            self.write_piece(place.plus(offset.into()), piece);
        }
    }

    fn read_piece(&mut self, ty: clif::Type, place: Place) -> clif::Value {
        if place.mode == Mode::Plain {
            return self.e.ins().load(ty, plain_access(), place.base, place.offset);
        }
        let address = self.e.ins().iadd_imm_s(place.base, i64::from(place.offset));
        let bits = self.e.ins().atomic_load(ty.as_int(), MemFlagsData::new(), address);
        self.e.reinterpret(bits, ty)
    }

    fn write_piece(&mut self, place: Place, value: clif::Value) {
        if place.mode == Mode::Plain {
            self.e.ins().store(plain_access(), value, place.base, place.offset);
            return;
        }
        let address = self.e.ins().iadd_imm_s(place.base, i64::from(place.offset));
        let bits = self.e.bits_of(value);
        self.e.ins().atomic_store(MemFlagsData::new(), bits, address);
    }
}
