//! Runs several iterations of a small loop for each test of its counter.

use cranelift_codegen::ir::{Function, InstBuilder};

use super::counted::{Evolution, SimpleLoop};
use super::fast_loop::{Copies, FastLoop};

const FACTOR: u64 = 4;
/// The most instructions in the new body.
const MAX_SIZE: u64 = 128;

pub(super) fn unroll(func: &mut Function, original: &SimpleLoop) {
    let fits = |factor: u64| factor.saturating_mul(original.insts.len() as u64) <= MAX_SIZE;
    let whole = original.counter.trip_count(func).filter(|&trips| fits(trips));
    let factor = whole.unwrap_or(FACTOR);
    if factor == 0 || !fits(factor) {
        return;
    }

    let factor = factor as i64;
    let counter = &original.counter;
    let mut fast = FastLoop::new(func, original, factor);
    let limit = fast.limit(factor);
    let initial = fast.initial.clone();
    let (body, mut state) = fast.enter(&initial);
    let count = state[counter.index];
    let mut addresses = Copies::from_iter([(counter.value, count)]);
    for iteration in 0..factor {
        let mut copies: Copies = original.parameters.iter().copied().zip(state).collect();
        for access in &original.accesses {
            // An address a constant away from that of the first iteration costs no instruction.
            if let Evolution::Linear(Some(slope)) = original.evolution(access.address) {
                let base = fast.value(&mut addresses, access.address);
                let address = fast.cursor.ins().iadd_imm_s(base, slope.wrapping_mul(iteration * counter.step));
                copies.insert(access.address, address);
            }
            fast.copy(&mut copies, access.inst);
        }
        state = fast.next(&mut copies);
        state[counter.index] = fast.cursor.ins().iadd_imm_u(count, (iteration + 1) * counter.step);
    }
    if whole.is_none() {
        fast.repeat(body, &state, state[counter.index], limit);
    }
    fast.finish(&state);
}
