//! The vector form of a loop's computations.
//!
//! A value becomes as many 128-bit registers as its lanes fill, in order. A condition becomes a mask, whose lanes are
//! all ones or all zeros. Every method gives `None` for what has no good vector form.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{ConstantData, Inst, InstBuilder, InstructionData, Opcode, Type, Value, types};
use rustc_hash::FxHashMap;

use super::counted::Evolution;
use super::fast_loop::{Copies, FastLoop};
use super::graph::{Values, opcode};
use crate::emit::little_endian;

pub(super) const REGISTER_BYTES: u32 = 16;

/// The type and the number of the registers that hold `count` scalars of type `ty`.
pub(super) fn registers_of(ty: Type, count: u32) -> Option<(Type, usize)> {
    let bytes = count * ty.bytes();
    if ty.is_vector() || ty.bytes() > 8 || bytes < REGISTER_BYTES {
        return None;
    }
    Some((ty.by(REGISTER_BYTES / ty.bytes())?, (bytes / REGISTER_BYTES) as usize))
}

pub(super) struct Lanes<'f, 'a> {
    pub(super) fast: &'f mut FastLoop<'a>,
    count: u32,
    /// The scalars of the first lane.
    firsts: Copies,
    vectors: FxHashMap<Value, Values>,
}

impl<'f, 'a> Lanes<'f, 'a> {
    pub(super) fn new(fast: &'f mut FastLoop<'a>, count: u32, firsts: Copies) -> Self {
        Self { fast, count, firsts, vectors: FxHashMap::default() }
    }

    /// The first lane of an invariant or linear value.
    pub(super) fn first(&mut self, value: Value) -> Value {
        self.fast.value(&mut self.firsts, value)
    }

    pub(super) fn define(&mut self, value: Value, registers: Values) {
        self.vectors.insert(value, registers);
    }

    pub(super) fn of(&mut self, value: Value) -> Option<Values> {
        if let Some(registers) = self.vectors.get(&value) {
            return Some(registers.clone());
        }
        let registers = if self.fast.original.evolution(value) == Evolution::Invariant {
            let scalar = self.first(value);
            self.splat(scalar)?
        } else if let Some(count) = self.as_counter(value) {
            self.sequence(count)?
        } else {
            self.compute(self.fast.cursor.func.dfg.value_def(value).inst()?)?
        };
        self.define(value, registers.clone());
        Some(registers)
    }

    /// The first lane of `value`, if that is the counter, whole or truncated.
    fn as_counter(&mut self, value: Value) -> Option<Value> {
        let counter = self.fast.original.counter.value;
        let truncated = super::graph::operands_if(self.fast.cursor.func, value, Opcode::Ireduce);
        (value == counter || truncated == Some(&[counter])).then(|| self.first(value))
    }

    fn splat(&mut self, scalar: Value) -> Option<Values> {
        let (ty, registers) = registers_of(self.fast.type_of(scalar), self.count)?;
        Some(Values::from_elem(self.fast.cursor.ins().splat(ty, scalar), registers))
    }

    /// `first`, `first + 1` and so on.
    fn sequence(&mut self, first: Value) -> Option<Values> {
        let size = self.fast.type_of(first).bytes() as usize;
        let steps: Vec<u8> =
            (0..u64::from(self.count)).flat_map(|lane| lane.to_le_bytes().into_iter().take(size)).collect();
        let mut registers = self.splat(first)?;
        for (register, steps) in registers.iter_mut().zip(steps.chunks(REGISTER_BYTES as usize)) {
            let ty = self.fast.type_of(*register);
            let steps = self.fast.cursor.func.dfg.constants.insert(steps.into());
            let steps = self.fast.cursor.ins().vconst(ty, steps);
            *register = self.fast.cursor.ins().iadd(*register, steps);
        }
        Some(registers)
    }

