//! The meanings of the `tensor` dialect.
//!
//! The machine checks each result against its type, so a meaning need not: a cast is the identity.
//!
//! A tensor that is poison as a whole has no shape that an op could violate, so whatever is made from it is poison too.
//! A poison index, offset or stride is undefined behaviour.

mod concat;
mod empty;
mod extract_insert;
mod from_elements;
mod gather_scatter;
mod generate;
mod pad;
mod rank_dim;
mod reshape;
pub(crate) mod slice;
mod splat;

use opdef::Value;
use opdef::interfaces::Mixed;
use opdef_interpret::{Datum, Fault, Machine, Meanings, Outcome};
use opdef_tensor::YieldOp;

pub(crate) fn add(meanings: &mut Meanings) {
    meanings.add(empty::empty).add(splat::splat).add(from_elements::from_elements);
    meanings.add(generate::generate).add(pad::pad).add(concat::concat);
    gather_scatter::add(meanings);
    meanings.add(rank_dim::rank).add(rank_dim::dim).add(extract_insert::extract).add(extract_insert::insert);
    reshape::add(meanings);
    slice::add(meanings);
    meanings.add(crate::exit::<YieldOp>);
}

/// The numbers of a list whose dynamic entries are in `values`.
fn numbers(machine: &Machine<'_>, statics: &[i64], values: &[Value]) -> Outcome<Vec<i64>> {
    let number = |entry| match entry {
        Mixed::Static(constant) => Ok(constant),
        Mixed::Dynamic(value) => machine.get(value)?.as_i64(),
    };
    Mixed::join(statics, values).map(number).collect()
}

/// Whether any of `values` is poison as a whole.
fn has_poison(machine: &Machine<'_>, values: &[Value]) -> Outcome<bool> {
    Ok(machine.get_all(values)?.iter().any(Datum::is_poison))
}

fn add_sizes(a: i64, b: i64) -> Outcome<i64> {
    a.checked_add(b).ok_or_else(|| Fault::unsupported("a size of its result overflows"))
}
