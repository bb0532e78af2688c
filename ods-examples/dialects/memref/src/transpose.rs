//! `memref.transpose`

use opdef::affine::AffineMap;
use opdef::prelude::*;
use opdef::types::MemRefType;

use crate::{ensure, layout};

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
        let source = p.operand()?;
        let permutation = p.affine_map()?;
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
        let source = inner.source(ir);
        let first = inner.permutation(ir).results();
        let both: Vec<_> =
            order_of(permutation)?.into_iter().map(|dim| first.get(dim).copied()).collect::<Option<_>>()?;
        Some(Folded::in_place(move |ir| {
            self.set_source(ir, source);
            self.set_permutation(ir, AffineMap::new(permutation.num_dims(), 0, &both));
        }))
    }
}
