//! Recognises counted loops, and how their values change from one iteration to the next.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{Block, Function, Inst, InstructionData, Opcode, Value, ValueDef, types};
use rustc_hash::FxHashMap;

use super::graph::{self, Access, Edge, Edges, Values, constant, contents, is_speculatable, opcode, terminator};

/// Larger loops gain little from the passes on them, which may therefore recurse and compare pairs.
const MAX_SIZE: usize = 160;
const MAX_STEP: i64 = 1 << 16;

/// A block's parameter that goes up by a constant for as long as it is less than a bound.
pub(super) struct Counter {
    /// Its position among the parameters.
    pub(super) index: usize,
    pub(super) value: Value,
    pub(super) step: i64,
    pub(super) bound: Value,
    /// The signed or the unsigned "less than".
    pub(super) less: IntCC,
    pub(super) entry: Edge,
    pub(super) latch: Edge,
    /// The header's branch when the counter is less than the bound.
    pub(super) stay: Edge,
    pub(super) exit: Edge,
}

impl Counter {
    pub(super) fn at(func: &Function, edges: &Edges, header: Block) -> Option<Self> {
        let &[first, second] = edges.entering(header) else { return None };
        let branch = terminator(func, header);
        let InstructionData::Brif { arg, .. } = func.dfg.insts[branch] else { return None };
        let InstructionData::IntCompare { cond, args, .. } = func.dfg.insts[func.dfg.value_def(arg).inst()?] else {
            return None;
        };
        let is_parameter = |value| matches!(func.dfg.value_def(value), ValueDef::Param(block, _) if block == header);
        let (cond, value, bound) =
            if is_parameter(args[0]) { (cond, args[0], args[1]) } else { (cond.swap_args(), args[1], args[0]) };
        if !is_parameter(value) || !matches!(func.dfg.value_type(value), types::I32 | types::I64) {
            return None;
        }
        let (less, stay) = match cond {
            IntCC::SignedLessThan | IntCC::UnsignedLessThan => (cond, 0),
            IntCC::SignedGreaterThanOrEqual | IntCC::UnsignedGreaterThanOrEqual => (cond.complement(), 1),
            _ => return None,
        };
        let index = func.dfg.value_def(value).num();
        let step_on = |edge: Edge| match *graph::operands_if(func, edge.arguments(func)[index], Opcode::Iadd)? {
            [base, step] if base == value => constant(func, step).filter(|step| (1..=MAX_STEP).contains(step)),
            _ => None,
        };
        let (entry, latch) = if step_on(first).is_some() { (second, first) } else { (first, second) };
        let [stay, exit] = [stay, 1 - stay].map(|index| Edge { branch, index });
        Some(Self { index, value, step: step_on(latch)?, bound, less, entry, latch, stay, exit })
    }

    /// How many times the body runs, if that is a constant.
    pub(super) fn trip_count(&self, func: &Function) -> Option<u64> {
        let first = constant(func, self.entry.arguments(func)[self.index])?;
        let bound = constant(func, self.bound)?;
        let is_plain = |number| (0..i64::from(i32::MAX) - MAX_STEP).contains(&number);
        if !is_plain(first) || !is_plain(bound) {
            return None;
        }
        Some((bound as u64).saturating_sub(first as u64).div_ceil(self.step as u64))
    }
}

/// How a value changes between iterations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evolution {
    Invariant,
    /// An invariant plus an invariant multiple of the counter. This has the multiple if it is a constant.
    Linear(Option<i64>),
    Other,
}

/// A counted loop of two blocks, with an invariant bound.
///
/// The header only computes and tests. The body also loads, stores and divides, and then jumps back. So once the loop
/// is entered, each access happens for every value of the counter, and its address is valid for all of them.
pub(super) struct SimpleLoop {
    pub(super) header: Block,
    pub(super) counter: Counter,
    /// The instructions of one iteration, without the branches.
    pub(super) insts: Vec<Inst>,
    pub(super) accesses: Vec<Access>,
    pub(super) parameters: Values,
    /// What the parameters are in the next iteration.
    pub(super) next: Values,
    /// Has the values that the loop defines.
    evolutions: FxHashMap<Value, Evolution>,
}