    fn compute(&mut self, inst: Inst) -> Option<Values> {
        use Opcode::*;

        let func = &*self.fast.cursor.func;
        let opcode = opcode(func, inst);
        let operands = Values::from_slice(func.dfg.inst_args(inst));
        let result = func.dfg.first_result(inst);
        let lane = func.dfg.value_type(result);
        let (ty, _) = registers_of(lane, self.count)?;
        let from = func.dfg.value_type(*operands.first()?);
        match opcode {
            Imul if lane == types::I8 => None,
            Iadd | Isub | Imul | Band | Bor | Bxor | Smin | Smax | Umin | Umax | Fadd | Fsub | Fmul | Fdiv | Fmin
            | Fmax => {
                let (lhs, rhs) = (self.of(operands[0])?, self.of(operands[1])?);
                Some(lhs.into_iter().zip(rhs).map(|(lhs, rhs)| self.fast.binary(opcode, lhs, rhs)).collect())
            }
            Ineg | Iabs | Bnot | Fneg | Fabs | Sqrt => {
                self.map(operands[0], |fast, value| fast.unary(opcode, ty, value))
            }
            FcvtFromSint if (from, lane) == (types::I32, types::F32) => {
                self.map(operands[0], |fast, value| fast.unary(opcode, ty, value))
            }
            Bitcast if !from.is_vector() => {
                self.map(operands[0], |fast, value| fast.cursor.ins().bitcast(ty, little_endian(), value))
            }
            Ishl | Ushr | Sshr if self.fast.original.evolution(operands[1]) == Evolution::Invariant => {
                let places = self.first(operands[1]);
                let places = Some(places).filter(|&places| self.fast.type_of(places) != types::I128)?;
                self.map(operands[0], |fast, value| fast.binary(opcode, value, places))
            }
            Uextend if self.is_condition(operands[0]) => {
                let mask = self.mask(operands[0], lane)?;
                Some(mask.into_iter().map(|mask| self.fast.cursor.ins().ineg(mask)).collect())
            }
            Uextend | Sextend | Ireduce => {
                let registers = self.of(operands[0])?;
                self.resize(registers, lane, opcode == Sextend)
            }
            Select => {
                let mask = self.mask(operands[0], lane.as_int())?;
                let (taken, skipped) = (self.of(operands[1])?, self.of(operands[2])?);
                let select = |((mask, taken), skipped)| {
                    let mask = self.fast.cursor.ins().bitcast(ty, little_endian(), mask);
                    self.fast.cursor.ins().bitselect(mask, taken, skipped)
                };
                Some(mask.into_iter().zip(taken).zip(skipped).map(select).collect())
            }
            _ => None,
        }
    }

    fn map(&mut self, value: Value, mut apply: impl FnMut(&mut FastLoop<'a>, Value) -> Value) -> Option<Values> {
        Some(self.of(value)?.into_iter().map(|register| apply(self.fast, register)).collect())
    }

    /// Whether `value` is a comparison.
    fn is_condition(&self, value: Value) -> bool {
        let func = &*self.fast.cursor.func;
        func.dfg.value_def(value).inst().is_some_and(|inst| matches!(opcode(func, inst), Opcode::Icmp | Opcode::Fcmp))
    }

    /// The mask of a comparison, with lanes of the integer type `lane`.
    fn mask(&mut self, condition: Value, lane: Type) -> Option<Values> {
        let func = &*self.fast.cursor.func;
        let data = func.dfg.insts[func.dfg.value_def(condition).inst()?];
        let (InstructionData::IntCompare { args, .. } | InstructionData::FloatCompare { args, .. }) = data else {
            return None;
        };
        let mut masks = Values::new();
        for (lhs, rhs) in self.of(args[0])?.into_iter().zip(self.of(args[1])?) {
            masks.push(match data.cond_code() {
                Some(condition) => self.fast.cursor.ins().icmp(condition, lhs, rhs),
                None => self.fast.cursor.ins().fcmp(data.fp_cond_code().filter(|code| is_portable(*code))?, lhs, rhs),
            });
        }
        self.resize(masks, lane, true)
    }

    /// Extends or truncates each lane to the type `lane`, by doubling or halving.
    fn resize(&mut self, mut registers: Values, lane: Type, is_signed: bool) -> Option<Values> {
        let halves =
            if is_signed { [Opcode::SwidenLow, Opcode::SwidenHigh] } else { [Opcode::UwidenLow, Opcode::UwidenHigh] };
        loop {
            let ty = self.fast.type_of(registers[0]);
            if ty.lane_type() == lane {
                return Some(registers);
            }
            registers = if ty.lane_bits() < lane.bits() {
                registers.into_iter().flat_map(|whole| halves.map(|half| self.fast.unary(half, ty, whole))).collect()
            } else {
                let narrow = ty.split_lanes()?;
                registers.chunks_exact(2).map(|pair| self.low_halves(pair, narrow)).collect()
            };
        }
    }

    /// Joins the low halves of the lanes of two registers, which makes one of type `narrow`.
    fn low_halves(&mut self, pair: &[Value], narrow: Type) -> Value {
        let size = narrow.lane_type().bytes() as u8;
        let picks: ConstantData = (0..2 * REGISTER_BYTES as u8).filter(|byte| byte % (2 * size) < size).collect();
        let cursor = &mut self.fast.cursor;
        let picks = cursor.func.dfg.immediates.push(picks);
        let [low, high] = [pair[0], pair[1]].map(|half| cursor.ins().bitcast(types::I8X16, little_endian(), half));
        let joined = cursor.ins().shuffle(low, high, picks);
        cursor.ins().bitcast(narrow, little_endian(), joined)
    }
}

/// Whether every machine compares vectors in this way.
pub(super) fn is_portable(code: FloatCC) -> bool {
    use FloatCC::{Equal, GreaterThan, GreaterThanOrEqual, LessThan, LessThanOrEqual, NotEqual};

    matches!(code, Equal | NotEqual | LessThan | LessThanOrEqual | GreaterThan | GreaterThanOrEqual)
}
