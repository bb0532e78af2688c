//! Giving an allocation a layout from scratch.

use opdef::ir::Typed;
use opdef::prelude::*;
use opdef::types::{BaseMemRefType, DYNAMIC, MemRefType};
use opdef_shaped::Slice;
use opdef_shaped::families::Slicing;
use opdef_shaped::sizes::fold_constants;

use crate::cast::{replace_with_cast, verify_same_storage};
use crate::extract_strided_metadata::prefer_static;
use crate::{CastOp, ExtractStridedMetadataOp, SubViewOp, ensure, layout};

/// Shows the allocation of a buffer with a new offset, sizes and strides. Those of the source play no part.
///
/// ```mlir
/// func.func @as_matrix(%flat: memref<?xf32>, %rows: index) -> memref<?x8xf32> {
///   %matrix = memref.reinterpret_cast %flat to offset: [0], sizes: [%rows, 8], strides: [8, 1]
///       : memref<?xf32> to memref<?x8xf32>
///   return %matrix : memref<?x8xf32>
/// }
/// ```
#[op(
    extends = Slicing,
    traits = [MemRefsNormalizable, Pure],
    interfaces = [ViewLike],
    result_name = "reinterpret_cast",
    format = "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) \
              `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) \
              `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) \
              attr-dict `:` type($source) `to` type($result)"
)]
pub struct ReinterpretCastOp {
    source: Operand<AnyRankedOrUnrankedMemRef>,
    result: OpResult<AnyStridedMemRef>,
}

impl ViewLike for ReinterpretCastOp {}

impl OffsetSizeAndStride for ReinterpretCastOp {
    fn slice_ranks(&self, ir: &Ir) -> [usize; 3] {
        let rank = self.result_type(ir).rank();
        [1, rank, rank]
    }
}

impl ReinterpretCastOp {
    /// An op whose result type is as static as its arguments. `None` if `source` is no memref.
    pub fn build_strided(
        ir: &Ir,
        source: Value,
        offset: Mixed,
        sizes: &[Mixed],
        strides: &[Mixed],
    ) -> Option<Typed<Self>> {
        let storage = source.ty(ir).cast::<BaseMemRefType>()?;
        let slice = Slice { offsets: vec![offset], sizes: sizes.into(), strides: strides.into() };
        let ([offsets, sizes, strides], [start, shape, steps]) = slice.split();
        let layout = StridedLayoutAttr::new(&steps, start[0]).into();
        let ty = MemRefType::with_layout(&shape, storage.element(), Some(layout), storage.memory_space());
        Some(Self::build(source, &offsets, &sizes, &strides, start, shape, steps).returning(ty))
    }

    /// The offset, the sizes and the strides, as the op spells them.
    fn entries(self, ir: &Ir) -> Vec<Mixed> {
        [self.mixed_offsets(ir), self.mixed_sizes(ir), self.mixed_strides(ir)].concat()
    }

    /// The same, as constants where the result type or an operand has them.
    fn metadata(self, ir: &Ir) -> Option<Vec<Mixed>> {
        let ty = self.result_type(ir);
        let mut entries = prefer_static(ty, self.entries(ir).into_iter())?;
        let (offset_and_sizes, strides) = entries.split_at_mut_checked(1 + ty.rank())?;
        fold_constants(ir, offset_and_sizes, |entry| entry >= 0);
        fold_constants(ir, strides, |_| true);
        Some(entries)
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.result_type(ir);
        verify_same_storage(ir, *self, "source type", self.source_type(ir).into(), ty)?;
        let (strides, offset) = ty.strides_and_offset().unwrap_or_default();
        let lists = [
            ("size", ty.shape(), self.static_sizes(ir)),
            ("offset", &[offset], self.static_offsets(ir)),
            ("stride", &strides, self.static_strides(ir)),
        ];
        for (noun, typed, given) in lists {
            for (dim, (&found, &needed)) in typed.iter().zip(given).enumerate() {
                ensure!(
                    found == DYNAMIC || found == needed, self, ir,
                    plain "expected result type with {noun} = {} instead of {found}{}",
                    if needed == DYNAMIC { "dynamic".into() } else { needed.to_string() },
                    if noun == "offset" { String::new() } else { format!(" in dim = {dim}") },
                );
            }
        }
        Ok(())
    }
}

impl Fold for ReinterpretCastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let source = self.source(ir);
        let ty = self.result_type(ir);
        let shares_allocation = |op: &Op| {
            let starts_alike = |view: SubViewOp| Slice::of(ir, view).starts_at_origin(ir);
            op.is::<Self>(ir) || op.is::<CastOp>(ir) || op.cast::<SubViewOp>(ir).is_some_and(starts_alike)
        };
        if let Some(&earlier) = source.defining_op(ir).filter(shares_allocation).and_then(|op| op.operands(ir).first())
        {
            return (earlier != source).then(|| Folded::in_place(move |ir| self.set_source(ir, earlier)));
        }
        let changes_nothing = source.ty(ir) == ty.into() && layout::is_fully_static(ty);
        (changes_nothing && self.static_offsets(ir) == [0]).then(|| source.into())
    }
}

impl Canonicalize for ReinterpretCastOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(bypass_extracted_base).add(absorb_known_metadata);
    }
}

/// Takes the buffer whose base was extracted, and disappears if it only puts that buffer together again.
fn bypass_extracted_base(op: ReinterpretCastOp, rewriter: &mut Rewriter) -> Option<()> {
    let extraction = op.source(rewriter).defined_by::<ExtractStridedMetadataOp>(rewriter)?;
    let whole = extraction.source(rewriter);
    if extraction.metadata(rewriter)? != op.metadata(rewriter)? {
        op.set_source(rewriter, whole);
        Some(())
    } else if extraction.source_type(rewriter) == op.result_type(rewriter) {
        rewriter.replace(op, whole)
    } else {
        rewriter.replace(op, CastOp::build(whole))
    }
}

fn absorb_known_metadata(op: ReinterpretCastOp, rewriter: &mut Rewriter) -> Option<()> {
    let known = op.metadata(rewriter).filter(|known| *known != op.entries(rewriter))?;
    let (&offset, lists) = known.split_first()?;
    let (sizes, strides) = lists.split_at(lists.len() / 2);
    let new = ReinterpretCastOp::build_strided(rewriter, op.source(rewriter), offset, sizes, strides)?;
    replace_with_cast(rewriter, *op, new)
}
