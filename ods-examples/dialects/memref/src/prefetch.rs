//! `memref.prefetch`

use opdef::prelude::*;

use crate::cast::folds_through_casts;
use crate::ensure;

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
        let memref = p.operand()?;
        let indices = p.operands(Delimiter::Square)?;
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

folds_through_casts!(PrefetchOp);
