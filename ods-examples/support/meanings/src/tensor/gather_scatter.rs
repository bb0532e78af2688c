//! The ops on the slices at a list of coordinates.

use std::collections::HashSet;

use opdef::Ir;
use opdef::types::RankedTensorType;
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome, Tensor, indices};
use opdef_tensor::{GatherOp, ScatterOp};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(gather).add(scatter);
}

/// The slices of a tensor at a list of coordinates.
struct Selection {
    /// The dimensions that the coordinates index.
    dims: Vec<usize>,
    /// One number for each of `dims`, for one slice after another.
    coordinates: Vec<i64>,
    /// The shape of the list of slices.
    list: Vec<i64>,
    /// The shape of one slice, which has size 1 in `dims`.
    slice: Vec<i64>,
}

impl Selection {
    fn new(indexed: &Tensor, coordinates: &Datum, dims: &[i64], is_unique: bool) -> Outcome<Self> {
        let dims: Vec<usize> = dims.iter().map(|&dim| dim as usize).collect();
        let coordinates = coordinates.as_tensor()?;
        let list = coordinates.shape().split_last().map_or(&[][..], |(_, list)| list).to_vec();
        let coordinates: Vec<i64> = coordinates.elements().iter().map(Datum::as_i64).collect::<Outcome<_>>()?;

        let shape = indexed.shape();
        let mut seen = HashSet::new();
        for point in coordinates.chunks(dims.len()) {
            if !point.iter().zip(&dims).all(|(at, &dim)| (0..shape[dim]).contains(at)) {
                let what = format_args!("the coordinates {point:?} are out of bounds for the shape {shape:?}");
                return Err(Fault::undefined(what));
            }
            if is_unique && !seen.insert(point) {
                return Err(Fault::undefined(format_args!("the coordinates {point:?} are not unique")));
            }
        }
        let slice = (0..shape.len()).map(|dim| if dims.contains(&dim) { 1 } else { shape[dim] }).collect();
        Ok(Self { dims, coordinates, list, slice })
    }

    /// The shape of all slices together. The rank of their type `ty` says whether it keeps the indexed dimensions.
    fn shape(&self, ty: RankedTensorType) -> Vec<i64> {
        let keeps_all = ty.rank() == self.list.len() + self.slice.len();
        let kept = (0..self.slice.len()).filter(|dim| keeps_all || !self.dims.contains(dim));
        self.list.iter().copied().chain(kept.map(|dim| self.slice[dim])).collect()
    }

    /// The index of each selected element, for one slice after another.
    fn indices(&self) -> impl Iterator<Item = Vec<i64>> {
        self.coordinates.chunks(self.dims.len()).flat_map(move |point| {
            indices(&self.slice).map(move |mut index| {
                for (&dim, &at) in self.dims.iter().zip(point) {
                    index[dim] = at;
                }
                index
            })
        })
    }
}

fn gather(op: GatherOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(source) = machine.get(op.source(ir))? else { return Ok(Datum::Poison.into()) };
    let selection = Selection::new(&source, &machine.get(op.indices(ir))?, op.gather_dims(ir), op.unique(ir))?;
    let mut selected = selection.indices();
    let next = |_: &mut Machine<'_>, _: &[i64]| source.get(&selected.next().unwrap_or_default()).cloned();
    machine.tensor(&selection.shape(op.result_type(ir)), next).map(Flow::from)
}

fn scatter(op: ScatterOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(source) = machine.get(op.source(ir))? else { return Ok(Datum::Poison.into()) };
    let Datum::Tensor(mut dest) = machine.get(op.dest(ir))? else { return Ok(Datum::Poison.into()) };
    let selection = Selection::new(&dest, &machine.get(op.indices(ir))?, op.scatter_dims(ir), true)?;
    let found = source.shape();
    let wanted = selection.shape(op.source_type(ir));
    if found != wanted {
        return Err(Fault::undefined(format_args!("the source has the shape {found:?}, and the slices {wanted:?}")));
    }
    machine.take_steps(dest.elements().len() as u64)?;
    for (index, element) in selection.indices().zip(source.elements()) {
        dest.set(&index, element.clone())?;
    }
    Ok(dest.into())
}
