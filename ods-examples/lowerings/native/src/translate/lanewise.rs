//! Ops that do the same to a scalar and to each lane of a vector.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, StackSlotData, StackSlotKind, types};
use opdef::{Result, Type};
use opdef_llvm::{FCmpPredicate, ICmpPredicate, StructType};

use super::{Parts, Translator};
use crate::emit::{Checked, Emitter, Sign};
use crate::layout::{Kind, Vector};
use crate::refusal::refuse_type;
use crate::scalar::{ADDRESS, Format, Scalar};

/// An operation on scalars. Most cases are a method of [`Emitter`] with its parameters.
#[derive(Clone, Copy)]
pub(super) enum Lanewise {
    Wrapping(Opcode),
    Bitwise(Opcode),
    ShiftRight(Sign),
    Divide(Opcode),
    Extremum(IntCC),
    Compare(IntCC),
    Order(IntCC),
    Saturating(Checked, Sign),
    Overflows(Checked, Sign),
    FunnelShift(Opcode),
    Magnitude,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    ReverseBits,
    ReverseBytes,
    Resize(Sign),
    IntToFloat(Sign),
    Float(Opcode),
    NumberExtremum(Opcode),
    MultiplyThenAdd,
    CompareFloats(FloatCC),
    Always(bool),
    InClass(u32),
    Convert,
    FloatToInt(Sign),
    Libm(&'static str),
    RoundToInt(&'static str),
    IntegerPower,
    Scale,
    Fraction,
    Exponent,
}

impl Lanewise {
    /// `from` is the type of the first operand, and `to` that of the result.
    pub(super) fn apply(self, e: &mut Emitter<'_>, from: Scalar, to: Scalar, x: &[clif::Value]) -> clif::Value {
        let width = from.width();
        match (self, from, to) {
            (Self::Wrapping(opcode), ..) => e.wrapping(opcode, width, x[0], x[1]),
            (Self::Bitwise(opcode), ..) => e.binary(opcode, x[0], x[1]),
            (Self::ShiftRight(sign), ..) => e.shift_right(sign, width, x[0], x[1]),
            (Self::Divide(opcode), ..) => e.divide(opcode, width, x[0], x[1]),
            (Self::Extremum(condition), ..) => e.extremum(condition, width, x[0], x[1]),
            (Self::Compare(condition), ..) => e.compare(condition, width, x[0], x[1]),
            (Self::Order(less), ..) => e.order(less, width, [x[0], x[1]], to.width()),
            (Self::Saturating(op, sign), ..) => e.saturating(op, sign, width, x[0], x[1]),
            (Self::Overflows(op, sign), ..) => e.checked(op, sign, width, x[0], x[1])[1],
            (Self::FunnelShift(direction), ..) => e.funnel_shift(direction, width, [x[0], x[1], x[2]]),
            (Self::Magnitude, ..) => e.magnitude(width, x[0]),
            (Self::CountOnes, ..) => e.ins().popcnt(x[0]),
            (Self::LeadingZeros, ..) => e.leading_zeros(width, x[0]),
            (Self::TrailingZeros, ..) => e.trailing_zeros(width, x[0]),
            (Self::ReverseBits, ..) => e.reverse_bits(width, x[0]),
            (Self::ReverseBytes, ..) => e.reverse_bytes(width, x[0]),
            (Self::Resize(sign), ..) => e.resize(sign, x[0], width, to.width()),
            (Self::IntToFloat(sign), _, Scalar::Float(to)) => e.int_to_float(sign, width, x[0], to),
            (Self::Convert, Scalar::Float(from), Scalar::Float(to)) => e.convert(from, x[0], to),
            (_, Scalar::Float(format), _) => self.apply_to_floats(e, format, to.width(), x),
            _ => unreachable!("the verifier has checked the types"),
        }
    }

    fn apply_to_floats(self, e: &mut Emitter<'_>, format: Format, to: u32, x: &[clif::Value]) -> clif::Value {
        match self {
            Self::Float(opcode) => e.float(opcode, format, x),
            Self::NumberExtremum(opcode) => e.number_extremum(opcode, format, x[0], x[1]),
            Self::MultiplyThenAdd => {
                let product = e.float(Opcode::Fmul, format, &x[..2]);
                e.float(Opcode::Fadd, format, &[product, x[2]])
            }
            Self::CompareFloats(condition) => e.compare_floats(condition, format, x[0], x[1]),
            Self::Always(truth) => e.int(1, truth.into()),
            Self::InClass(classes) => e.is_in_class(format, x[0], classes),
            Self::FloatToInt(sign) => e.float_to_int(sign, format, x[0], to),
            Self::Libm(name) => e.libm(name, format, x, &[]),
            Self::Scale => e.libm("ldexp", format, &x[..1], &x[1..]),
            Self::RoundToInt(name) => {
                let rounded = e.libm_returning(types::I64, name, format, x, &[]);
                e.resize(Sign::Signed, rounded, 64, to)
            }
            Self::IntegerPower => {
                let base = e.widen(format, x[0]);
                let name = if format == Format::F64 { "__powidf2" } else { "__powisf2" };
                let power = e.routine(name, &[base, x[1]], e.type_of(base));
                e.round(format, power)
            }
            Self::Fraction | Self::Exponent => {
                let slot = e.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 4, 2));
                let address = e.ins().stack_addr(ADDRESS, slot, 0);
                let fraction = e.libm("frexp", format, x, &[address]);
                let exponent = e.ins().stack_load(ADDRESS, types::I32, slot, 0);
                if matches!(self, Self::Fraction) { fraction } else { e.resize(Sign::Signed, exponent, 32, to) }
            }
            _ => unreachable!("the verifier has checked the types"),
        }
    }

