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
#[op(
    traits = [MemWrite<memref>],
    format = "$memref `[` $indices `]` `,` custom<PrefetchHints>($isWrite, $localityHint, $isDataCache) attr-dict
              `:` type($memref)"
)]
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

/// `read, locality<3>, data`
#[derive(Debug, Directive)]
#[directive(
    format = r#"custom<Choice>($is_write, "rw specifier", `read`, `write`, false) `,` `locality` `<` $locality `>`
                        `,` custom<Choice>($is_data, "cache type", `data`, `instr`, true)"#
)]
pub struct PrefetchHints {
    is_write: BoolAttr,
    locality: IntegerAttr,
    is_data: BoolAttr,
}

/// One of two keywords. It is given what they are called, the two, and the value of the first.
struct Choice;

impl DirectiveWithRefs for Choice {
    type Refs = (Str, Str, Str, bool);
    type Params = BoolAttr;

    fn parse(p: &mut OpParser, (noun, first, second, value): Self::Refs) -> Result<BoolAttr> {
        match p.keyword()? {
            word if first == word => Ok(BoolAttr::new(value)),
            word if second == word => Ok(BoolAttr::new(!value)),
            _ => Err(p.error_at(p.name_location(), format_args!("{noun} has to be '{first}' or '{second}'"))),
        }
    }

    fn print(p: &mut OpPrinter, (_, first, second, value): Printed<Self::Refs>, chosen: BoolAttr) {
        p.text(if chosen.value() == value { &first } else { &second });
    }
}

impl Verify for PrefetchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(self.indices(ir).len() == self.memref_type(ir).rank(), self, ir, "too few indices");
        Ok(())
    }
}

folds_through_casts!(PrefetchOp);
