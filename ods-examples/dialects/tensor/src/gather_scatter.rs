//! Reading and writing slices at the coordinates that another tensor lists.

use opdef::ensure;
use opdef::prelude::*;
use opdef::types::RankedTensorType;

use crate::{fold_splat, with_shape};

/// Returns the slices of `source` at a list of coordinates.
///
/// The last dimension of `indices` holds a coordinate for each of `gather_dims`. The result has the other dimensions of
/// `indices`, and then those of a slice. Of these, the gathered ones have size 1, or are all left out.
///
/// ```mlir
/// func.func @rows(%table: tensor<100x8xf32>, %which: tensor<5x1xindex>) -> tensor<5x8xf32> {
///   %rows = tensor.gather %table[%which] gather_dims([0]) : (tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<5x8xf32>
///   return %rows : tensor<5x8xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable],
    result_name = "gather",
    format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? \
              attr-dict `:` functional-type(operands, results)"
)]
pub struct GatherOp {
    source: Operand<AnyRankedTensor>,
    indices: Operand<RankedTensorOf<AnySignlessIntegerOrIndex>>,
    /// The dimensions of `source` that the coordinates index, in rising order.
    gather_dims: Attr<DenseI64ArrayAttr>,
    /// Promises that no coordinates occur twice.
    unique: Flag,
    result: OpResult<AnyRankedTensor>,
}

/// Returns a copy of `dest` with the slices at a list of coordinates replaced.
///
/// `source` holds the new slices, in the shape in which a `tensor.gather` would return the old ones.
///
/// ```mlir
/// func.func @set_rows(%table: tensor<100x8xf32>, %which: tensor<5x1xindex>, %rows: tensor<5x8xf32>) {
///   %updated = tensor.scatter %rows into %table[%which] scatter_dims([0]) unique
///       : (tensor<5x8xf32>, tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<100x8xf32>
///   return
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable],
    result_name = "scatter",
    format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? \
              attr-dict `:` functional-type(operands, results)"
)]
pub struct ScatterOp {
    source: Operand<AnyRankedTensor>,
    dest: Operand<AnyRankedTensor>,
    indices: Operand<RankedTensorOf<AnySignlessIntegerOrIndex>>,
    /// The dimensions of `dest` that the coordinates index, in rising order.
    scatter_dims: Attr<DenseI64ArrayAttr>,
    /// Promises that no coordinates occur twice. It must be set.
    unique: Flag,
    result: OpResult<AnyRankedTensor>,
}

impl GatherOp {
    /// The type of the slices of `source` at `indices`, with the sorted `dims` left out if `is_reduced`.
    pub fn gathered_type(
        source: RankedTensorType,
        indices: RankedTensorType,
        dims: &[i64],
        is_reduced: bool,
    ) -> RankedTensorType {
        let size =
            |(dim, &size)| if dims.binary_search(&dim).is_ok() { (!is_reduced).then_some(1) } else { Some(size) };
        let list = indices.shape().split_last().map_or(&[][..], |(_, list)| list).iter().copied();
        with_shape(source, &list.chain((0..).zip(source.shape()).filter_map(size)).collect::<Vec<_>>())
    }
}

/// Where an op reads or writes.
struct Coordinates {
    indexed: RankedTensorType,
    indices: RankedTensorType,
    dims: &'static [i64],
}

impl Coordinates {
    /// Messages call the indexed tensor its `role`.
    fn verify_dims(&self, ir: &Ir, op: Op, role: &str) -> Result<()> {
        let name = op.name(ir).mnemonic();
        let dims = self.dims;
        let rank = self.indexed.rank();
        ensure!(!dims.is_empty(), op, ir, "{name}_dims must be non-empty");
        ensure!(dims.len() <= rank, op, ir, "{name}_dims overflow {role} rank");
        let has_coordinates = self.indices.shape().last() == Some(&(dims.len() as i64));
        ensure!(has_coordinates, op, ir, "{name}_dims length must match the size of last dimension of indices");
        for &dim in dims {
            ensure!(dim >= 0, op, ir, "{name}_dims value must be non-negative");
            ensure!(dim < rank as i64, op, ir, "{name}_dims value must be smaller than {role} rank");
        }
        ensure!(dims.is_sorted_by(|a, b| a < b), op, ir, "{name}_dims values must be strictly increasing");
        Ok(())
    }

    /// Messages call the tensor of `slices` its `role`.
    fn verify_slices(&self, ir: &Ir, op: Op, role: &str, slices: RankedTensorType) -> Result<()> {
        let [full, reduced] =
            [false, true].map(|is_reduced| GatherOp::gathered_type(self.indexed, self.indices, self.dims, is_reduced));
        ensure!(
            slices == full || slices == reduced,
            op,
            ir,
            "{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{slices}')"
        );
        Ok(())
    }
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let at =
            Coordinates { indexed: self.source_type(ir), indices: self.indices_type(ir), dims: self.gather_dims(ir) };
        at.verify_dims(ir, *self, "source")?;
        at.verify_slices(ir, *self, "result", self.result_type(ir))
    }
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let at =
            Coordinates { indexed: self.dest_type(ir), indices: self.indices_type(ir), dims: self.scatter_dims(ir) };
        at.verify_dims(ir, *self, "dest")?;
        ensure!(self.unique(ir), self, ir, "requires 'unique' attribute to be set");
        at.verify_slices(ir, *self, "source", self.source_type(ir))?;
        let dest = self.dest(ir).ty(ir);
        let result = self.result(ir).ty(ir);
        let fits =
            dest.element_type_or_self() == result.element_type_or_self() && dest.has_shape_compatible_with(result);
        ensure!(fits, self, ir, "result type '{result}' does not match dest type '{dest}'");
        Ok(())
    }
}

impl Fold for GatherOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        fold_splat(ir, self.source(ir), self.result(ir))
    }
}
