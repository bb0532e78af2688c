//! The ops that make a tensor, from elements or from smaller tensors.

use opdef::{Ir, Region};
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome, Tensor};
use opdef_tensor::{ConcatOp, EmptyOp, FromElementsOp, GenerateOp, PadOp, SplatOp};

use super::{has_poison, numbers};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(empty).add(splat).add(from_elements).add(generate).add(pad).add(concat);
}

fn empty(op: EmptyOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if has_poison(machine, op.dynamic_sizes(ir))? {
        return Ok(Datum::Poison.into());
    }
    let shape = numbers(machine, op.result_type(ir).shape(), op.dynamic_sizes(ir))?;
    machine.tensor(&shape, |_, _| Ok(Datum::Poison)).map(Flow::from)
}

fn splat(op: SplatOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if has_poison(machine, op.dynamic_sizes(ir))? {
        return Ok(Datum::Poison.into());
    }
    let shape = numbers(machine, op.aggregate_type(ir).shape(), op.dynamic_sizes(ir))?;
    machine.tensor(&shape, |machine, _| machine.get(op.input(ir))).map(Flow::from)
}

fn from_elements(op: FromElementsOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let mut elements = machine.get_all(op.elements(ir))?.into_iter();
    let next =
        |_: &mut Machine<'_>, _: &[i64]| elements.next().ok_or_else(|| Fault::unsupported("it lacks an element"));
    machine.tensor(op.result_type(ir).shape(), next).map(Flow::from)
}

/// Runs `body` for the element at `index`.
fn compute(machine: &mut Machine<'_>, body: Region, index: &[i64]) -> Outcome<Datum> {
    let mut yielded = machine.run_region(body, index.iter().copied().map(Datum::index).collect())?;
    yielded.pop().ok_or_else(|| Fault::unsupported("its body yields no element"))
}

fn generate(op: GenerateOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let shape = numbers(machine, op.result_type(ir).shape(), op.dynamic_extents(ir))?;
    machine.tensor(&shape, |machine, index| compute(machine, op.body(ir), index)).map(Flow::from)
}

fn add_sizes(a: i64, b: i64) -> Outcome<i64> {
    a.checked_add(b).ok_or_else(|| Fault::unsupported("a size of its result overflows"))
}

fn pad(op: PadOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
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

fn concat(op: ConcatOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if has_poison(machine, op.inputs(ir))? {
        return Ok(Datum::Poison.into());
    }
    let inputs = machine.get_all(op.inputs(ir))?;
    let inputs: Vec<&Tensor> = inputs.iter().map(Datum::as_tensor).collect::<Outcome<_>>()?;
    let dim = op.dim(ir) as usize;

    let first = inputs[0].shape();
    let mut shape = first.to_vec();
    shape[dim] = 0;
    let mut starts = Vec::new();
    for input in &inputs {
        let own = input.shape();
        if (0..own.len()).any(|other| other != dim && own[other] != first[other]) {
            return Err(Fault::undefined(format_args!("the shapes {first:?} and {own:?} cannot be joined")));
        }
        starts.push(shape[dim]);
        shape[dim] = add_sizes(shape[dim], own[dim])?;
    }

    let element = |_: &mut Machine<'_>, index: &[i64]| {
        let part = starts.partition_point(|&start| start <= index[dim]) - 1;
        let mut within = index.to_vec();
        within[dim] -= starts[part];
        inputs[part].get(&within).cloned()
    };
    machine.tensor(&shape, element).map(Flow::from)
}
