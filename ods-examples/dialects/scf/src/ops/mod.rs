//! The ops, each with its text form, its rules and its interfaces.

mod execute_region;
mod for_op;
mod forall;
mod if_op;
mod index_switch;
mod parallel;
mod while_op;

use opdef::prelude::*;
use opdef::syntax::Argument;

pub use self::execute_region::*;
pub use self::for_op::*;
pub use self::forall::*;
pub use self::if_op::*;
pub use self::index_switch::*;
pub use self::parallel::*;
pub use self::while_op::*;

/// Ends a region, and hands values to the op around it: as its results, or for the next iteration.
///
/// ```mlir
/// %zero = scf.execute_region -> i32 {
///   %0 = arith.constant 0 : i32
///   scf.yield %0 : i32
/// }
/// ```
#[op(
    traits = [Pure, Terminator, ReturnLike, HasParent<ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp>],
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct YieldOp {
    /// The values to hand over.
    values: Variadic<Operand<AnyType>>,
}

/// The last op of a region's first block.
pub(crate) fn terminator(ir: &Ir, region: Region) -> Option<Op> {
    region.entry(ir)?.last_op(ir)
}

/// The operands of a region's [`terminator`].
pub(crate) fn yielded(ir: &Ir, region: Region) -> &[Value] {
    terminator(ir, region).map_or(&[], |op| op.operands(ir))
}

/// The terminator of a region of `op`, which must be a `T`.
fn expect_terminator<T: TypedOp>(ir: &Ir, op: Op, region: Region, message: &str) -> Result<T> {
    let last = terminator(ir, region);
    last.and_then(|last| last.cast::<T>(ir)).ok_or_else(|| {
        last.into_iter().fold(op.error(ir, message), |error, last| error.note(last.location(ir), "terminator here"))
    })
}

/// Reads a region that may leave out its terminator.
fn parse_body(p: &mut OpParser<'_>, state: &mut OpState, arguments: &[Argument]) -> Result<()> {
    let region = p.region(arguments)?;
    ensure_terminator(p.ir(), state.name(), region, state.location);
    state.add_region(region);
    Ok(())
}

fn set_types(arguments: &mut [Argument], types: impl IntoIterator<Item = Type>) {
    arguments.iter_mut().zip(types).for_each(|(argument, ty)| argument.ty = ty);
}

/// Gives a region a block, with the ops that `body` builds from its arguments and a yield of what that returns.
fn fill<E>(
    builder: &mut Builder<'_>,
    region: Region,
    types: impl IntoIterator<Item = Type>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<Vec<Value>, E>,
) -> Result<(), E> {
    let (block, mut inside) = builder.fill(region, types);
    let arguments = block.arguments(&inside).to_vec();
    let values = body(&mut inside, &arguments)?;
    inside.at(InsertPoint::End(block)).create(YieldOp::build(values));
    Ok(())
}
