//! Integer range analysis.

mod arithmetic;
mod range;
mod table;

use std::fmt;

use opdef::attributes::IntegerAttr;
use opdef::prelude::*;

pub use self::range::{IntRange, Sign};
use crate::{Forward, Known, Lattice};

/// An op that can bound the integers that it produces. List it under `interfaces`.
#[interface]
#[expect(unused_variables, reason = "the names document the default's parameters")]
pub trait InferIntRange {
    /// The range of `value`, which is a result, or an argument that the op makes for a region. `None` allows any.
    fn infer_range(&self, ir: &Ir, value: Value, ranges: &mut Ranges<'_>) -> Option<IntRange>;

    /// An operand that the op's only result equals, given the ranges of the operands.
    fn equal_operand(&self, ir: &Ir, ranges: &mut Ranges<'_>) -> Option<Value> {
        None
    }
}

/// The ranges so far, as an [`InferIntRange`] op reads them.
pub struct Ranges<'a> {
    pub(crate) analysis: IntRanges,
    pub(crate) read: &'a mut dyn FnMut(Value) -> Option<IntRange>,
}

impl Ranges<'_> {
    /// The range of `value`, if its type has one.
    pub fn get(&mut self, value: Value) -> Option<IntRange> {
        (self.read)(value)
    }

    /// The bits of `ty`, if it has ranges: it is `index`, or an integer type of at most 64 bits.
    pub fn width(&self, ty: Type) -> Option<u32> {
        self.analysis.width(ty)
    }
}

impl fmt::Debug for Ranges<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ranges").field("analysis", &self.analysis).finish_non_exhaustive()
    }
}

/// Finds an [`IntRange`] for each scalar integer of at most 64 bits. The fact of any other value is `None`.
///
/// It knows constants, `SelectLike` ops, the bounds of `LoopLike` ops, and what ops say through [`InferIntRange`].
#[derive(Clone, Copy, Debug)]
pub struct IntRanges {
    /// The bits of an `index` on the target.
    pub index_width: u32,
}

impl IntRanges {
    fn width(self, ty: Type) -> Option<u32> {
        let width = if ty.is_index() { self.index_width } else { ty.int_width()? };
        (1..=IntRange::MAX_WIDTH).contains(&width).then_some(width)
    }
}

impl Forward for IntRanges {
    type Fact = Option<IntRange>;

    fn unknown(&self, ir: &Ir, value: Value) -> Self::Fact {
        self.width(value.ty(ir)).map(IntRange::full)
    }

    fn transfer(&self, ir: &Ir, op: Op, value: Value, known: &mut Known<'_, Self::Fact>) -> Option<Self::Fact> {
        let width = self.width(value.ty(ir))?;
        let mut ranges = Ranges { analysis: *self, read: &mut |value| known.get(value) };
        let range = if let Some(inference) = op.cast::<dyn InferIntRange>(ir) {
            inference.infer_range(ir, value, &mut ranges)?
        } else if let Some(select) = op.cast::<dyn SelectLike>(ir) {
            selected(select.choice(ir), &mut ranges)?
        } else if let Some(looping) = op.cast::<dyn LoopLike>(ir) {
            induction_range(ir, looping, value, width, &mut ranges)?
        } else {
            let constant = op.constant(ir)?.cast::<IntegerAttr>().filter(|constant| constant.ty() == value.ty(ir))?;
            single(width, constant.value().low_i64())
        };
        assert_eq!(range.width(), width, "'{}' infers a range of the wrong width", op.name(ir));
        Some(Some(range))
    }

    fn constant(&self, ir: &Ir, value: Value, fact: &Self::Fact) -> Option<Attribute> {
        let bits = fact.as_ref()?.constant()?;
        let ty = value.ty(ir);
        // An attribute of type `index` has 64 bits. Those of a narrower index could be extended in two ways.
        if bits.is_negative() && Some(bits.width()) != ty.storage_width() {
            return None;
        }
        Some(IntegerAttr::new(ty, bits.sext(ty.storage_width()?)).into())
    }
}

fn single(width: u32, number: i64) -> IntRange {
    IntRange::new(width, number.into()..=number.into())
}

fn selected([condition, if_true, if_false]: [Value; 3], ranges: &mut Ranges<'_>) -> Option<IntRange> {
    match ranges.get(condition).and_then(IntRange::constant) {
        Some(bits) => ranges.get(if bits.is_zero() { if_false } else { if_true }),
        None => ranges.get(if_true).join(&ranges.get(if_false)),
    }
}

/// `LoopLike` does not say how a loop compares, so this needs bounds that read the same with either sign.
fn induction_range(
    ir: &Ir,
    op: Dyn<dyn LoopLike>,
    value: Value,
    width: u32,
    ranges: &mut Ranges<'_>,
) -> Option<IntRange> {
    let position = op.induction_variables(ir).iter().position(|&variable| variable == value)?;
    let LoopBounds { lower, upper, step } = *op.bounds(ir)?.get(position)?;
    let mut bounds = |number| match number {
        Mixed::Static(number) => Some(single(width, number).bounds(Sign::Signed)),
        Mixed::Dynamic(value) => Some(ranges.get(value)?.bounds(Sign::Signed)),
    };
    let (first, _) = bounds(lower)?;
    let (least_end, end) = bounds(upper)?;
    let (least_step, _) = bounds(step)?;
    (first >= 0 && least_end >= 0 && least_step > 0).then(|| IntRange::new(width, first..=end - 1))
}
