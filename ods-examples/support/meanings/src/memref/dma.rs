//! Transfers. Each one is done as soon as it starts, which a program that waits for it cannot tell.

use opdef::types::MemRefType;
use opdef::{Ir, Value};
use opdef_interpret::{Fault, Flow, Machine, Meanings, MemRef, Outcome};
use opdef_memref::{DmaStartOp, DmaWaitOp, Subscripted};

pub(super) fn add(meanings: &mut Meanings) {
    meanings.add(start).add(wait);
}

/// One end of a transfer: chunks of elements that follow each other in row-major order.
pub(crate) struct End {
    memref: MemRef,
    /// The number of its memory space.
    space: Option<i64>,
    first: Vec<i64>,
    /// The distance from the start of one chunk to that of the next.
    stride: i64,
    chunk_length: i64,
}

impl End {
    /// The elements of `memref` from the index `first` on, which must be in bounds.
    pub(crate) fn new(ir: &Ir, machine: &Machine<'_>, memref: Value, first: Vec<i64>) -> Outcome<Self> {
        let space = space_number(ir, memref);
        let memref = machine.get(memref)?.as_memref()?.clone();
        machine.load(&memref, &first)?;
        Ok(Self { memref, space, first, stride: 1, chunk_length: 1 })
    }

    fn contiguous(ir: &Ir, machine: &Machine<'_>, element: Subscripted<'_>) -> Outcome<Self> {
        Self::new(ir, machine, element.memref, machine.get_i64s(element.indices)?)
    }

    /// The index of the element that is transferred after `count` others.
    fn index(&self, count: i64) -> Outcome<Vec<i64>> {
        let chunk = i128::from(count / self.chunk_length);
        let mut carry = chunk * i128::from(self.stride) + i128::from(count % self.chunk_length);
        let mut index = self.first.clone();
        for (at, &size) in index.iter_mut().zip(&self.memref.layout.sizes).rev() {
            let sum = carry + i128::from(*at);
            *at = sum.rem_euclid(size.into()) as i64;
            carry = sum.div_euclid(size.into());
        }
        if carry != 0 {
            return Err(Fault::undefined("the transfer runs out of bounds"));
        }
        Ok(index)
    }
}

fn start(op: DmaStartOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    let transfer = op.transfer(ir).map_err(|_| Fault::unsupported("its operands do not fit their roles"))?;
    End::contiguous(ir, machine, transfer.tag)?;
    let source = End::contiguous(ir, machine, transfer.source)?;
    let destination = End::contiguous(ir, machine, transfer.destination)?;
    copy(machine, source, destination, transfer.count, transfer.stride)
}

/// Copies `count` elements. `chunks` are the stride and the length of a chunk.
pub(crate) fn copy(
    machine: &mut Machine<'_>,
    mut source: End,
    mut destination: End,
    count: Value,
    chunks: Option<[Value; 2]>,
) -> Outcome<Flow> {
    if source.memref.element != destination.memref.element {
        return Err(Fault::unsupported("the element types of its buffers differ"));
    }
    if let Some([stride, chunk_length]) = chunks {
        // The stride is for the slower memory, which has the lower number.
        let slower = match (source.space, destination.space) {
            (Some(from), Some(to)) if from < to => &mut source,
            (Some(from), Some(to)) if from > to => &mut destination,
            _ => return Err(Fault::unsupported("its memory spaces do not say which buffer the stride is for")),
        };
        slower.stride = machine.get(stride)?.as_i64()?;
        slower.chunk_length = machine.get(chunk_length)?.as_i64()?;
        if slower.chunk_length <= 0 {
            return Err(Fault::undefined("its chunks have no elements"));
        }
    }

    let count = machine.get(count)?.as_i64()?;
    let elements = machine.tensor(&[count], |machine, at| machine.load(&source.memref, &source.index(at[0])?))?;
    for (element, at) in elements.elements().iter().zip(0..) {
        machine.store(&destination.memref, &destination.index(at)?, element.clone())?;
    }
    Ok(Flow::NEXT)
}

fn space_number(ir: &Ir, memref: Value) -> Option<i64> {
    memref.ty(ir).cast::<MemRefType>()?.memory_space().map_or(Some(0), |space| space.as_i64())
}

fn wait(op: DmaWaitOp, ir: &Ir, machine: &mut Machine<'_>) -> Outcome<Flow> {
    End::contiguous(ir, machine, Subscripted { memref: op.tag(ir), indices: op.tag_indices(ir) })?;
    Ok(Flow::NEXT)
}
