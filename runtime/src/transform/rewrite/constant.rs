//! Constants: the ops that define them, reading them off values, and creating them.

use super::suppose::supposed;
use super::{Fold, FoldResult};
use crate::attributes::{AttrView, DenseElementsAttr, FloatAttr, IntegerAttr};
use crate::definition::{Condition, Kind, Rule};
use crate::num::{ApFloat, ApInt};
use crate::{Attribute, Builder, Ir, Op, OpTrait, Type, Value, interface};

/// The op defines a constant, which its [`Fold`] returns.
#[derive(Debug, OpTrait)]
#[op_trait(
    requires = [Fold],
    rules = [
        Rule::new(Condition::AtMost(Kind::Operand, 0), "takes no operands; keep the constant in an attribute"),
        Rule::new(Condition::AtLeast(Kind::Result, 1), "needs a result; add an `OpResult` field"),
        Rule::new(Condition::AtMost(Kind::Result, 1), "has only one result; remove the others or the trait"),
    ],
)]
pub struct ConstantLike;

/// How a dialect turns the constants that its folders return into ops.
///
/// Without it, a fold to a constant is left undone.
#[interface(dialect)]
pub trait MaterializeConstant {
    /// Creates a [`ConstantLike`] op whose result is `value` and has type `ty`, if the dialect has one.
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op>;
}

impl Builder<'_> {
    /// Creates the constant `value` of type `ty`, in the way of the dialect that `user` belongs to.
    pub(super) fn constant_for(&mut self, user: Op, value: Attribute, ty: Type) -> Option<Value> {
        let dialect = self.context().dialect_interface::<dyn MaterializeConstant>(user.name(self).dialect())?;
        dialect.materialize(self, value, ty)?.results(self).first().copied()
    }
}

impl Op {
    /// What the op defines, if it is [`ConstantLike`].
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        if self.has_trait::<ConstantLike>(ir) { self.folded_constant(ir) } else { None }
    }

    #[inline(never)]
    fn folded_constant(self, ir: &Ir) -> Option<Attribute> {
        match self.own_fold(ir)?.results() {
            &[FoldResult::Constant(value)] => Some(value),
            _ => None,
        }
    }
}

impl Value {
    /// The constant that the value is known to be, or that a fold [supposes](Op::try_fold_supposing) it to be.
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        match supposed(self) {
            None => self.definition_view(ir).filter(|op| op.name().has_trait::<ConstantLike>())?.op.folded_constant(ir),
            constant => constant,
        }
    }

    /// The constant that the value is known to be, if it is a `V`.
    #[inline]
    pub fn constant_as<V: AttrView>(self, ir: &Ir) -> Option<V> {
        self.constant(ir)?.cast()
    }

    /// A scalar constant, or the element of a splat.
    #[inline]
    fn constant_element<V: AttrView>(self, ir: &Ir) -> Option<V> {
        let constant = self.constant(ir)?;
        constant.cast().or_else(|| constant.cast::<DenseElementsAttr>()?.splat_value()?.cast())
    }

    /// The bits of a constant integer, or of a splat of one.
    #[inline]
    pub fn constant_int(self, ir: &Ir) -> Option<&'static ApInt> {
        self.constant_element(ir).map(IntegerAttr::value)
    }

    /// A constant integer or a splat of one, read as signed, if it fits.
    pub fn constant_i64(self, ir: &Ir) -> Option<i64> {
        self.constant_int(ir)?.to_i64()
    }

    /// A constant float, or a splat of one.
    pub fn constant_float(self, ir: &Ir) -> Option<ApFloat> {
        self.constant_element(ir).map(FloatAttr::value)
    }

    /// Whether the value is the integer `number` or a splat of it, read as signed or as unsigned.
    #[inline]
    pub fn is_constant_int(self, ir: &Ir, number: i64) -> bool {
        self.constant_int(ir).is_some_and(|bits| match u64::try_from(number) {
            Ok(number) => bits.to_u64() == Some(number),
            Err(_) => bits.to_i64() == Some(number),
        })
    }

    /// Whether the value is exactly the float `number` or a splat of it. `0.0` and `-0.0` differ.
    pub fn is_constant_float(self, ir: &Ir, number: f64) -> bool {
        self.constant_float(ir).is_some_and(|value| {
            value.to_f64().to_bits() == number.to_bits()
                && ApFloat::from_f64(value.kind(), number).to_bits() == value.to_bits()
        })
    }
}
