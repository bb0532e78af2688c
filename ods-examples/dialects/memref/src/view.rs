//! Views that reorder dimensions, or give bytes a type.

use opdef::affine::AffineMap;
use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_shaped::sizes::{refine_shape, verify_dynamic_sizes};

use crate::cast::replace_with_cast;
use crate::{AllocOp, CastOp, ensure, layout};

/// Shows a buffer with its dimensions in another order. No element moves.
///
/// ```mlir
/// func.func @flip(%matrix: memref<3x5xf32>) -> memref<5x3xf32, strided<[1, 5]>> {
///   %flipped = memref.transpose %matrix (i, j) -> (j, i) : memref<3x5xf32> to memref<5x3xf32, strided<[1, 5]>>
///   return %flipped : memref<5x3xf32, strided<[1, 5]>>
/// }
/// ```
#[op(traits = [Pure], result_name = "transpose")]
pub struct TransposeOp {
    #[name = "in"]
    source: Operand<AnyStridedMemRef>,
    /// For each dimension of the result, the dimension of the source.
    permutation: Attr<AffineMapAttr>,
    result: OpResult<AnyStridedMemRef>,
}

impl Syntax for TransposeOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (source, permutation) = (p.operand()?, p.affine_map()?);
        p.attr_dict(state)?;
        p.expect(":")?;
        let ty = p.type_of::<AnyMemRef>()?;
        state.add_operands([p.resolve(source, ty.into())?]).set_attr("permutation", permutation);
        p.expect("to")?;
        state.add_result_types([p.type_of::<AnyMemRef>()?.into()]);
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.text(" ").value(self.source(ir)).text(" ").affine_map(self.permutation(ir));
        p.attr_dict(*self, &["permutation"]).text(" : ").ty(self.source_type(ir)).text(" to ").ty(self.result_type(ir));
    }
}

/// The dimension that each result of `map` is, if it lists each exactly once.
fn order_of(map: AffineMap) -> Option<Vec<usize>> {
    let order: Vec<usize> =
        map.results().iter().map(|result| Some(result.as_dim()? as usize)).collect::<Option<_>>()?;
    let mut sorted = order.clone();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..map.num_dims() as usize).then_some(order)
}

fn transposed(source: MemRefType, permutation: AffineMap) -> Option<MemRefType> {
    let order = order_of(permutation).filter(|order| order.len() == source.rank())?;
    let (strides, offset) = source.strides_and_offset()?;
    let permute = |list: &[i64]| order.iter().map(|&dim| list[dim]).collect::<Vec<_>>();
    Some(layout::strided(source, &permute(source.shape()), &permute(&strides), offset))
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(order_of(self.permutation(ir)).is_some(), self, ir, "expected a permutation map");
        let Some(expected) = transposed(self.source_type(ir), self.permutation(ir)).map(layout::canonical) else {
            return Err(self.error(ir, "expected a permutation map of same rank as the input"));
        };
        let result = self.result_type(ir);
        ensure!(
            layout::canonical(result) == expected,
            self,
            ir,
            "result type '{result}' is not equivalent to the canonical transposed input type '{expected}'"
        );
        Ok(())
    }
}

impl Fold for TransposeOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let permutation = self.permutation(ir);
        if permutation.is_identity() && self.source_type(ir) == self.result_type(ir) {
            return Some(self.source(ir).into());
        }
        let inner = self.source(ir).defined_by::<Self>(ir).filter(|&inner| inner != self)?;
        let (source, first) = (inner.source(ir), inner.permutation(ir).results());
        let both: Vec<_> =
            order_of(permutation)?.into_iter().map(|dim| first.get(dim).copied()).collect::<Option<_>>()?;
        Some(Folded::in_place(move |ir| {
            self.set_source(ir, source);
            self.set_permutation(ir, AffineMap::new(permutation.num_dims(), 0, &both));
        }))
    }
}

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
        let (base, result) = (self.source_type(ir), self.result_type(ir));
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
