//! `memref.store`

use opdef::prelude::*;
use opdef_slots::{DestructurableAccess, PromotableAccess};

use crate::cast::bypass_casts;
use crate::{element, ensure};

/// Writes one element. The indices must be within bounds.
///
/// ```mlir
/// func.func @set(%value: f32, %row: memref<?xf32>, %i: index) {
///   memref.store %value, %row[%i] : memref<?xf32>
///   return
/// }
/// ```
#[op(
    traits = [MemWrite<memref>, TypesMatchWith<memref, value, element::Stored>, MemRefsNormalizable],
    interfaces = [PromotableAccess, DestructurableAccess],
    format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"
)]
pub struct StoreOp {
    value: Operand<AnyType>,
    memref: Operand<AnyMemRef>,
    indices: Variadic<Operand<Index>>,
    /// Hints that the element will not be needed again soon.
    #[default = false]
    nontemporal: Option<Attr<BoolAttr>>,
    /// A number of bytes that divides the element's address.
    alignment: Option<Attr<IntValidAlignment<I64Attr>>>,
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let rank = self.memref_type(ir).rank();
        ensure!(self.indices(ir).len() == rank, self, ir, "store index operand count not equal to memref rank");
        Ok(())
    }
}

impl Fold for StoreOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // A value that is itself a memref must keep its type.
        bypass_casts(ir, *self, |cast| cast.dest(ir) != self.value(ir))
    }
}
