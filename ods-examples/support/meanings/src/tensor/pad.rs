//! `tensor.pad`

use opdef::Ir;
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome};
use opdef_tensor::PadOp;

use super::generate::compute;
use super::{add_sizes, has_poison, numbers};

pub(super) fn pad(op: PadOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if has_poison(machine, op.operands(ir))? {
        return Ok(Datum::Poison.into());
    }
    let source = machine.get(op.source(ir))?;
    let source = source.as_tensor()?;
    let low = numbers(machine, op.static_low(ir), op.low(ir))?;
    let high = numbers(machine, op.static_high(ir), op.high(ir))?;
    if let Some(amount) = low.iter().chain(&high).find(|&&amount| amount < 0) {
        return Err(Fault::undefined(format_args!("the padding {amount} is negative")));
    }
    let padded_size = |dim: usize| add_sizes(add_sizes(low[dim], source.shape()[dim])?, high[dim]);
    let shape: Vec<i64> = (0..low.len()).map(padded_size).collect::<Outcome<_>>()?;

    let element = |machine: &mut Machine<'_>, index: &[i64]| {
        let within: Vec<i64> = index.iter().zip(&low).map(|(at, before)| at - before).collect();
        if within.iter().zip(source.shape()).all(|(at, &size)| (0..size).contains(at)) {
            return source.get(&within).cloned();
        }
        compute(machine, op.region(ir), index)
    };
    machine.tensor(&shape, element).map(Flow::from)
}
