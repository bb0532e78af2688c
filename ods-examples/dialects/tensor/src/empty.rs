//! `tensor.empty`

use opdef::prelude::*;
use opdef::types::DYNAMIC;
use opdef_shaped::sizes::{refine_shape, selected_dim, verify_dynamic_sizes};

use crate::cast::replace_with_cast;
use crate::{CastOp, DimOp, with_shape};

/// Returns a tensor that has a shape and no defined elements, as a destination for other ops.
///
/// ```mlir
/// func.func @scratch(%rows: index) -> tensor<?x8xf32> {
///   %scratch = tensor.empty(%rows) : tensor<?x8xf32>
///   return %scratch : tensor<?x8xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable],
    format = "`(` $dynamic_sizes `)` attr-dict `:` type($result)"
)]
pub struct EmptyOp {
    /// One for each `?` in the result's shape.
    dynamic_sizes: Variadic<Operand<Index>>,
    result: OpResult<AnyRankedTensor>,
}

impl EmptyOp {
    /// The size of each dimension.
    pub fn sizes(self, ir: &Ir) -> impl Iterator<Item = Mixed> {
        Mixed::join(self.result_type(ir).shape(), self.dynamic_sizes(ir))
    }
}

impl Verify for EmptyOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_dynamic_sizes(ir, *self, self.result_type(ir).shaped(), self.dynamic_sizes(ir))
    }
}

impl Canonicalize for EmptyOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(absorb_refining_cast).add(forward_size).add(absorb_constant_sizes);
    }
}

fn absorb_refining_cast(op: CastOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let empty = op.source(ir).defined_by::<EmptyOp>(ir).filter(|_| op.only_refines(ir))?;
    let still_dynamic = empty.sizes(ir).zip(op.dest_type(ir).shaped().shape()).filter(|&(_, &size)| size == DYNAMIC);
    let (_, values) = Mixed::split(still_dynamic.map(|(size, _)| size));
    rewriter.replace(op, EmptyOp::build(&values))
}

fn forward_size(op: DimOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let empty = op.source(ir).defined_by::<EmptyOp>(ir)?;
    let dim = selected_dim(ir, op.source(ir), op.index(ir))?;
    let Mixed::Dynamic(size) = empty.sizes(ir).nth(dim)? else { return None };
    rewriter.replace(op, size)
}

fn absorb_constant_sizes(op: EmptyOp, rewriter: &mut Rewriter) -> Option<()> {
    let ty = op.result_type(rewriter);
    let (shape, values) = refine_shape(rewriter, ty.shape(), op.dynamic_sizes(rewriter))?;
    replace_with_cast(rewriter, *op, EmptyOp::build(&values).returning(with_shape(ty, &shape)))
}