impl SimpleLoop {
    pub(super) fn all(func: &Function) -> Vec<Self> {
        let edges = Edges::new(func);
        func.layout.blocks().filter_map(|header| Self::at(func, &edges, header)).collect()
    }

    pub(super) fn at(func: &Function, edges: &Edges, header: Block) -> Option<Self> {
        let counter = Counter::at(func, edges, header)?;
        let body = counter.stay.target(func);
        let is_simple = counter.latch.source(func) == body
            && opcode(func, counter.latch.branch) == Opcode::Jump
            && edges.entering(body).len() == 1
            && func.dfg.num_block_params(body) == 0
            && contents(func, header).all(|inst| is_speculatable(func, inst));
        if !is_simple {
            return None;
        }
        let insts: Vec<Inst> = contents(func, header).chain(contents(func, body)).collect();
        let accesses: Vec<Access> = insts.iter().filter_map(|&inst| Access::of(func, inst)).collect();
        let computes = |&&inst: &&Inst| is_speculatable(func, inst) || graph::is_division(opcode(func, inst));
        if insts.len() > MAX_SIZE || insts.iter().filter(computes).count() + accesses.len() != insts.len() {
            return None;
        }

        let parameters = Values::from_slice(func.dfg.block_params(header));
        let next = counter.latch.arguments(func);
        let mut evolutions: FxHashMap<_, _> = parameters.iter().map(|&value| (value, Evolution::Other)).collect();
        if func.dfg.value_type(counter.value) == types::I64 {
            evolutions.insert(counter.value, Evolution::Linear(Some(1)));
        }
        let mut simple = Self { header, counter, insts, accesses, parameters, next, evolutions };
        for &inst in &simple.insts {
            let evolution = simple.evolution_of(func, inst);
            simple.evolutions.extend(func.dfg.inst_results(inst).iter().map(|&result| (result, evolution)));
        }
        (simple.evolution(simple.counter.bound) == Evolution::Invariant).then_some(simple)
    }

    pub(super) fn defines(&self, value: Value) -> bool {
        self.evolutions.contains_key(&value)
    }

    pub(super) fn evolution(&self, value: Value) -> Evolution {
        self.evolutions.get(&value).copied().unwrap_or(Evolution::Invariant)
    }

    fn evolution_of(&self, func: &Function, inst: Inst) -> Evolution {
        use Evolution::{Invariant, Linear, Other};

        let operands = func.dfg.inst_args(inst);
        if !is_speculatable(func, inst) {
            return Other;
        }
        if operands.iter().all(|&operand| self.evolution(operand) == Invariant) {
            return Invariant;
        }
        let extension = if self.counter.less == IntCC::SignedLessThan { Opcode::Sextend } else { Opcode::Uextend };
        let opcode = opcode(func, inst);
        if opcode == extension && operands == [self.counter.value] && func.dfg.ctrl_typevar(inst) == types::I64 {
            return Linear(Some(1));
        }
        let &[lhs, rhs] = operands else { return Other };
        let combine = |lhs: Option<i64>, rhs: Option<i64>, combine: fn(i64, i64) -> Option<i64>| {
            Linear(lhs.zip(rhs).and_then(|(lhs, rhs)| combine(lhs, rhs)))
        };
        match (opcode, self.evolution(lhs), self.evolution(rhs)) {
            (Opcode::Iadd | Opcode::Isub, Linear(slope), Invariant) => Linear(slope),
            (Opcode::Iadd, Invariant, Linear(slope)) => Linear(slope),
            (Opcode::Isub, Invariant, Linear(slope)) => combine(Some(0), slope, i64::checked_sub),
            (Opcode::Iadd, Linear(lhs), Linear(rhs)) => combine(lhs, rhs, i64::checked_add),
            (Opcode::Isub, Linear(lhs), Linear(rhs)) => combine(lhs, rhs, i64::checked_sub),
            (Opcode::Imul, Linear(slope), Invariant) => combine(slope, constant(func, rhs), i64::checked_mul),
            (Opcode::Imul, Invariant, Linear(slope)) => combine(slope, constant(func, lhs), i64::checked_mul),
            (Opcode::Ishl, Linear(slope), Invariant) => {
                let factor = constant(func, rhs).map(|places| 1 << (places & 63));
                combine(slope, factor, i64::checked_mul)
            }
            _ => Other,
        }
    }
}