    /// The instruction that does it to a whole register of type `ty`.
    fn on_register(self, ty: clif::Type) -> Option<Opcode> {
        match self {
            Self::Wrapping(Opcode::Imul) if ty == types::I8X16 => None,
            Self::Wrapping(Opcode::Ishl) | Self::Float(Opcode::Fcopysign) => None,
            Self::Wrapping(opcode) | Self::Bitwise(opcode) | Self::Float(opcode) => Some(opcode),
            Self::Extremum(IntCC::SignedGreaterThan) => Some(Opcode::Smax),
            Self::Extremum(IntCC::SignedLessThan) => Some(Opcode::Smin),
            Self::Extremum(IntCC::UnsignedGreaterThan) => Some(Opcode::Umax),
            Self::Extremum(IntCC::UnsignedLessThan) => Some(Opcode::Umin),
            Self::Magnitude => Some(Opcode::Iabs),
            _ => None,
        }
    }
}

impl Translator<'_> {
    /// Translates the current op.
    pub(super) fn lanewise(&mut self, operation: Lanewise) -> Result<()> {
        let result = self.apply_to_operands(operation, self.result_type())?;
        self.give(&result)
    }

    /// Translates an op whose result is a struct of two.
    pub(super) fn pair(&mut self, operations: [Lanewise; 2]) -> Result<()> {
        let mut parts = Parts::new();
        for (ty, operation) in self.pair_types()?.into_iter().zip(operations) {
            parts.extend(self.apply_to_operands(operation, ty)?);
        }
        self.give(&parts)
    }

    /// The two fields of the result.
    pub(super) fn pair_types(&self) -> Result<[Type; 2]> {
        let fields = self.result_type().cast::<StructType>().and_then(|record| record.fields.try_into().ok());
        fields.ok_or_else(|| self.refuse("a result that is not a struct of two"))
    }

    pub(super) fn with_overflow(&mut self, op: Checked, sign: Sign) -> Result<()> {
        self.pair([Lanewise::Wrapping(op.opcode()), Lanewise::Overflows(op, sign)])
    }

    /// Translates an op whose second operand is one C `int` for all lanes.
    pub(super) fn with_exponent(&mut self, operation: Lanewise) -> Result<()> {
        let exponent_type = self.op.operands(self.ir)[1].ty(self.ir);
        if exponent_type != Type::I32 {
            return Err(self.refuse(format_args!("an exponent of type '{exponent_type}'")));
        }
        self.lanewise(operation)
    }

    pub(super) fn lane_type(&self, ty: Type) -> Result<Scalar> {
        Scalar::of(ty.element_type_or_self()).ok_or_else(|| refuse_type(self.ir, self.op, ty))
    }

    fn apply_to_operands(&mut self, operation: Lanewise, ty: Type) -> Result<Parts> {
        let operands = self.op.operands(self.ir);
        let from = self.lane_type(operands[0].ty(self.ir))?;
        if let Some(to) = Scalar::of(ty) {
            let scalars: Parts = operands.iter().map(|&operand| self.scalar(operand)).collect();
            return Ok(Parts::from_slice(&[operation.apply(&mut self.e, from, to, &scalars)]));
        }
        let Kind::Vector(vector) = self.shape(ty)?.kind else { return Err(refuse_type(self.ir, self.op, ty)) };
        if let Some(opcode) = vector.packed().and_then(|ty| operation.on_register(ty)) {
            let registers: Vec<Parts> = operands.iter().map(|&operand| self.parts(operand)).collect();
            return Ok((0..registers[0].len()).map(|index| self.e.apply(opcode, &column(&registers, index))).collect());
        }
        let lanes = self.operand_lanes(vector)?;
        let apply = |index| operation.apply(&mut self.e, from, vector.lane, &column(&lanes, index));
        let results: Parts = (0..vector.count as usize).map(apply).collect();
        Ok(self.pack(vector, &results))
    }

    /// The lanes of each operand of the current op. A scalar counts for every lane of the `result`.
    pub(super) fn operand_lanes(&mut self, result: Vector) -> Result<Vec<Parts>> {
        self.op.operands(self.ir).iter().map(|&operand| self.broadcast(operand, result.count)).collect()
    }
}

