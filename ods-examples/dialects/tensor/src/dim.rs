//! `tensor.dim`

use opdef::prelude::*;
use opdef_arith::IndexCastOp;
use opdef_shaped::dim::fold_dim;

use crate::cast::more_static_source;
use crate::{CastOp, ExtractOp, ExtractSliceOp, GenerateOp, ReshapeOp};

/// Returns the size of one dimension, which must exist. The op is speculatable only if it is known to.
///
/// ```mlir
/// func.func @columns(%matrix: tensor<4x?xf32>) -> index {
///   %one = arith.constant 1 : index
///   %columns = tensor.dim %matrix, %one : tensor<4x?xf32>
///   return %columns : index
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable, ShapedDim],
    result_name = "dim",
    format = "attr-dict $source `,` $index `:` type($source)"
)]
pub struct DimOp {
    source: Operand<AnyNon0RankedOrUnrankedTensor>,
    index: Operand<Index>,
    result: OpResult<Index>,
}

impl ShapedDim for DimOp {}

impl Fold for DimOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        fold_dim(ir, source, self.index(ir), dynamic_sizes, || {
            let (uncast, _) = more_static_source(ir, source)?;
            (uncast != source).then(|| Folded::in_place(move |ir| self.set_source(ir, uncast)))
        })
    }
}

/// The operands that gave `tensor` its dynamic sizes.
fn dynamic_sizes(ir: &Ir, tensor: Value) -> Option<&[Value]> {
    let keeps_rank = |op: &ExtractSliceOp| op.source_type(ir).rank() == op.result_type(ir).rank();
    (tensor.defined_by::<GenerateOp>(ir).map(|op| op.dynamic_extents(ir)))
        .or_else(|| tensor.defined_by::<ExtractSliceOp>(ir).filter(keeps_rank).map(|op| op.sizes(ir)))
}

impl Canonicalize for DimOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(measure_before_cast).add(measure_destination).add(extract_size_of_reshape);
    }
}

pattern! {
    fn measure_before_cast(ir) {
        DimOp { source: CastOp { source }, index } if AnyNon0RankedOrUnrankedTensor::DEF.accepts(source.ty(ir)) => {
            DimOp::build(source, index)
        }
    }
}

/// An updated copy has the sizes of the original.
fn measure_destination(op: DimOp, rewriter: &mut Rewriter) -> Option<()> {
    let source = op.source(rewriter);
    let destination = source.defined_by::<dyn DestinationStyle>(rewriter)?.tied_destination(rewriter, source)?;
    (destination != source).then(|| op.set_source(rewriter, destination))
}

fn extract_size_of_reshape(op: DimOp, rewriter: &mut Rewriter) -> Option<()> {
    let shape = op.source(rewriter).defined_by::<ReshapeOp>(rewriter)?.shape(rewriter);
    let size = rewriter.create_value(ExtractOp::build(shape, [op.index(rewriter)]));
    if size.ty(rewriter).is_index() {
        rewriter.replace(op, size)
    } else {
        rewriter.replace(op, IndexCastOp::build(size))
    }
}
