//! Loops, and the terminators of parallel ones.

use super::Mixed;
use crate::{Ir, Op, Region, Result, Type, Value, interface};

/// The values that one induction variable takes: from `lower` in steps of `step`, and below `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopBounds {
    /// The first value.
    pub lower: Mixed,
    /// The value before which the loop ends.
    pub upper: Mixed,
    /// The distance from one value to the next.
    pub step: Mixed,
}

/// An op that may run its regions many times.
///
/// The defaults describe a loop of which nothing more is known, which is enough to hoist code out of it. For a
/// loop that carries values from one iteration to the next, the verifier checks that their types agree.
#[interface(verify_regions = verify)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait LoopLike {
    /// The regions that are repeated. By default all.
    fn bodies<'a>(&self, ir: &'a Ir) -> &'a [Region] {
        self.as_op().regions(ir)
    }

    /// Whether `value` is the same in every iteration because it comes from outside the loop.
    fn is_defined_outside(&self, ir: &Ir, value: Value) -> bool {
        let holder = value.block(ir).and_then(|block| block.parent(ir));
        !holder.is_some_and(|holder| self.as_op().contains(ir, holder))
    }

    /// The block arguments that count the iterations.
    fn induction_variables<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        &[]
    }

    /// The bounds of each induction variable, if they can be told.
    fn bounds(&self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        None
    }

    /// The number of iterations, if it is constant.
    fn trip_count(&self, ir: &Ir) -> Option<u64> {
        None
    }

    /// The operands that the carried values start from.
    fn initial_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        &[]
    }

    /// The block arguments that hold the carried values.
    fn carried_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        &[]
    }

    /// The values that one iteration hands to the next, if the loop works that way.
    fn yielded_values<'a>(&self, ir: &'a Ir) -> Option<&'a [Value]> {
        None
    }

    /// The results that hold the carried values after the last iteration, if the loop has such.
    fn final_values<'a>(&self, ir: &'a Ir) -> Option<&'a [Value]> {
        None
    }
}

fn verify(ir: &Ir, op: Op) -> Result<()> {
    let Some(own) = op.cast::<dyn LoopLike>(ir) else { return Ok(()) };
    let initial = own.initial_values(ir);
    let carried = own.carried_values(ir);
    let yielded = own.yielded_values(ir).filter(|values| !values.is_empty());
    let results = own.final_values(ir);

    let same_count = |what: &str, a: &[Value], b: &[Value]| match (a.len(), b.len()) {
        (a, b) if a == b => Ok(()),
        (a, b) => Err(op.error(ir, format_args!("different number of {what}: {a} != {b}"))),
    };
    same_count("inits and region iter_args", initial, carried)?;
    same_count("region iter_args and yielded values", carried, yielded.unwrap_or(carried))?;
    same_count("loop results and region iter_args", results.unwrap_or(carried), carried)?;

    let same_type = |index: usize, [first, second]: [&str; 2], a: Type, b: Type| {
        if a == b {
            return Ok(());
        }
        Err(op
            .error(ir, format_args!("{index}-th {first} and {index}-th {second} have different type: '{a}' != '{b}'")))
    };
    for (index, ty) in ir.types_of(carried).enumerate() {
        same_type(index, ["init", "region iter_arg"], initial[index].ty(ir), ty)?;
        if let Some(yielded) = yielded {
            same_type(index, ["region iter_arg", "yielded value"], ty, yielded[index].ty(ir))?;
        }
    }
    for (index, (ty, result)) in ir.types_of(carried).zip(results.unwrap_or_default()).enumerate() {
        same_type(index, ["region iter_arg", "loop result"], ty, result.ty(ir))?;
    }
    Ok(())
}

/// The terminator of a parallel loop. Its one block holds the [`ParallelCombining`] ops.
#[interface]
pub trait InParallel {
    /// The result of the loop that is updated through `destination`, an argument of the loop's body.
    fn result_for(&self, ir: &Ir, destination: Value) -> Option<Value> {
        let parent = self.as_op().parent(ir)?;
        let shared = parent.cast::<dyn LoopLike>(ir)?.carried_values(ir);
        parent.results(ir).get(shared.iter().position(|&value| value == destination)?).copied()
    }
}

/// An op in an [`InParallel`] terminator, which writes one iteration's part of a shared result.
#[interface]
pub trait ParallelCombining {
    /// The shared values that the op writes to.
    fn updated_destinations<'a>(&self, ir: &'a Ir) -> &'a [Value];

    /// Builds an op that does the same write to `destination` on its own, and returns the updated value. A loop of
    /// one iteration is replaced by its body this way.
    fn build_sequential(&self, builder: &mut crate::Builder<'_>, destination: Value) -> Value;
}
