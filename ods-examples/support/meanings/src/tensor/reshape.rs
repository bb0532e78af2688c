//! The ops that keep the elements of a tensor, and change its type or its shape.

use opdef::Ir;
use opdef::num::ApFloat;
use opdef::prelude::{ArrayOf, I64ArrayAttr};
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome};
use opdef_tensor::{BitcastOp, CastOp, CollapseShapeOp, ExpandShapeOp, ReshapeOp};

use super::numbers;

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(cast).add(bitcast).add(reshape).add(expand_shape).add(collapse_shape);
}

fn cast(op: CastOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    machine.get(op.source(ir)).map(Flow::from)
}

fn bitcast(op: BitcastOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let float_kind = op.dest_type(ir).shaped().element().float_kind();
    let reinterpreted = machine.elementwise([op.source(ir)], |machine, [element]| {
        let bits = match element {
            Datum::Int(bits) => bits.clone(),
            // The op that made a NaN was free to choose its bits.
            Datum::Float(float) if float.is_nan() && machine.deviates() => (-*float).to_int_bits(),
            Datum::Float(float) => float.to_int_bits(),
            _ => return Ok(Datum::Poison),
        };
        Ok(match float_kind {
            Some(kind) => ApFloat::from_int_bits(kind, &bits).into(),
            None => bits.into(),
        })
    });
    reinterpreted.map(Flow::from)
}

fn reshape(op: ReshapeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(source) = machine.get(op.source(ir))? else { return Ok(Datum::Poison.into()) };
    let shape = machine.get(op.shape(ir))?;
    let shape: Vec<i64> = shape.as_tensor()?.elements().iter().map(Datum::as_i64).collect::<Outcome<_>>()?;
    source.reshape(&shape).map(Flow::from)
}

/// The shape that `groups` make of `expanded`, unless a size overflows.
fn collapsed(groups: ArrayOf<I64ArrayAttr>, expanded: &[i64]) -> Option<Vec<i64>> {
    let product = |group: ArrayOf<_>| {
        let sizes: Vec<i64> = group.into_iter().map(|dim: i64| expanded[dim as usize]).collect();
        if sizes.contains(&0) { Some(0) } else { sizes.into_iter().try_fold(1, i64::checked_mul) }
    };
    groups.into_iter().map(product).collect()
}

fn expand_shape(op: ExpandShapeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(source) = machine.get(op.src(ir))? else { return Ok(Datum::Poison.into()) };
    let shape = numbers(machine, op.static_output_shape(ir), op.output_shape(ir))?;
    if collapsed(op.reassociation(ir), &shape).as_deref() != Some(source.shape()) {
        return Err(Fault::undefined(format_args!("the shape {:?} does not split into {shape:?}", source.shape())));
    }
    source.reshape(&shape).map(Flow::from)
}

fn collapse_shape(op: CollapseShapeOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(source) = machine.get(op.src(ir))? else { return Ok(Datum::Poison.into()) };
    let shape = collapsed(op.reassociation(ir), source.shape());
    let shape = shape.ok_or_else(|| Fault::unsupported("a size of its result overflows"))?;
    source.reshape(&shape).map(Flow::from)
}
