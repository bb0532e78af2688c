//! The ops, with their syntax and their verifiers.

mod apply;
mod dma;
mod for_op;
mod if_op;
mod linearize;
mod load_store;
mod parallel;

use opdef::affine::AffineMap;
use opdef::ensure;
use opdef::prelude::*;
use opdef::syntax::Argument;

pub use self::apply::*;
pub use self::dma::*;
pub use self::for_op::*;
pub use self::if_op::*;
pub use self::linearize::*;
pub use self::load_store::*;
pub use self::parallel::*;
use crate::ValueMap;

/// An op that applies one map, its attribute `map`, to its last operands.
#[interface]
pub trait AppliesMap {
    /// The map and its operands.
    fn value_map(&self, ir: &Ir) -> ValueMap {
        let op = self.as_op();
        let operands = self.as_op().operands(ir);
        let map = op.attr(ir, "map").and_then(Attribute::cast).unwrap_or_else(|| AffineMap::identity(0));
        ValueMap::of(map, &operands[operands.len().saturating_sub(map.num_inputs())..])
    }
}

/// Ends the body of an affine loop or condition, and hands values to that op. Without any, it may be left out.
///
/// ```mlir
/// func.func @last(%start: index) -> index {
///   %last = affine.for %i = 0 to 8 iter_args(%latest = %start) -> index {
///     affine.yield %i : index
///   }
///   return %last : index
/// }
/// ```
#[op(traits = [Pure, Terminator, ReturnLike, MemRefsNormalizable], format = "attr-dict ($values^ `:` type($values))?")]
pub struct YieldOp {
    values: Variadic<Operand<AnyType>>,
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(parent) = self.parent(ir).filter(|&parent| has_affine_body(ir, parent)) else {
            return Err(self.error(ir, "only terminates affine.if/for/parallel regions"));
        };
        let is_complete = parent.results(ir).len() == self.values(ir).len();
        ensure!(is_complete, self, ir, "parent of yield must have same number of results as the yield operands");
        let types_match = parent.result_types(ir).eq(self.operand_types(ir));
        ensure!(types_match, self, ir, "types mismatch between yield op and its parent");
        Ok(())
    }
}

pub(crate) fn has_affine_body(ir: &Ir, op: Op) -> bool {
    [ForOp::NAME, IfOp::NAME, ParallelOp::NAME].contains(&op.name(ir))
}

/// The operands of the terminator of `region`.
pub(crate) fn yielded(ir: &Ir, region: Region) -> &[Value] {
    region.entry(ir).and_then(|block| block.last_op(ir)).map_or(&[], |op| op.operands(ir))
}

/// Gives an empty region a block, which `body` fills. It gets the arguments and returns the values to yield.
fn fill<E>(
    builder: &mut Builder,
    region: Region,
    types: Vec<Type>,
    body: impl FnOnce(&mut Builder, &[Value]) -> Result<Vec<Value>, E>,
) -> Result<(), E> {
    let (block, mut inside) = builder.fill(region, types);
    let arguments = block.arguments(&inside).to_vec();
    let values = body(&mut inside, &arguments)?;
    inside.create(YieldOp::build(values));
    Ok(())
}

fn parse_body(p: &mut OpParser, state: &mut OpState, arguments: &[Argument]) -> Result<()> {
    let region = p.region(arguments)?;
    let location = p.name_location();
    ensure_terminator(p.ir(), state.name(), region, location);
    state.add_region(region);
    Ok(())
}

fn print_body(p: &mut OpPrinter, op: Op, region: Region) {
    let has_results = !op.results(p.ir()).is_empty();
    p.text(" ").region(region, RegionStyle::BODY.with_terminator(has_results));
}
