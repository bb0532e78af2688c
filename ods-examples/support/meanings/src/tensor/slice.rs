//! The ops on strided parts of a tensor.

use opdef::Ir;
use opdef::interfaces::{Mixed, OffsetSizeAndStride};
use opdef::types::RankedTensorType;
use opdef_interpret::{Datum, Fault, Flow, Machine, Meanings, Outcome, Tensor, indices};
use opdef_tensor::{ExtractSliceOp, InsertSliceOp};

use super::{has_poison, numbers};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(extract_slice).add(insert_slice);
}

/// The part of a tensor that an op selects in one run.
#[derive(Debug)]
pub(crate) struct Slice {
    offsets: Vec<i64>,
    sizes: Vec<i64>,
    strides: Vec<i64>,
    /// The shape of the part as a tensor of its own, which may lack sizes of 1.
    shape: Vec<i64>,
}

impl Slice {
    /// The slice of `op`, whose part has the type `part`.
    pub(crate) fn of(
        op: impl OffsetSizeAndStride,
        part: RankedTensorType,
        ir: &Ir,
        machine: &Machine<'_>,
    ) -> Outcome<Self> {
        let [offsets, sizes, strides] =
            [op.mixed_offsets(ir), op.mixed_sizes(ir), op.mixed_strides(ir)].map(Mixed::split);
        Ok(Self {
            offsets: numbers(machine, &offsets.0, &offsets.1)?,
            sizes: numbers(machine, &sizes.0, &sizes.1)?,
            strides: numbers(machine, &strides.0, &strides.1)?,
            // Only static sizes are left out, so the dynamic ones keep their order.
            shape: numbers(machine, part.shape(), &sizes.1)?,
        })
    }

    /// Checks that the slice lies within `whole`. A dimension of size 0 may start just past the end.
    fn check_bounds(&self, whole: &Tensor) -> Outcome<()> {
        for (dim, &limit) in whole.shape().iter().enumerate() {
            let offset = self.offsets[dim];
            let size = self.sizes[dim];
            let stride = self.strides[dim];
            let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
            let fits = match size {
                ..0 => false,
                0 => (0..=limit).contains(&offset),
                1.. => (0..limit).contains(&offset) && (0..i128::from(limit)).contains(&last),
            };
            if !fits {
                return Err(Fault::undefined(format_args!(
                    "the slice with offset {offset}, size {size} and stride {stride} is out of bounds for dimension \
                     {dim} of the shape {:?}",
                    whole.shape()
                )));
            }
        }
        Ok(())
    }

    /// The index in the whole tensor of the slice's element at `index`.
    fn locate(&self, index: &[i64]) -> Vec<i64> {
        (0..index.len()).map(|dim| self.offsets[dim] + index[dim] * self.strides[dim]).collect()
    }

    /// The index of each element in a tensor that the slice lies within, in row-major order.
    pub(crate) fn indices(&self) -> impl Iterator<Item = Vec<i64>> {
        indices(&self.sizes).map(|index| self.locate(&index))
    }

    /// A copy of `dest` with `source` in place of the slice.
    pub(crate) fn insert(&self, source: &Datum, dest: &Datum, machine: &mut Machine<'_>) -> Outcome<Datum> {
        let (Datum::Tensor(source), Datum::Tensor(dest)) = (source, dest) else { return Ok(Datum::Poison) };
        self.check_bounds(dest)?;
        if source.shape() != self.shape {
            let found = source.shape();
            let wanted = &self.shape;
            return Err(Fault::undefined(format_args!("the source has the shape {found:?}, and the slice {wanted:?}")));
        }
        if self.sizes.iter().zip(&self.strides).any(|(&size, &stride)| size > 1 && stride == 0) {
            return Err(Fault::undefined("a stride of 0 writes an element twice"));
        }
        machine.take_steps(dest.elements().len() as u64)?;
        let mut updated = dest.clone();
        for (index, element) in self.indices().zip(source.elements()) {
            updated.set(&index, element.clone())?;
        }
        Ok(updated.into())
    }
}

fn extract_slice(op: ExtractSliceOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let Datum::Tensor(source) = machine.get(op.source(ir))? else { return Ok(Datum::Poison.into()) };
    let slice = Slice::of(op, op.result_type(ir), ir, machine)?;
    slice.check_bounds(&source)?;
    let part = machine.tensor(&slice.sizes, |_, index| source.get(&slice.locate(index)).cloned())?;
    part.reshape(&slice.shape).map(Flow::from)
}

fn insert_slice(op: InsertSliceOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    if has_poison(machine, &[op.source(ir), op.dest(ir)])? {
        return Ok(Datum::Poison.into());
    }
    let slice = Slice::of(op, op.source_type(ir), ir, machine)?;
    slice.insert(&machine.get(op.source(ir))?, &machine.get(op.dest(ir))?, machine).map(Flow::from)
}
