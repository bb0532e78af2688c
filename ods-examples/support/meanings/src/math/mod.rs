//! The meanings of the `math` dialect.

mod exact;
mod integer;
mod library;

use opdef::num::ApFloat;
use opdef::prelude::*;
use opdef_arith::FastMath;
use opdef_interpret::{Datum, Machine, Meanings, Outcome};

use crate::arith::{fast_math, or_poison};

pub(crate) fn add(meanings: &mut Meanings) {
    exact::add(meanings);
    integer::add(meanings);
    library::add(meanings);
}

fn flags(op: Op, ir: &Ir) -> Flags<FastMath> {
    op.attr(ir, "fastmath").and_then(FastMath::read).unwrap_or(FastMath::None.into())
}

/// Applies `compute` to each position of the op's `N` float operands, under its flags. `None` is poison.
fn on_floats<const N: usize>(
    op: Op,
    ir: &Ir,
    machine: &mut Machine<'_>,
    compute: impl Fn(&mut Machine<'_>, [ApFloat; N]) -> Outcome<Option<ApFloat>>,
) -> Outcome<Datum> {
    let operands: [Value; N] = std::array::from_fn(|position| op.operands(ir)[position]);
    // Poison as a whole has no shape for the result to take.
    if machine.get_all(&operands)?.iter().any(Datum::is_poison) {
        return Ok(Datum::Poison);
    }
    machine.elementwise(operands, |machine, data| {
        let floats: Vec<ApFloat> = data.iter().filter_map(|datum| datum.as_float().ok()).collect();
        let Ok(numbers) = <[ApFloat; N]>::try_from(floats) else { return Ok(Datum::Poison) };
        let Some(strict) = compute(machine, numbers)? else { return Ok(Datum::Poison) };
        Ok(or_poison(fast_math::result(machine, flags(op, ir), &numbers, strict)))
    })
}
