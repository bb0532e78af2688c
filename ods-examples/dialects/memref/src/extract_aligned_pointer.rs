//! `memref.extract_aligned_pointer_as_index`

use opdef::prelude::*;

/// Returns the address of the allocation that a buffer lies in, without the buffer's offset.
///
/// ```mlir
/// func.func @address(%buffer: memref<8xf32>) -> index {
///   %address = memref.extract_aligned_pointer_as_index %buffer : memref<8xf32> -> index
///   return %address : index
/// }
/// ```
#[op(traits = [Pure], result_name = "intptr", format = "$source `:` type($source) `->` type(results) attr-dict")]
pub struct ExtractAlignedPointerAsIndexOp {
    source: Operand<AnyRankedOrUnrankedMemRef>,
    aligned_pointer: OpResult<Index>,
}
