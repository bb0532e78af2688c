//! `scf.execute_region`

use opdef::prelude::*;

/// Runs its region once. The region may have several blocks, so this puts branches where only one block is allowed.
///
/// ```mlir
/// func.func @pick(%flag: i1, %a: i32, %b: i32) -> i32 {
///   %picked = scf.execute_region -> i32 {
///     cf.cond_br %flag, ^first, ^second
///   ^first:
///     scf.yield %a : i32
///   ^second:
///     scf.yield %b : i32
///   }
///   return %picked : i32
/// }
/// ```
#[op(traits = [RecursiveMemoryEffects], interfaces = [RegionBranch])]
pub struct ExecuteRegionOp {
    /// Keeps canonicalization from replacing the op with its body.
    no_inline: Flag,
    /// The values that the region yields.
    results: Variadic<OpResult<AnyType>>,
    /// The blocks to run. The first has no arguments.
    region: Region,
}

impl Syntax for ExecuteRegionOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        state.add_result_types(p.optional_arrow_types()?);
        if p.eat("no_inline") {
            state.set_attr("no_inline", Attribute::unit());
        }
        state.add_region(p.region(&[])?);
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.optional_arrow_types(self.result_types(ir)).text(if self.no_inline(ir) { " no_inline " } else { " " });
        p.region(self.region(ir), RegionStyle::BODY).attr_dict(*self, &["no_inline"]);
    }
}

impl Verify for ExecuteRegionOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        match self.region(ir).entry(ir) {
            None => Err(self.error(ir, "region needs to have at least one block")),
            Some(entry) if entry.arguments(ir).is_empty() => Ok(()),
            Some(_) => Err(self.error(ir, "region cannot have any arguments")),
        }
    }
}

impl RegionBranch for ExecuteRegionOp {
    fn is_resizable(&self, _: &Ir) -> bool {
        true
    }
}
