//! Ops that make values, or pass on their parts.

use cranelift_codegen::ir::immediates::Imm64;
use cranelift_codegen::ir::{self as clif, ExternalName, GlobalValueData, InstBuilder};
use opdef::{Result, Value};
use opdef_llvm::{AddressOfOp, BitcastOp, ConstantOp, ExtractValueOp, FuncOp, InsertValueOp, SelectOp};

use super::lanewise::column;
use super::{Parts, Translator, check_foreign};
use crate::constant::{Bytes, scalar_bits};
use crate::data::check_storage;
use crate::layout::{Kind, Member, Part, VECTOR_BITS};
use crate::scalar::{ADDRESS, Scalar};
use crate::symbols::Target;

impl Translator<'_> {
    /// The bits of `value`, if it is an integer constant.
    pub(super) fn known_int(&self, value: Value) -> Option<u128> {
        scalar_bits(value.defined_by::<ConstantOp>(self.ir)?.value(self.ir), Scalar::of(value.ty(self.ir))?)
    }

    pub(super) fn constant(&mut self, op: ConstantOp) -> Result<()> {
        let value = op.value(self.ir);
        if let Some(scalar) = Scalar::of(self.result_type())
            && let Some(bits) = scalar_bits(value, scalar)
        {
            let constant = self.e.constant(scalar, bits);
            return self.give(&[constant]);
        }
        let shape = self.shape(self.result_type())?;
        let mut bytes = Bytes::default();
        bytes.write(0, &shape, value).ok_or_else(|| self.refuse("this value for its type"))?;
        let mut parts = Parts::new();
        shape.for_each_leaf(0, &mut |offset, leaf| {
            let (part, bits) = match *leaf {
                Kind::Scalar(scalar) => (Part::Scalar(scalar), scalar.width().into()),
                Kind::Vector(it) => {
                    (it.packed().map_or(Part::Scalar(it.lane), Part::Packed), it.count * u64::from(it.lane.width()))
                }
                _ => unreachable!("an aggregate is not a leaf"),
            };
            let width = if let Part::Scalar(scalar) = part { scalar.width() } else { VECTOR_BITS };
            for position in (8 * offset..8 * offset + bits).step_by(width as usize) {
                parts.push(self.constant_part(part, bytes.get(position, width)));
            }
        });
        self.give(&parts)
    }

    fn constant_part(&mut self, part: Part, bits: u128) -> clif::Value {
        match part {
            Part::Scalar(scalar) => self.e.constant(scalar, bits),
            Part::Packed(ty) => {
                let handle = self.e.func.dfg.constants.insert(bits.to_le_bytes().as_slice().into());
                self.e.ins().vconst(ty, handle)
            }
        }
    }

    pub(super) fn zero(&mut self) -> Result<()> {
        let parts: Parts =
            self.part_types(self.result_type())?.into_iter().map(|part| self.constant_part(part, 0)).collect();
        self.give(&parts)
    }

    pub(super) fn address_of(&mut self, op: AddressOfOp) -> Result<()> {
        let ir = self.ir;
        self.shape(self.result_type())?;
        let symbol = self.e.symbols.resolve(ir, *op, op.global_name(ir))?;
        let definition = self.e.symbols[symbol].op;
        check_storage(ir, *op, definition)?;
        if let Some(function) = definition.cast::<FuncOp>(ir) {
            check_foreign(ir, *op, function)?;
        }
        let address = self.address(Target::Symbol(symbol));
        self.give(&[address])
    }

    pub(super) fn address(&mut self, target: Target) -> clif::Value {
        let name = ExternalName::user(self.e.func.declare_imported_user_function(target.into()));
        let symbol = GlobalValueData::Symbol { name, offset: Imm64::new(0), colocated: false, tls: false };
        let symbol = self.e.create_global_value(symbol);
        self.e.ins().symbol_value(ADDRESS, symbol)
    }

    /// The result, if there is one, is the first operand.
    pub(super) fn forward(&mut self) -> Result<()> {
        if let (&[result], &[operand, ..]) = (self.op.results(self.ir), self.op.operands(self.ir)) {
            self.ranges[result] = self.ranges[operand];
        }
        Ok(())
    }

    fn member(&mut self, aggregate: Value, position: &[i64]) -> Result<Member> {
        self.shape_of(aggregate)?.nested(position).ok_or_else(|| self.refuse("this position"))
    }

    pub(super) fn extract_value(&mut self, op: ExtractValueOp) -> Result<()> {
        let container = op.container(self.ir);
        let member = self.member(container, op.position(self.ir))?;
        let start = self.ranges[container].0 + member.first_part as u32;
        self.ranges[op.res(self.ir)] = (start, start + member.shape.part_count() as u32);
        Ok(())
    }

    pub(super) fn insert_value(&mut self, op: InsertValueOp) -> Result<()> {
        let container = op.container(self.ir);
        let member = self.member(container, op.position(self.ir))?;
        let inserted = self.parts(op.value(self.ir));
        let mut parts = self.parts(container);
        parts[member.first_part..][..inserted.len()].copy_from_slice(&inserted);
        self.give(&parts)
    }

    pub(super) fn select(&mut self, op: SelectOp) -> Result<()> {
        let ir = self.ir;
        if let [condition] = self.parts(op.condition(ir))[..] {
            let pairs = self.parts(op.true_value(ir)).into_iter().zip(self.parts(op.false_value(ir)));
            let parts: Parts = pairs.map(|(taken, other)| self.e.ins().select(condition, taken, other)).collect();
            return self.give(&parts);
        }
        let vector = self.as_vector(self.result_type())?;
        let operands = self.operand_lanes(vector)?;
        let select = |index| {
            let lane = column(&operands, index);
            self.e.ins().select(lane[0], lane[1], lane[2])
        };
        let lanes: Parts = (0..vector.count as usize).map(select).collect();
        self.give_lanes(&lanes)
    }

    pub(super) fn bitcast(&mut self, op: BitcastOp) -> Result<()> {
        let source = op.arg(self.ir);
        if source.ty(self.ir) == self.result_type() {
            return self.forward();
        }
        let from = self.as_vector(source.ty(self.ir))?;
        let to = self.as_vector(self.result_type())?;
        let (from_width, to_width) = (from.lane.width(), to.lane.width());
        if from.count * u64::from(from_width) != to.count * u64::from(to_width) {
            return Err(self.refuse("a bitcast to another size"));
        }
        if let (Some(_), Some(ty)) = (from.packed(), to.packed()) {
            let parts: Parts = self.parts(source).into_iter().map(|part| self.e.reinterpret(part, ty)).collect();
            return self.give(&parts);
        }
        let pieces: Parts = self.lanes(source).into_iter().map(|lane| self.e.bits_of(lane)).collect();
        let cut = |index: u64| {
            let bits = self.e.slice_bits(&pieces, from_width, index * u64::from(to_width), to_width);
            self.e.reinterpret(bits, to.lane.register())
        };
        let lanes: Parts = (0..to.count).map(cut).collect();
        self.give_lanes(&lanes)
    }
}
