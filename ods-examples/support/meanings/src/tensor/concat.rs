//! `tensor.concat`

use opdef::Ir;
use opdef_interpret::{Datum, Fault, Flow, Machine, Outcome, Tensor};
use opdef_tensor::ConcatOp;

use super::{add_sizes, has_poison};

pub(super) fn concat(op: ConcatOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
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
