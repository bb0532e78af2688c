//! Runs consecutive iterations of a simple loop side by side, in the lanes of 128-bit vectors.
//!
//! - The counter goes up by one, and each access moves on by its own size.
//! - The guard tests that no store comes within one round of iterations of another access, unless both have the same
//!   address in the same iteration.
//! - Every other parameter is an integer reduction, whose order does not matter. That of a float sum does.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Function, InstBuilder, Opcode, Value};

use super::counted::{Evolution, SimpleLoop};
use super::fast_loop::{Copies, FastLoop};
use super::graph::{Access, Values, opcode};
use super::hoist::places;
use super::lanes::{Lanes, REGISTER_BYTES, registers_of};
use crate::emit::plain_access;

/// The registers that a value of the widest type takes in one round.
const REGISTERS: u32 = 4;
/// The most pairs of accesses that the guard compares.
const MAX_CHECKS: usize = 16;

/// A parameter that each iteration combines with an `operand`, and uses for nothing else.
struct Reduction {
    index: usize,
    opcode: Opcode,
    operand: Value,
}

pub(super) fn vectorize(func: &mut Function, original: &SimpleLoop) -> Option<()> {
    let counter = &original.counter;
    let is_consecutive =
        |access: &Access| original.evolution(access.address) == Evolution::Linear(Some(access.ty.bytes().into()));
    if counter.step != 1 || !original.accesses.iter().all(is_consecutive) {
        return None;
    }
    let others = (0..original.parameters.len()).filter(|&index| index != counter.index);
    let reductions: Vec<Reduction> = others.map(|index| reduction(func, original, index)).collect::<Option<_>>()?;
    let reduced_types = reductions.iter().map(|reduction| func.dfg.value_type(reduction.operand));
    let sizes = original.accesses.iter().map(|access| access.ty).chain(reduced_types).map(|ty| ty.bytes());
    let count = (REGISTER_BYTES / sizes.clone().min()?).max(REGISTERS * REGISTER_BYTES / sizes.max()?);
    if counter.trip_count(func).is_some_and(|trips| trips < count.into()) {
        return None;
    }

    let mut fast = FastLoop::new(func, original, count.into());
    require_independence(&mut fast, count)?;
    let limit = fast.limit(count.into());
    let mut arguments = Values::from_slice(&[fast.initial[counter.index]]);
    for reduction in &reductions {
        let initial = fast.initial[reduction.index];
        let (ty, registers) = registers_of(fast.type_of(initial), count)?;
        // The other reductions are idempotent, so every lane may start from the initial value.
        let is_idempotent = !matches!(reduction.opcode, Opcode::Iadd | Opcode::Bxor);
        let start = if is_idempotent { initial } else { fast.cursor.ins().iconst(ty.lane_type(), 0) };
        arguments.extend(std::iter::repeat_n(fast.cursor.ins().splat(ty, start), registers));
    }

    let (body, parameters) = fast.enter(&arguments);
    let mut lanes = Lanes::new(&mut fast, count, Copies::from_iter([(counter.value, parameters[0])]));
    for &access in &original.accesses {
        access_lanes(&mut lanes, access, count)?;
    }
    let mut next = Values::from_slice(&[lanes.fast.cursor.ins().iadd_imm_u(parameters[0], i64::from(count))]);
    let mut partial_results = Vec::new();
    for reduction in &reductions {
        let start = next.len();
        for operand in lanes.of(reduction.operand)? {
            let so_far = parameters[next.len()];
            next.push(lanes.fast.binary(reduction.opcode, so_far, operand));
        }
        partial_results.push(start..next.len());
    }
    fast.repeat(body, &next, next[0], limit);

    let mut state = fast.initial.clone();
    state[counter.index] = next[0];
    for (reduction, registers) in reductions.iter().zip(partial_results) {
        let vector = next[registers].iter().copied().reduce(|lhs, rhs| fast.binary(reduction.opcode, lhs, rhs))?;
        for lane in 0..fast.type_of(vector).lane_count() {
            let partial = fast.cursor.ins().extractlane(vector, lane as u8);
            state[reduction.index] = fast.binary(reduction.opcode, state[reduction.index], partial);
        }
    }
    fast.finish(&state);
    Some(())
}

/// Any other use of the parameter is found later, when [`Lanes`] has no vector for it.
fn reduction(func: &Function, original: &SimpleLoop, index: usize) -> Option<Reduction> {
    use Opcode::{Band, Bor, Bxor, Iadd, Smax, Smin, Umax, Umin};

    let parameter = original.parameters[index];
    let inst = func.dfg.value_def(original.next[index]).inst()?;
    let opcode = opcode(func, inst);
    if !matches!(opcode, Iadd | Band | Bor | Bxor | Smin | Smax | Umin | Umax)
        || !func.dfg.value_type(parameter).is_int()
    {
        return None;
    }
    match *func.dfg.inst_args(inst) {
        [lhs, operand] if lhs == parameter => Some(Reduction { index, opcode, operand }),
        [operand, rhs] if rhs == parameter => Some(Reduction { index, opcode, operand }),
        _ => None,
    }
}

fn require_independence(fast: &mut FastLoop<'_>, count: u32) -> Option<()> {
    let places = places(fast.original);
    let mut pairs = Vec::new();
    for (index, &first) in places.iter().enumerate() {
        let conflicts = places[index + 1..].iter().filter(|second| first.stored.is_some() || second.stored.is_some());
        pairs.extend(conflicts.map(|&second| (first, second)));
    }
    if pairs.len() > MAX_CHECKS {
        return None;
    }
    let start = fast.initial[fast.original.counter.index];
    for (first, second) in pairs {
        if first.ty.bytes() != second.ty.bytes() {
            fast.require_apart(first, second);
            continue;
        }
        // The two move at one speed, so their distance stays. Less one, a distance of 0 wraps round and passes.
        let round = i64::from(count * first.ty.bytes());
        let [first, second] = [first, second].map(|access| fast.address_at(access, start));
        let difference = fast.cursor.ins().isub(first, second);
        let distance = fast.cursor.ins().iabs(difference);
        let gap = fast.cursor.ins().iadd_imm_s(distance, -1);
        let is_safe = fast.cursor.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, gap, round - 1);
        fast.require(is_safe);
    }
    Some(())
}

fn access_lanes(lanes: &mut Lanes<'_, '_>, access: Access, count: u32) -> Option<()> {
    let (ty, registers) = registers_of(access.ty, count)?;
    let address = lanes.first(access.address);
    let offset_of = |register: usize| access.offset.checked_add(register as i32 * REGISTER_BYTES as i32);
    let Some(stored) = access.stored else {
        let mut loaded = Values::new();
        for register in 0..registers {
            loaded.push(lanes.fast.cursor.ins().load(ty, plain_access(), address, offset_of(register)?));
        }
        lanes.define(lanes.fast.cursor.func.dfg.first_result(access.inst), loaded);
        return Some(());
    };
    for (register, value) in lanes.of(stored)?.into_iter().enumerate() {
        lanes.fast.cursor.ins().store(plain_access(), value, address, offset_of(register)?);
    }
    Some(())
}
