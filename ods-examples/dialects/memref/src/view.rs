//! `memref.view`

use opdef::prelude::*;
use opdef_shaped::sizes::{refine_shape, verify_dynamic_sizes};

use crate::cast::replace_with_cast;
use crate::{AllocOp, CastOp, ensure};

/// Shows the bytes of a buffer, from some position on, as a contiguous buffer of any element type and shape.
///
/// ```mlir
/// func.func @carve(%arena: memref<4096xi8>, %start: index, %rows: index) -> memref<?x4xf32> {
///   %matrix = memref.view %arena[%start][%rows] : memref<4096xi8> to memref<?x4xf32>
///   return %matrix : memref<?x4xf32>
/// }
/// ```
#[op(
    traits = [Pure],
    interfaces = [ViewLike],
    result_name = "view",
    format = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)"
)]
pub struct ViewOp {
    source: Operand<MemRefRankOf<I8, 1>>,
    byte_shift: Operand<Index>,
    /// The size of each dynamic dimension of the result.
    sizes: Variadic<Operand<Index>>,
    result: OpResult<AnyMemRef>,
}

impl ViewLike for ViewOp {}

impl Verify for ViewOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let base = self.source_type(ir);
        let result = self.result_type(ir);
        for (role, ty) in [("base", base), ("result", result)] {
            ensure!(ty.has_identity_layout(), self, ir, plain "unsupported map for {role} memref type '{ty}'");
        }
        ensure!(
            base.memory_space() == result.memory_space(), self, ir,
            plain "different memory spaces specified for base memref type '{base}' and view memref type '{result}'"
        );
        verify_dynamic_sizes(ir, *self, result.shaped(), self.sizes(ir))
    }
}

impl Fold for ViewOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let ty = self.result_type(ir);
        let is_whole = ty == self.source_type(ir) && ty.shaped().has_static_shape();
        (is_whole && self.byte_shift(ir).is_constant_int(ir, 0)).then(|| self.source(ir).into())
    }
}

impl Canonicalize for ViewOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(absorb_constant_sizes).add(view_allocation_directly);
    }
}

fn absorb_constant_sizes(op: ViewOp, rewriter: &mut Rewriter) -> Option<()> {
    let ty = op.result_type(rewriter).shaped();
    let (shape, sizes) = refine_shape(rewriter, ty.shape(), op.sizes(rewriter))?;
    let new = ViewOp::build(op.source(rewriter), op.byte_shift(rewriter), &sizes).returning(ty.with_shape(&shape));
    replace_with_cast(rewriter, *op, new)
}

fn view_allocation_directly(op: ViewOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let allocation = op.source(ir).defined_by::<CastOp>(ir)?.source(ir).defined_by::<AllocOp>(ir)?;
    let buffer = allocation.memref_type(ir).has_identity_layout().then(|| allocation.memref(ir))?;
    op.set_source(rewriter, buffer);
    Some(())
}
