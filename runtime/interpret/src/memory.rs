//! Buffers: their lifetimes, and reading and writing them.
//!
//! A stack buffer lives until its function returns or its [scope](Machine::allocation_scope) ends. A loop is no such
//! scope, because no lowering of one releases the stack.

use std::ops::Range;

use opdef::num::{ApFloat, ApInt};
use opdef::{Op, Type};
use rustc_hash::FxHashMap;

use crate::tensor::element_count;
use crate::{Buffer, Datum, Fault, Layout, Machine, MemRef, Outcome, Tensor, typing};

/// Who ends the life of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// The program, with [`Machine::free`].
    Heap,
    /// The machine, at the end of the innermost function or [scope](Machine::allocation_scope).
    Stack,
    /// Nobody.
    Static,
    /// Nobody, and it is never written.
    Constant,
}

#[derive(Debug)]
pub(crate) struct Allocation {
    pub(crate) storage: Storage,
    element: Type,
    pub(crate) cells: Vec<Datum>,
    /// What it counts against the limit on memory.
    weight: u64,
}

/// A global that the run has touched.
#[derive(Debug)]
pub(crate) struct Global {
    pub(crate) memref: MemRef,
    pub(crate) initial: Tensor,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// A buffer that is absent has been released.
    pub(crate) live: FxHashMap<Buffer, Allocation>,
    pub(crate) globals: FxHashMap<Op, Global>,
    buffers_made: u64,
    /// The live stack buffers, oldest first, each with the op that made it.
    stack: Vec<(Buffer, Option<Op>)>,
    live_by_op: FxHashMap<Option<Op>, usize>,
    /// The most stack buffers that were live at once.
    pub(crate) peak_stack: usize,
    /// The most that one op had live at once.
    pub(crate) peak_stack_of_one_op: usize,
}

impl Machine<'_> {
    /// A new buffer that is just large enough for `layout`, and holds poison.
    ///
    /// # Errors
    ///
    /// If a size is negative, or the buffer exceeds a limit.
    pub fn allocate(&mut self, storage: Storage, element: Type, layout: Layout) -> Outcome<MemRef> {
        element_count(&layout.sizes)?;
        let extent = layout.extent();
        let weight = extent.saturating_mul(typing::weight_of_type(element)).saturating_add(1);
        self.hold(weight)?;
        self.take_steps(extent)?;

        let memory = &mut self.memory;
        let buffer = Buffer(memory.buffers_made);
        memory.buffers_made += 1;
        let cells = vec![Datum::Poison; extent as usize];
        memory.live.insert(buffer, Allocation { storage, element, cells, weight });
        if storage == Storage::Stack {
            memory.stack.push((buffer, self.current));
            let of_this_op = memory.live_by_op.entry(self.current).or_default();
            *of_this_op += 1;
            memory.peak_stack_of_one_op = memory.peak_stack_of_one_op.max(*of_this_op);
            memory.peak_stack = memory.peak_stack.max(memory.stack.len());
        }
        Ok(MemRef { buffer, element, byte_shift: 0, layout })
    }

    /// The buffer of the global `symbol`. On first use, `create` gives its storage and what it holds.
    ///
    /// # Errors
    ///
    /// If `create` fails, or the buffer exceeds a limit.
    pub fn global(
        &mut self,
        symbol: Op,
        element: Type,
        create: impl FnOnce(&mut Self) -> Outcome<(Storage, Tensor)>,
    ) -> Outcome<MemRef> {
        if let Some(global) = self.memory.globals.get(&symbol) {
            return Ok(global.memref.clone());
        }
        let (storage, initial) = create(self)?;
        let memref = self.allocate(storage, element, Layout::contiguous(initial.shape()))?;
        self.allocation_mut(memref.buffer)?.cells.clone_from_slice(initial.elements());
        self.memory.globals.insert(symbol, Global { memref: memref.clone(), initial });
        Ok(memref)
    }

    /// Releases the buffer that `memref` views.
    ///
    /// # Errors
    ///
    /// Undefined behaviour, if the buffer is not on the heap or is released already.
    pub fn free(&mut self, memref: &MemRef) -> Outcome<()> {
        if self.allocation(memref.buffer)?.storage != Storage::Heap {
            return Err(Fault::undefined("it frees a buffer that is not on the heap"));
        }
        self.release_buffer(memref.buffer);
        Ok(())
    }

    /// Runs `body`, and then releases the stack buffers that it has made.
    pub fn allocation_scope<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        let height = self.memory.stack.len();
        let result = body(self);
        for (buffer, op) in self.memory.stack.split_off(height) {
            self.memory.live_by_op.entry(op).and_modify(|count| *count -= 1);
            self.release_buffer(buffer);
        }
        result
    }

    fn release_buffer(&mut self, buffer: Buffer) {
        if let Some(allocation) = self.memory.live.remove(&buffer) {
            self.release(allocation.weight);
        }
    }

    /// The element of `memref` at `index`.
    ///
    /// # Errors
    ///
    /// Undefined behaviour, if the index is out of bounds or the buffer is released.
    pub fn load(&self, memref: &MemRef, index: &[i64]) -> Outcome<Datum> {
        let allocation = self.allocation(memref.buffer)?;
        let cells = &allocation.cells[allocation.cells_of(memref, index)?];
        if memref.element == allocation.element { Ok(cells[0].clone()) } else { Ok(from_bytes(memref.element, cells)) }
    }

    /// Replaces the element of `memref` at `index`.
    ///
    /// # Errors
    ///
    /// Undefined behaviour, if the index is out of bounds or the buffer is released or constant.
    pub fn store(&mut self, memref: &MemRef, index: &[i64], element: Datum) -> Outcome<()> {
        let shows_nan_bits = self.allocation(memref.buffer)?.element != memref.element
            && matches!(element, Datum::Float(float) if float.is_nan());
        let element = match element {
            Datum::Float(nan) if shows_nan_bits && self.deviates() => Datum::Float(-nan),
            element => element,
        };
        let allocation = self.allocation_mut(memref.buffer)?;
        if allocation.storage == Storage::Constant {
            return Err(Fault::undefined("it writes to a constant"));
        }
        let range = allocation.cells_of(memref, index)?;
        let cells = &mut allocation.cells[range];
        if memref.element == allocation.element {
            cells[0] = element;
        } else {
            to_bytes(&element, cells);
        }
        Ok(())
    }

    fn allocation(&self, buffer: Buffer) -> Outcome<&Allocation> {
        self.memory.live.get(&buffer).ok_or_else(use_after_free)
    }

    fn allocation_mut(&mut self, buffer: Buffer) -> Outcome<&mut Allocation> {
        self.memory.live.get_mut(&buffer).ok_or_else(use_after_free)
    }
}

