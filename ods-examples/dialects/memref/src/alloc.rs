//! Making buffers, and giving them back.

use opdef::prelude::*;
use opdef::types::MemRefType;
use opdef_shaped::sizes::{refine_shape, verify_dynamic_sizes};
use opdef_slots::{DestructurableSlot, PromotableSlot};

use crate::cast::{folds_through_casts, replace_with_cast};
use crate::{StoreOp, ensure, layout};

#[op_family(
    traits = [AttrSizedOperandSegments],
    format = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"
)]
struct Allocation {
    /// The size of each dynamic dimension.
    #[name = "dynamicSizes"]
    dynamic_sizes: Variadic<Operand<Index>>,
    /// The value of each symbol of the layout.
    #[name = "symbolOperands"]
    symbol_operands: Variadic<Operand<Index>>,
    /// A number of bytes that divides the buffer's address.
    alignment: Option<Attr<IntValidAlignment<I64Attr>>>,
    memref: OpResult<AnyMemRef>,
}

/// Makes a buffer on the heap, with undefined contents. It lives until a [`DeallocOp`].
///
/// ```mlir
/// func.func @rows(%count: index) -> memref<?x64xf32> {
///   %buffer = memref.alloc(%count) {alignment = 16} : memref<?x64xf32>
///   return %buffer : memref<?x64xf32>
/// }
/// ```
#[op(extends = Allocation, traits = [MemAllocAt<memref, 0, FullEffect>], result_name = "alloc")]
pub struct AllocOp;

/// Makes a buffer on the stack, with undefined contents. It lives until control leaves the nearest automatic
/// allocation scope, such as a function or an [`AllocaScopeOp`](crate::AllocaScopeOp).
///
/// ```mlir
/// func.func @scratch() {
///   %buffer = memref.alloca() : memref<4x4xi32>
///   return
/// }
/// ```
#[op(
    extends = Allocation,
    traits = [MemAlloc<memref, AutomaticAllocationScopeResource, 0, FullEffect>],
    result_name = "alloca", interfaces = [PromotableSlot, DestructurableSlot])]
pub struct AllocaOp;

impl Verify for AllocOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_operands(ir, *self, self.memref_type(ir), self.dynamic_sizes(ir), self.symbol_operands(ir))
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let has_scope = self.ancestors(ir).any(|op| op.has_trait::<AutomaticAllocationScope>(ir));
        ensure!(has_scope, self, ir, "requires an ancestor op with AutomaticAllocationScope trait");
        verify_operands(ir, *self, self.memref_type(ir), self.dynamic_sizes(ir), self.symbol_operands(ir))
    }
}

fn verify_operands(ir: &Ir, op: Op, ty: MemRefType, sizes: &[Value], symbols: &[Value]) -> Result<()> {
    verify_dynamic_sizes(ir, op, ty.shaped(), sizes)?;
    let needed = layout::symbol_count(ty);
    let found = symbols.len();
    ensure!(
        found == needed,
        op,
        ir,
        "symbol operand count does not equal memref symbol count: expected {needed}, got {found}"
    );
    Ok(())
}

macro_rules! canonicalize_allocations {
    ($($name:ident),*) => {$(
        impl Canonicalize for $name {
            fn canonicalize(patterns: &mut Patterns) {
                fn absorb_constant_sizes(op: $name, rewriter: &mut Rewriter) -> Option<()> {
                    let ty = op.memref_type(rewriter);
                    let (shape, sizes) = refine_shape(rewriter, ty.shape(), op.dynamic_sizes(rewriter))?;
                    let new = $name::build(&sizes, op.symbol_operands(rewriter)).alignment_attr(op.alignment_attr(rewriter));
                    replace_with_cast(rewriter, *op, new.returning(ty.shaped().with_shape(&shape)))
                }
                patterns.add(absorb_constant_sizes).add(erase_unread_buffer::<Self>);
            }
        }
    )*};
}
canonicalize_allocations!(AllocOp, AllocaOp);

/// Erases a buffer that is only stored to and freed, along with those ops.
fn erase_unread_buffer<O: TypedOp>(op: O, rewriter: &mut Rewriter) -> Option<()> {
    let users = blind_users(rewriter, *op.results(rewriter).first()?)?;
    users.into_iter().chain([*op]).try_for_each(|op| rewriter.erase(op))
}

/// The users of `buffer`, if each only stores to it or frees it.
fn blind_users(ir: &Ir, buffer: Value) -> Option<Vec<Op>> {
    let is_blind = |user: Op| match user.cast::<StoreOp>(ir) {
        Some(store) => store.value(ir) != buffer,
        None => user.is::<DeallocOp>(ir),
    };
    buffer.users(ir).all(is_blind).then(|| buffer.users(ir).collect())
}

/// Gives a one-dimensional heap buffer another size. The elements that both sizes cover are kept, and the old
/// buffer must not be used again.
///
/// ```mlir
/// func.func @grow(%old: memref<16xi8>, %size: index) -> memref<?xi8> {
///   %new = memref.realloc %old(%size) : memref<16xi8> to memref<?xi8>
///   return %new : memref<?xi8>
/// }
/// ```
#[op(
    traits = [MemFreeAt<source, 0, FullEffect>, MemAllocAt<result, 1, FullEffect>],
    format = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)"
)]
pub struct ReallocOp {
    source: Operand<MemRefRankOf<AnyType, 1>>,
    /// The new size, if the result type leaves it open.
    #[name = "dynamicResultSize"]
    dynamic_result_size: Option<Operand<Index>>,
    /// A number of bytes that divides the new buffer's address.
    alignment: Option<Attr<IntValidAlignment<I64Attr>>>,
    result: OpResult<MemRefRankOf<AnyType, 1>>,
}

impl Verify for ReallocOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        for (role, ty) in [("source", source), ("result", result)] {
            ensure!(ty.has_identity_layout(), self, ir, plain "unsupported layout for {role} memref type '{ty}'");
        }
        crate::cast::verify_same_storage(ir, *self, "source memref type", source.into(), result)?;
        let is_dynamic = !result.shaped().has_static_shape();
        let fault = if is_dynamic { "missing" } else { "unnecessary" };
        let has_size = self.dynamic_result_size(ir).is_some();
        ensure!(has_size == is_dynamic, self, ir, plain "{fault} dimension operand for result type '{result}'");
        Ok(())
    }
}

impl Canonicalize for ReallocOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(erase_unread_reallocation);
    }
}

/// Erases a reallocation whose result is only stored to and freed. What freed the result frees the source instead.
fn erase_unread_reallocation(op: ReallocOp, rewriter: &mut Rewriter) -> Option<()> {
    let source = op.source(rewriter);
    for user in blind_users(rewriter, op.result(rewriter))? {
        match user.cast::<DeallocOp>(rewriter) {
            Some(dealloc) => dealloc.set_memref(rewriter, source),
            None => rewriter.erase(user)?,
        }
    }
    rewriter.erase(op)
}

/// Frees a heap buffer.
///
/// ```mlir
/// func.func @release(%buffer: memref<?xf32>) {
///   memref.dealloc %buffer : memref<?xf32>
///   return
/// }
/// ```
#[op(traits = [MemFreeAt<memref, 0, FullEffect>, MemRefsNormalizable], format = "$memref attr-dict `:` type($memref)")]
pub struct DeallocOp {
    memref: Operand<AnyRankedOrUnrankedMemRef>,
}

folds_through_casts!(DeallocOp);
