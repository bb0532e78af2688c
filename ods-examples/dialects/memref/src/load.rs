//! `memref.load`

use opdef::prelude::*;
use opdef_slots::{DestructurableAccess, PromotableAccess};

use crate::cast::folds_through_casts;
use crate::{element, ensure};

/// Reads one element. The indices must be within bounds.
///
/// ```mlir
/// func.func @diagonal(%matrix: memref<8x8xf32>, %i: index) -> f32 {
///   %element = memref.load %matrix[%i, %i] : memref<8x8xf32>
///   return %element : f32
/// }
/// ```
#[op(
    traits = [MemRead<memref>, TypesMatchWith<memref, result, element::Loaded>, MemRefsNormalizable],
    interfaces = [PromotableAccess, DestructurableAccess],
    format = "$memref `[` $indices `]` attr-dict `:` type($memref)"
)]
pub struct LoadOp {
    memref: Operand<AnyMemRef>,
    indices: Variadic<Operand<Index>>,
    /// Hints that the element will not be needed again soon.
    #[default = false]
    nontemporal: Option<Attr<BoolAttr>>,
    /// A number of bytes that divides the element's address.
    alignment: Option<Attr<IntValidAlignment<I64Attr>>>,
    result: OpResult<AnyType>,
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let rank = self.memref_type(ir).rank();
        let found = self.indices(ir).len();
        ensure!(found == rank, self, ir, "incorrect number of indices for load, expected {rank} but got {found}");
        Ok(())
    }
}

folds_through_casts!(LoadOp);
