//! Ops that move lanes or combine them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder};
use opdef::{Result, Type, Value};
use opdef_llvm::{
    ExtractElementOp, InsertElementOp, ShuffleVectorOp, VectorDeinterleave2Op, VectorExtractOp, VectorInsertOp,
    VectorInterleave2Op,
};

use super::lanewise::Lanewise;
use super::{Parts, Translator};
use crate::layout::{Kind, Vector};
use crate::refusal::refuse_type;
use crate::scalar::all_ones;

impl Translator<'_> {
    /// A scalar counts as a vector of one lane.
    pub(super) fn as_vector(&mut self, ty: Type) -> Result<Vector> {
        match self.shape(ty)?.kind {
            Kind::Scalar(lane) => Ok(Vector { lane, count: 1 }),
            Kind::Vector(vector) => Ok(vector),
            _ => Err(refuse_type(self.ir, self.op, ty)),
        }
    }

    pub(super) fn lanes(&mut self, value: Value) -> Parts {
        self.unpack(&self.parts(value))
    }

    /// The `count` lanes of a vector, or as many copies of a scalar.
    pub(super) fn broadcast(&mut self, value: Value, count: u64) -> Result<Parts> {
        match self.lanes(value) {
            lanes if lanes.len() as u64 == count => Ok(lanes),
            lanes if lanes.len() == 1 => Ok(Parts::from_elem(lanes[0], count as usize)),
            _ => Err(self.refuse("a mix of vector lengths")),
        }
    }

    pub(super) fn unpack(&mut self, parts: &[clif::Value]) -> Parts {
        let mut lanes = Parts::new();
        for &part in parts {
            match self.e.type_of(part) {
                ty if ty.is_vector() => {
                    lanes.extend((0..ty.lane_count()).map(|i| self.e.ins().extractlane(part, i as u8)))
                }
                _ => lanes.push(part),
            }
        }
        lanes
    }

    /// The parts of the vector with these `lanes`.
    pub(super) fn pack(&mut self, vector: Vector, lanes: &[clif::Value]) -> Parts {
        let Some(ty) = vector.packed() else { return Parts::from_slice(lanes) };
        let pack_one = |lanes: &[clif::Value]| {
            let mut register = self.e.ins().splat(ty, lanes[0]);
            for (index, &lane) in (0u8..).zip(lanes).filter(|&(_, &lane)| lane != lanes[0]) {
                register = self.e.ins().insertlane(register, lane, index);
            }
            register
        };
        lanes.chunks(ty.lane_count() as usize).map(pack_one).collect()
    }

    pub(super) fn extract_element(&mut self, op: ExtractElementOp) -> Result<()> {
        let lanes = self.lanes(op.vector(self.ir));
        let position = op.position(self.ir);
        if let Some(index) = self.known_int(position) {
            return self.give(&[usize::try_from(index)
                .ok()
                .and_then(|index| lanes.get(index))
                .copied()
                .unwrap_or(lanes[0])]);
        }
        let mut chosen = lanes[0];
        for (is_chosen, lane) in self.positions_equal(position, lanes.len()).into_iter().zip(lanes) {
            chosen = self.e.ins().select(is_chosen, lane, chosen);
        }
        self.give(&[chosen])
    }

    pub(super) fn insert_element(&mut self, op: InsertElementOp) -> Result<()> {
        let vector = self.as_vector(self.result_type())?;
        let value = self.scalar(op.value(self.ir));
        let position = op.position(self.ir);
        if let Some(index) = self.known_int(position).filter(|&index| index < vector.count.into()) {
            let mut parts = self.parts(op.vector(self.ir));
            let per_part = vector.count as usize / parts.len();
            let (part, lane) = (&mut parts[index as usize / per_part], index as usize % per_part);
            *part = if per_part == 1 { value } else { self.e.ins().insertlane(*part, value, lane as u8) };
            return self.give(&parts);
        }
        let mut lanes = self.lanes(op.vector(self.ir));
        for (is_chosen, lane) in self.positions_equal(position, lanes.len()).into_iter().zip(&mut lanes) {
            *lane = self.e.ins().select(is_chosen, value, *lane);
        }
        self.give_lanes(&lanes)
    }

    /// Whether `position` is 0, whether it is 1, and so on, for the first `count` numbers that its type has.
    fn positions_equal(&mut self, position: Value, count: usize) -> Parts {
        let width = position.ty(self.ir).int_width().unwrap_or(64);
        let position = self.scalar(position);
        let is_at = |index| {
            let index = self.e.int(width, index);
            self.e.ins().icmp(IntCC::Equal, position, index)
        };
        (0..=all_ones(width)).take(count).map(is_at).collect()
    }

    /// Defines the only result of the current op by its lanes.
    pub(super) fn give_lanes(&mut self, lanes: &[clif::Value]) -> Result<()> {
        let parts = self.checked_pack(self.result_type(), lanes)?;
        self.give(&parts)
    }

    fn checked_pack(&mut self, ty: Type, lanes: &[clif::Value]) -> Result<Parts> {
        let vector = self.as_vector(ty)?;
        if lanes.len() as u64 != vector.count
            || lanes.iter().any(|&lane| self.e.type_of(lane) != vector.lane.register())
        {
            return Err(self.refuse("a result that does not fit the operands"));
        }
        Ok(self.pack(vector, lanes))
    }

    pub(super) fn shuffle(&mut self, op: ShuffleVectorOp) -> Result<()> {
        let mut sources = self.lanes(op.v1(self.ir));
        sources.extend(self.lanes(op.v2(self.ir)));
        let pick = |&index: &i32| sources.get(index as usize).copied().unwrap_or(sources[0]);
        self.give_lanes(&op.mask(self.ir).iter().map(pick).collect::<Parts>())
    }

    pub(super) fn step_vector(&mut self) -> Result<()> {
        let vector = self.as_vector(self.result_type())?;
        let lanes: Parts = (0..vector.count).map(|index| self.e.constant(vector.lane, index.into())).collect();
        self.give_lanes(&lanes)
    }

    pub(super) fn extract_vector(&mut self, op: VectorExtractOp) -> Result<()> {
        let count = self.as_vector(self.result_type())?.count as usize;
        let lanes = self.lanes(op.srcvec(self.ir)).into_iter().skip(op.pos(self.ir) as usize).take(count);
        self.give_lanes(&lanes.collect::<Parts>())
    }

    pub(super) fn insert_vector(&mut self, op: VectorInsertOp) -> Result<()> {
        let mut lanes = self.lanes(op.dstvec(self.ir));
        let inserted = self.lanes(op.srcvec(self.ir));
        let replaced = lanes.get_mut(op.pos(self.ir) as usize..).and_then(|rest| rest.get_mut(..inserted.len()));
        replaced.ok_or_else(|| self.refuse("a position out of bounds"))?.copy_from_slice(&inserted);
        self.give_lanes(&lanes)
    }

    pub(super) fn interleave(&mut self, op: VectorInterleave2Op) -> Result<()> {
        let pairs = self.lanes(op.vec1(self.ir)).into_iter().zip(self.lanes(op.vec2(self.ir)));
        self.give_lanes(&pairs.flat_map(<[clif::Value; 2]>::from).collect::<Parts>())
    }

    pub(super) fn deinterleave(&mut self, op: VectorDeinterleave2Op) -> Result<()> {
        let lanes = self.lanes(op.vec(self.ir));
        let mut parts = Parts::new();
        for (index, ty) in self.pair_types()?.into_iter().enumerate() {
            let half: Parts = lanes.iter().copied().skip(index).step_by(2).collect();
            parts.extend(self.checked_pack(ty, &half)?);
        }
        self.give(&parts)
    }

    /// Combines the lanes of all operands from left to right. So a start value comes first.
    pub(super) fn reduce(&mut self, operation: Lanewise) -> Result<()> {
        let scalar = self.lane_type(self.result_type())?;
        let mut lanes = Parts::new();
        for &operand in self.op.operands(self.ir) {
            if self.lane_type(operand.ty(self.ir))? != scalar {
                return Err(self.refuse("a result that is not of the element type"));
            }
            lanes.extend(self.lanes(operand));
        }
        let combine = |lhs, &rhs| operation.apply(&mut self.e, scalar, scalar, &[lhs, rhs]);
        let result = lanes[1..].iter().fold(lanes[0], combine);
        self.give(&[result])
    }
}
