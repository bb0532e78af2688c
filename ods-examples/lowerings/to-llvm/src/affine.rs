//! `affine`. Its own patterns lower all but the accesses to vectors.

use opdef::prelude::*;
use opdef::types::{MemRefType, VectorType};
use opdef_affine::{AppliesMap, ApplyOp, ValueMap, VectorLoadOp, VectorStoreOp};
use opdef_llvm as llvm;
use opdef_llvm::layout::{Layout, bit_size};

use crate::build::{advance, insert, load, member, poison, product, sum, word};
use crate::memref::Descriptor;
use crate::types::add_typed;

pub(crate) fn add(patterns: &mut Patterns) {
    patterns.include(&opdef_affine::lowering_patterns());
    add_typed(patterns, lower_vector_load);
    add_typed(patterns, lower_vector_store);
}

/// The part of a buffer that a vector covers. Its dimensions run along the last ones of the buffer.
struct Tile {
    rows: Vec<Row>,
    row_type: Type,
    lanes: i64,
    element: Type,
    /// The distance between two lanes, in elements.
    stride: Mixed,
}

struct Row {
    /// Its place in the nested array that stands for the vector.
    position: Vec<i64>,
    address: Value,
}

impl Tile {
    fn locate(rw: &mut Rewriter<'_>, memref: Value, subscripts: &ValueMap, vector: VectorType) -> Option<Self> {
        let (&lanes, outer) = vector.shape().split_last()?;
        let rank = memref.ty(rw).cast::<MemRefType>()?.rank();
        let first_dim = rank.checked_sub(vector.rank()).filter(|_| !vector.is_scalable())?;
        let buffer = Descriptor::of(rw, memref)?;
        let mut indices = Vec::new();
        for &result in subscripts.map.results() {
            let index = rw.create_value(ApplyOp::build(subscripts.map.with_results([result]), &subscripts.operands));
            indices.push(rw.converted(index));
        }

        let start = buffer.address(rw, &indices);
        let mut offsets = vec![(Vec::new(), Mixed::Static(0))];
        for (dim, &size) in outer.iter().enumerate() {
            let stride = buffer.stride(rw, first_dim + dim);
            for (position, offset) in std::mem::take(&mut offsets) {
                for index in 0..size {
                    let step = product(rw, index, stride);
                    offsets.push(([&position[..], &[index]].concat(), sum(rw, offset, step)));
                }
            }
        }
        let element = buffer.element();
        let row =
            |(position, offset): (Vec<i64>, Mixed)| Row { position, address: advance(rw, start, element, offset) };
        let rows = offsets.into_iter().map(row).collect();
        let row_type = VectorType::new(&[lanes], element).into();
        Some(Self { rows, row_type, lanes, element, stride: buffer.stride(rw, rank - 1) })
    }

    /// The alignment of a row, if it lies in memory as an LLVM vector does: with no gaps.
    fn packed_alignment(&self) -> Option<i64> {
        let layout = Layout::of(self.element)?;
        let is_packed = self.stride == Mixed::Static(1) && bit_size(self.element) == Some(layout.size * 8);
        is_packed.then_some(layout.align.cast_signed())
    }

    fn lane_address(&self, b: &mut Builder<'_>, row: &Row, lane: i64) -> Value {
        let offset = product(b, lane, self.stride);
        advance(b, row.address, self.element, offset)
    }

    fn load_row(&self, b: &mut Builder<'_>, row: &Row) -> Value {
        if let Some(alignment) = self.packed_alignment() {
            return b.create_value(llvm::LoadOp::build(row.address).alignment(alignment).returning(self.row_type));
        }
        let mut result = poison(b, self.row_type);
        for lane in 0..self.lanes {
            let address = self.lane_address(b, row, lane);
            let insertion = llvm::InsertElementOp::build(result, load(b, address, self.element), word(b, lane));
            result = b.create_value(insertion);
        }
        result
    }

    fn store_row(&self, b: &mut Builder<'_>, row: &Row, value: Value) {
        if let Some(alignment) = self.packed_alignment() {
            b.create(llvm::StoreOp::build(value, row.address).alignment(alignment));
            return;
        }
        for lane in 0..self.lanes {
            let element = llvm::ExtractElementOp::build(value, word(b, lane));
            let address = self.lane_address(b, row, lane);
            b.create(llvm::StoreOp::build(element, address));
        }
    }
}

fn lower_vector_load(op: VectorLoadOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let vector = op.result_type(rw);
    let tile = Tile::locate(rw, op.memref(rw), &op.value_map(rw), vector)?;
    let result = if vector.rank() == 1 {
        tile.load_row(rw, &tile.rows[0])
    } else {
        let ty = rw.convert_type(vector.into());
        let start = poison(rw, ty);
        tile.rows.iter().fold(start, |so_far, row| {
            let value = tile.load_row(rw, row);
            insert(rw, so_far, &row.position, value)
        })
    };
    rw.replace(op, result)
}

fn lower_vector_store(op: VectorStoreOp, rw: &mut Rewriter<'_>) -> Option<()> {
    let tile = Tile::locate(rw, op.memref(rw), &op.value_map(rw), op.value_type(rw))?;
    let whole = rw.converted(op.value(rw));
    for row in &tile.rows {
        let value = if row.position.is_empty() { whole } else { member(rw, whole, &row.position, tile.row_type) };
        tile.store_row(rw, row, value);
    }
    rw.erase(op)
}
