//! The inputs of one function. Each is a function of its number, so that both versions get the same.

use num_integer::Integer;
use opdef::attributes::{AttrKind, DenseElementsAttr};
use opdef::interface::Dyn;
use opdef::interfaces::{Callable, FunctionLike};
use opdef::num::{ApFloat, ApInt};
use opdef::types::ShapedType;
use opdef::{Attribute, Ir, Op, Type};

use super::sample::Sampler;
use crate::{Check, Datum, Machine, Outcome};

/// How many elements of one constant serve as hints.
const HINTS_PER_CONSTANT: usize = 16;

/// The numbered inputs of a function.
#[derive(Clone, Debug)]
pub(super) struct Inputs {
    types: Vec<Type>,
    hints: Vec<i64>,
    seed: u64,
    pub(super) count: u64,
    /// If the inputs are all that there are: a stride that visits each once, so that any prefix is a fair sample.
    stride: Option<u64>,
}

impl Inputs {
    pub(super) fn new(check: &Check, ir: &Ir, function: Dyn<dyn FunctionLike>) -> Self {
        let types = function.signature(ir).inputs().to_vec();
        let all = types.iter().try_fold(1_u64, |count, &ty| count.checked_mul(value_count(ty)?));
        let all = all.filter(|&all| all <= check.exhaustive_up_to);
        // Near the golden ratio, the multiples of the stride spread evenly.
        let stride = all.and_then(|all| (all / 8 * 5..).find(|stride| stride.gcd(&all) == 1));
        Self { types, hints: hints(ir, *function), seed: check.seed, count: all.unwrap_or(check.samples), stride }
    }

    pub(super) fn are_exhaustive(&self) -> bool {
        self.stride.is_some()
    }

    /// The seed of all that is drawn for the input `number`.
    pub(super) fn seed_of(&self, number: u64) -> u64 {
        fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(number)
    }

    /// The arguments of the input `number`, with their buffers in `machine`.
    pub(super) fn create(&self, machine: &mut Machine<'_>, number: u64) -> Outcome<Vec<Datum>> {
        match self.stride {
            Some(stride) => Ok(self.enumerated(u128::from(number) * u128::from(stride))),
            None => self.sampled(machine, number),
        }
    }

    /// Reads `code` as one digit for each argument. The greatest digit is poison.
    fn enumerated(&self, mut code: u128) -> Vec<Datum> {
        let mut arguments = Vec::with_capacity(self.types.len());
        for &ty in &self.types {
            let radix = u128::from(value_count(ty).unwrap_or(1));
            let bits = code % radix;
            code /= radix;
            arguments.push(match (ty.float_kind(), ty.int_width()) {
                _ if bits == radix - 1 => Datum::Poison,
                (Some(kind), _) => ApFloat::from_bits(kind, bits).into(),
                (None, width) => ApInt::from_u64(width.unwrap_or(0), bits as u64).into(),
            });
        }
        arguments
    }

    fn sampled(&self, machine: &mut Machine<'_>, number: u64) -> Outcome<Vec<Datum>> {
        let mut sampler = Sampler::new(self.seed_of(number), &self.hints);
        let mut arguments: Vec<Datum> = Vec::new();
        for (position, &ty) in self.types.iter().enumerate() {
            // Equal scalars and aliasing memrefs are rare by chance.
            let same_type = self.types[..position].iter().rposition(|&earlier| earlier == ty);
            arguments.push(match same_type {
                Some(same_type) if sampler.one_in(8) => arguments[same_type].clone(),
                _ => sampler.datum(machine, ty)?,
            });
        }
        Ok(arguments)
    }
}

/// How many values an integer or float type has, with poison.
fn value_count(ty: Type) -> Option<u64> {
    Some(1_u64.checked_shl(ty.bit_width()?)? + 1)
}

/// The integers and sizes that `function` mentions.
fn hints(ir: &Ir, function: Op) -> Vec<i64> {
    let mut hints = Vec::new();
    for op in function.walk(ir) {
        for &attribute in op.properties(ir).iter().flatten() {
            add_integers(attribute, &mut hints);
        }
        for shaped in op.result_types(ir).filter_map(Type::cast::<ShapedType>) {
            hints.extend(shaped.shape().iter().filter(|&&size| size >= 0));
        }
    }
    hints.sort_unstable();
    hints.dedup();
    hints
}

fn add_integers(attribute: Attribute, hints: &mut Vec<i64>) {
    if let Some(dense) = attribute.cast::<DenseElementsAttr>().filter(|dense| dense.ty().element().is_int_or_index()) {
        hints.extend(dense.stored_bits().take(HINTS_PER_CONSTANT).map(|bits| bits.low_i64()));
    } else if let Some(array) = attribute.cast::<opdef::attributes::DenseI64ArrayAttr>() {
        hints.extend(array.values().iter().take(HINTS_PER_CONSTANT));
    } else if let AttrKind::Integer { value, .. } = attribute.kind() {
        hints.push(value.low_i64());
    }
}
