//! Reading and writing elements.

use opdef::prelude::*;

use crate::cast::{bypass_casts, can_be_equal, folds_through_casts, more_static_source};
use crate::ensure;

/// What the ops that access one element require of its type.
pub(crate) mod element {
    opdef_shaped::element_rules! {
        Loaded = "result type matches element type of 'memref'";
        Stored = "type of 'value' matches element type of 'memref'";
        Combined = "value type matches element type of memref";
        Updated = "result type matches element type of memref";
    }
}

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
        let (rank, found) = (self.memref_type(ir).rank(), self.indices(ir).len());
        ensure!(found == rank, self, ir, "incorrect number of indices for load, expected {rank} but got {found}");
        Ok(())
    }
}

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

/// Copies every element to another buffer of the same shape. The layouts may differ.
///
/// ```mlir
/// func.func @gather(%column: memref<4xi8, strided<[16]>>, %packed: memref<4xi8>) {
///   memref.copy %column, %packed : memref<4xi8, strided<[16]>> to memref<4xi8>
///   return
/// }
/// ```
#[op(
    traits = [
        MemReadAt<source, 0, FullEffect>, MemWriteAt<target, 0, FullEffect>, SameOperandsElementType, SameOperandsShape,
    ],
    format = "$source `,` $target attr-dict `:` type($source) `to` type($target)"
)]
pub struct CopyOp {
    source: Operand<AnyRankedOrUnrankedMemRef>,
    target: Operand<AnyRankedOrUnrankedMemRef>,
}

impl Fold for CopyOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // The casts may hide that the shapes differ, which is an error only if the copy runs.
        let source = more_static_source(ir, self.source(ir)).map(|(_, ty)| ty).or(self.source_type(ir).cast());
        let target = more_static_source(ir, self.target(ir)).map(|(_, ty)| ty).or(self.target_type(ir).cast());
        if source.zip(target).is_some_and(|(source, target)| !can_be_equal(source.shape(), target.shape())) {
            return None;
        }
        bypass_casts(ir, *self, |cast| cast.only_forgets(ir))
    }
}

impl Canonicalize for CopyOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(erase_idle_copy);
    }
}

fn erase_idle_copy(op: CopyOp, rewriter: &mut Rewriter) -> Option<()> {
    let is_empty =
        [op.source_type(rewriter), op.target_type(rewriter)].iter().any(|ty| ty.shaped().shape().contains(&0));
    if is_empty || op.source(rewriter) == op.target(rewriter) { rewriter.erase(op) } else { None }
}

/// Asks for an element to be brought into a cache. It counts as a write, so that it is not erased.
///
/// ```mlir
/// func.func @warm(%table: memref<256xi32>, %i: index) {
///   memref.prefetch %table[%i], read, locality<3>, data : memref<256xi32>
///   return
/// }
/// ```
#[op(traits = [MemWrite<memref>])]
pub struct PrefetchOp {
    memref: Operand<AnyMemRef>,
    indices: Variadic<Operand<Index>>,
    /// Whether the element is going to be written, and not just read.
    #[name = "isWrite"]
    is_write: Attr<BoolAttr>,
    /// From 0, for an element that is used once, to 3, for one that should stay cached.
    #[name = "localityHint"]
    locality_hint: Attr<ConfinedAttr<I32Attr, IntMinValue<0>, IntMaxValue<3>>>,
    /// Whether the cache is that for data, and not that for instructions.
    #[name = "isDataCache"]
    is_data_cache: Attr<BoolAttr>,
}

impl Syntax for PrefetchOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (memref, indices) = (p.operand()?, p.operands(Delimiter::Square)?);
        p.expect(",")?;
        let access = p.keyword()?;
        [",", "locality", "<"].into_iter().try_for_each(|text| p.expect(text))?;
        state.set_attr("localityHint", p.attribute_of(Type::I32)?);
        [">", ","].into_iter().try_for_each(|text| p.expect(text))?;
        let cache = p.keyword()?;
        p.attr_dict(state)?;
        let ty = p.colon_type()?;
        state.add_operands([p.resolve(memref, ty)?]).add_operands(p.resolve_each(&indices, Type::INDEX)?);

        if !matches!(access, "read" | "write") {
            return Err(p.error_at(p.name_location(), "rw specifier has to be 'read' or 'write'"));
        }
        if !matches!(cache, "data" | "instr") {
            return Err(p.error_at(p.name_location(), "cache type has to be 'data' or 'instr'"));
        }
        state.set_attr("isWrite", access == "write").set_attr("isDataCache", cache == "data");
        Ok(())
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.text(" ").value(self.memref(ir)).text("[").values(self.indices(ir)).text("], ");
        p.text(if self.is_write(ir) { "write" } else { "read" }).text(", locality<").integer(self.locality_hint(ir));
        p.text(">, ").text(if self.is_data_cache(ir) { "data" } else { "instr" });
        p.attr_dict(*self, &["isWrite", "localityHint", "isDataCache"]).text(" : ").ty(self.memref_type(ir));
    }
}

impl Verify for PrefetchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(self.indices(ir).len() == self.memref_type(ir).rank(), self, ir, "too few indices");
        Ok(())
    }
}

folds_through_casts!(LoadOp, PrefetchOp);