/// The value at `index` in each of `rows`.
pub(super) fn column(rows: &[Parts], index: usize) -> Parts {
    rows.iter().map(|row| row[index]).collect()
}

impl From<ICmpPredicate> for Lanewise {
    fn from(predicate: ICmpPredicate) -> Self {
        Self::Compare(match predicate {
            ICmpPredicate::Eq => IntCC::Equal,
            ICmpPredicate::Ne => IntCC::NotEqual,
            ICmpPredicate::Slt => IntCC::SignedLessThan,
            ICmpPredicate::Sle => IntCC::SignedLessThanOrEqual,
            ICmpPredicate::Sgt => IntCC::SignedGreaterThan,
            ICmpPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
            ICmpPredicate::Ult => IntCC::UnsignedLessThan,
            ICmpPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
            ICmpPredicate::Ugt => IntCC::UnsignedGreaterThan,
            ICmpPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
        })
    }
}

impl From<FCmpPredicate> for Lanewise {
    fn from(predicate: FCmpPredicate) -> Self {
        Self::CompareFloats(match predicate {
            FCmpPredicate::False => return Self::Always(false),
            FCmpPredicate::True => return Self::Always(true),
            FCmpPredicate::Oeq => FloatCC::Equal,
            FCmpPredicate::Ogt => FloatCC::GreaterThan,
            FCmpPredicate::Oge => FloatCC::GreaterThanOrEqual,
            FCmpPredicate::Olt => FloatCC::LessThan,
            FCmpPredicate::Ole => FloatCC::LessThanOrEqual,
            FCmpPredicate::One => FloatCC::OrderedNotEqual,
            FCmpPredicate::Ord => FloatCC::Ordered,
            FCmpPredicate::Ueq => FloatCC::UnorderedOrEqual,
            FCmpPredicate::Ugt => FloatCC::UnorderedOrGreaterThan,
            FCmpPredicate::Uge => FloatCC::UnorderedOrGreaterThanOrEqual,
            FCmpPredicate::Ult => FloatCC::UnorderedOrLessThan,
            FCmpPredicate::Ule => FloatCC::UnorderedOrLessThanOrEqual,
            FCmpPredicate::Une => FloatCC::NotEqual,
            FCmpPredicate::Uno => FloatCC::Unordered,
        })
    }
}
