//! The meanings of the `memref` dialect.
//!
//! An op that only describes a view may be speculated, so it never has undefined behaviour. If the view is invalid, as
//! a slice out of bounds is, the result is poison, and the first access through it is what faults.

mod alloc;
mod atomic;
mod copy;
pub(crate) mod dma;
mod extract_metadata;
mod load_store;
mod rank_dim;
mod reshape;
mod view;

use opdef::interfaces::Mixed;
use opdef::{Ir, Value};
use opdef_interpret::{Datum, Flow, Layout, Machine, Meanings, MemRef, Outcome};
use opdef_memref::{AtomicYieldOp, PrefetchOp};

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(load_store::load).add(load_store::store).add(copy::copy).add(|_: PrefetchOp, _, _| Ok(Flow::NEXT));
    meanings.add(atomic::atomic_rmw).add(atomic::generic_atomic_rmw).add(crate::exit::<AtomicYieldOp>);
    alloc::add(meanings);
    dma::add(meanings);
    meanings.add(rank_dim::rank).add(rank_dim::dim);
    meanings.add(extract_metadata::aligned_pointer).add(extract_metadata::strided_metadata);
    reshape::add(meanings);
    view::add(meanings);
}

/// The number that each of `entries` stands for, or `None` if one is poison.
fn numbers(machine: &Machine<'_>, entries: impl IntoIterator<Item = Mixed>) -> Outcome<Option<Vec<i64>>> {
    let number = |entry| match entry {
        Mixed::Static(number) => Ok(Some(number)),
        Mixed::Dynamic(value) => match machine.get(value)? {
            Datum::Poison => Ok(None),
            datum => datum.as_i64().map(Some),
        },
    };
    entries.into_iter().map(number).collect()
}

/// Gives `result` the view that `derive` makes of `source`.
///
/// It is poison if the source is, if there is no such view, or if the type of `result` says something untrue of it.
fn derive_view(
    ir: &Ir,
    machine: &Machine<'_>,
    source: Value,
    result: Value,
    derive: impl FnOnce(&MemRef) -> Option<MemRef>,
) -> Outcome<Flow> {
    let source = machine.get(source)?;
    if source.is_poison() {
        return Ok(source.into());
    }
    let is_valid = |view: &MemRef| view.layout.sizes.iter().all(|&size| size >= 0) && view.has_type(result.ty(ir));
    Ok(derive(source.as_memref()?).filter(is_valid).map_or(Datum::Poison, Datum::from).into())
}

/// As [`derive_view`], for a view that differs from its source only in the layout.
fn derive_layout(
    ir: &Ir,
    machine: &Machine<'_>,
    source: Value,
    result: Value,
    derive: impl FnOnce(&Layout) -> Option<Layout>,
) -> Outcome<Flow> {
    derive_view(ir, machine, source, result, |source| Some(MemRef { layout: derive(&source.layout)?, ..*source }))
}

/// How many elements `sizes` hold, unless one is negative or the product overflows.
fn element_count(sizes: &[i64]) -> Option<i64> {
    if sizes.iter().any(|&size| size < 0) {
        return None;
    }
    if sizes.contains(&0) {
        return Some(0);
    }
    sizes.iter().try_fold(1_i64, |count, &size| count.checked_mul(size))
}
