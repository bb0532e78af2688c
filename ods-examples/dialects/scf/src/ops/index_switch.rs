//! `scf.index_switch`

use std::collections::HashSet;

use opdef::prelude::*;

use super::{YieldOp, terminator};

/// Runs the region whose case equals an index, or else the default region.
///
/// ```mlir
/// func.func @days(%month: index, %short: i32, %long: i32) -> i32 {
///   %0 = scf.index_switch %month -> i32
///   case 4 {
///     scf.yield %short : i32
///   }
///   default {
///     scf.yield %long : i32
///   }
///   return %0 : i32
/// }
/// ```
#[op(
    traits = [RecursiveMemoryEffects, SingleBlockImplicitTerminator<YieldOp>],
    interfaces = [RegionBranch],
    format = r"$arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\n` `` `default` $defaultRegion"
)]
pub struct IndexSwitchOp {
    /// Chooses the region.
    arg: Operand<Index>,
    /// The value for each case region. No two are equal.
    cases: Attr<DenseI64ArrayAttr>,
    /// The values that the chosen region yields.
    results: Variadic<OpResult<AnyType>>,
    /// Runs if no case matches.
    #[name = "defaultRegion"]
    default_region: Region<SizedRegion<1>>,
    /// One for each case.
    #[name = "caseRegions"]
    case_regions: Variadic<Region<SizedRegion<1>>>,
}

impl IndexSwitchOp {
    /// The region that runs if the index has this value.
    pub fn region_for(self, ir: &Ir, index: i64) -> Region {
        let case = self.cases(ir).iter().zip(self.case_regions(ir)).find(|&(&case, _)| case == index);
        case.map_or_else(|| self.default_region(ir), |(_, &region)| region)
    }

    fn known_region(self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Region> {
        Some(self.region_for(ir, constants.first().copied()??.as_i64()?))
    }

    fn verify_yield(self, ir: &Ir, region: Region) -> Result<()> {
        let Some(last) = terminator(ir, region) else { return Ok(()) };
        if !last.is::<YieldOp>(ir) {
            return Err(
                self.error(ir, format_args!("expected region to end with scf.yield, but got {}", last.name(ir)))
            );
        }
        let name =
            || region.index(ir).checked_sub(1).map_or("default region".into(), |case| format!("case region #{case}"));
        let needed = self.results(ir).len();
        let found = last.operands(ir).len();
        if found != needed {
            let message = format!("expected each region to return {needed} values, but {} returns {found}", name());
            return Err(self.error(ir, message).note(last.location(ir), "see yield operation here"));
        }
        let mut types = self.result_types(ir).zip(last.operand_types(ir)).enumerate();
        let Some((index, (needed, found))) = types.find(|(_, (needed, found))| needed != found) else { return Ok(()) };
        let error = self.error(ir, format_args!("expected result #{index} of each region to be '{needed}'"));
        Err(error.note(last.location(ir), format_args!("{} returns '{found}' here", name())))
    }
}

/// `case 4 { .. }`, each on a line of its own.
struct Cases;

impl Directive for Cases {
    type Params = (DenseI64ArrayAttr, Vec<Region>);

    fn parse(p: &mut OpParser) -> Result<Self::Params> {
        let mut values = Vec::new();
        let mut regions = Vec::new();
        while p.eat("case") {
            values.push(p.integer()?);
            regions.push(p.region(&[])?);
        }
        Ok((DenseI64ArrayAttr::new(&values), regions))
    }

    fn print(p: &mut OpPrinter, (values, regions): Printed<Self::Params>) {
        for (&value, &region) in values.values().iter().zip(regions) {
            p.newline().text("case ").integer(value).text(" ").region(region, RegionStyle::BODY);
        }
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let regions = self.case_regions(ir).len();
        let values = self.cases(ir).len();
        if regions != values {
            return Err(self.error(ir, format_args!("has {regions} case regions but {values} case values")));
        }
        let mut seen = HashSet::new();
        if let Some(value) = self.cases(ir).iter().find(|&value| !seen.insert(value)) {
            return Err(self.error(ir, format_args!("has duplicate case value: {value}")));
        }
        self.regions(ir).iter().try_for_each(|&region| self.verify_yield(ir, region))
    }
}

impl RegionBranch for IndexSwitchOp {
    fn is_resizable(&self, _: &Ir) -> bool {
        true
    }

    fn first_places(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Places {
        self.known_region(ir, constants).map_or_else(|| self.next_places(ir, Place::Parent), |region| [region].into())
    }

    fn invocations(&self, ir: &Ir, region: Region, constants: &[Option<Attribute>]) -> Invocations {
        let is_skipped = self.known_region(ir, constants).is_some_and(|taken| taken != region);
        if is_skipped { Invocations::NEVER } else { Invocations::AT_MOST_ONCE }
    }
}