fn use_after_free() -> Fault {
    Fault::undefined("it uses a buffer after its release")
}

impl Allocation {
    /// The cells that hold the element of `memref` at `index`.
    fn cells_of(&self, memref: &MemRef, index: &[i64]) -> Outcome<Range<usize>> {
        let count = match memref.element.storage_width() {
            _ if memref.element == self.element => 1,
            Some(width) if self.element == Type::I8 => width.div_ceil(8).next_power_of_two(),
            _ => {
                let viewed = memref.element;
                let own = self.element;
                return Err(Fault::unsupported(format_args!("it views a buffer of '{own}' as one of '{viewed}'")));
            }
        };
        let start = i128::from(memref.layout.position(index)?) * i128::from(count) + i128::from(memref.byte_shift);
        let end = start + i128::from(count);
        if start < 0 || end > self.cells.len() as i128 {
            return Err(Fault::undefined(format_args!("the index {index:?} lies outside the buffer")));
        }
        Ok(start as usize..end as usize)
    }
}

/// Reads little-endian bytes as an integer or a float.
fn from_bytes(ty: Type, cells: &[Datum]) -> Datum {
    let bytes: Option<Vec<u8>> = cells.iter().map(|cell| Some(cell.as_int().ok()?.low_u64() as u8)).collect();
    let (Some(bytes), Some(width)) = (bytes, ty.storage_width()) else { return Datum::Poison };
    let bits = ApInt::from_le_bytes(width, &bytes);
    match ty.float_kind() {
        Some(kind) => ApFloat::from_int_bits(kind, &bits).into(),
        None => bits.into(),
    }
}

fn to_bytes(element: &Datum, cells: &mut [Datum]) {
    let bits = match element {
        Datum::Int(bits) => bits.clone(),
        Datum::Float(float) => float.to_int_bits(),
        _ => return cells.fill(Datum::Poison),
    };
    for (cell, byte) in cells.iter_mut().zip(0..) {
        *cell = bits.shift_right_unsigned(8 * byte).zext(8).into();
    }
}
