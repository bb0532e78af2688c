//! Conversions.

use std::cmp::Ordering;

use opdef::num::{ApFloat, ApInt, FloatStatus, Rounding};
use opdef::prelude::*;

use super::constants::unary;
use crate::elements::{format, width};
use crate::{
    BitcastOp, ExtFOp, ExtSIOp, ExtUIOp, FPToSIOp, FPToUIOp, FastMath, IndexCastOp, IndexCastUIOp, Overflow, SIToFPOp,
    TruncFOp, TruncIOp, UIToFPOp,
};

/// The operand of the `O` that defines `value`.
fn source<O: TypedOp>(ir: &Ir, value: Value) -> Option<Value> {
    value.defining_op(ir).filter(|op| op.name(ir) == O::NAME)?.operands(ir).first().copied()
}

/// Makes `op` convert `source` directly.
fn convert_directly(op: Op, source: Value) -> Option<Folded> {
    Some(Folded::in_place(move |ir| ir.set_operand(op, 0, source)))
}

fn resized(ir: &Ir, op: Op, out: Value, resize: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    unary(ir, op, |a: ApInt| Some(resize(&a, width(ir, out))))
}

/// Folds a conversion of constant floats that loses nothing.
fn reformatted(ir: &Ir, op: Op, out: Value, rounding: Rounding) -> Option<Folded> {
    let format = format(ir, out)?;
    unary(ir, op, |a: ApFloat| Some(a.convert(format, rounding)).filter(|it| it.1 == FloatStatus::Exact).map(|it| it.0))
}

impl Fold for ExtUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        match source::<Self>(ir, self.input(ir)) {
            Some(source) => convert_directly(*self, source),
            None => resized(ir, *self, self.out(ir), ApInt::zext),
        }
    }
}

impl Fold for ExtSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        match source::<Self>(ir, self.input(ir)) {
            Some(source) => convert_directly(*self, source),
            None => resized(ir, *self, self.out(ir), ApInt::sext),
        }
    }
}

impl Fold for TruncIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let input = self.input(ir);
        let out = self.out(ir);
        if let Some(first) = input.defined_by::<Self>(ir) {
            let source = first.input(ir);
            let promises = promises_of_both(first.overflow(ir), self.overflow(ir));
            return Some(Folded::in_place(move |ir| {
                ir.set_operand(*self, 0, source);
                self.set_overflow(ir, promises);
            }));
        }
        let Some(source) = source::<ExtUIOp>(ir, input).or_else(|| source::<ExtSIOp>(ir, input)) else {
            return resized(ir, *self, out, ApInt::trunc);
        };
        match width(ir, source).cmp(&width(ir, out)) {
            Ordering::Greater => convert_directly(*self, source),
            _ => (source.ty(ir) == out.ty(ir)).then(|| source.into()),
        }
    }
}

/// What one truncation may promise in place of two in a row.
fn promises_of_both(first: Flags<Overflow>, second: Flags<Overflow>) -> Flags<Overflow> {
    // After `nuw` on the second, the value between is not negative, so either promise of the first has kept it.
    if second.contains(Overflow::Nuw) && !first.is_empty() { second } else { first & second }
}

impl Fold for ExtFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let may_fuse = |flags: Option<Flags<FastMath>>| flags.is_some_and(|flags| flags.contains(FastMath::Contract));
        if let Some(truncation) = self.input(ir).defined_by::<TruncFOp>(ir)
            && truncation.input_type(ir) == self.out_type(ir)
            && may_fuse(self.fastmath(ir))
            && may_fuse(truncation.fastmath(ir))
        {
            return Some(truncation.input(ir).into());
        }
        reformatted(ir, *self, self.out(ir), Rounding::NearestEven)
    }
}

impl Fold for TruncFOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let input = self.input(ir);
        let out = self.out(ir);
        if let Some(source) = source::<ExtFOp>(ir, input)
            && format(ir, source)?.fits_in(format(ir, input)?)
        {
            if width(ir, source) > width(ir, out) {
                return convert_directly(*self, source);
            }
            return (source.ty(ir) == out.ty(ir)).then(|| source.into());
        }
        reformatted(ir, *self, out, self.rounding_mode(ir).map(Rounding::from).unwrap_or_default())
    }
}

/// Folds a conversion of constant integers, unless the format has nothing to round one to.
fn to_float(ir: &Ir, op: Op, out: Value, is_signed: bool) -> Option<Folded> {
    let format = format(ir, out)?;
    unary(ir, op, |a: ApInt| {
        let is_positive = !(a.is_zero() || is_signed && a.is_negative());
        (is_positive || format.has_zero()).then(|| ApFloat::from_int(format, &a, is_signed))
    })
}

impl Fold for UIToFPOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        to_float(ir, *self, self.out(ir), false)
    }
}

impl Fold for SIToFPOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        to_float(ir, *self, self.out(ir), true)
    }
}

impl Fold for FPToUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        unary(ir, *self, |a: ApFloat| a.to_int(width(ir, self.out(ir)), false))
    }
}

impl Fold for FPToSIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        unary(ir, *self, |a: ApFloat| a.to_int(width(ir, self.out(ir)), true))
    }
}

impl Fold for IndexCastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        resized(ir, *self, self.out(ir), ApInt::sext)
    }
}

impl Fold for IndexCastUIOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        resized(ir, *self, self.out(ir), ApInt::zext)
    }
}

impl Fold for BitcastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        // Of shaped constants, MLIR reads only dense ones as another type.
        let is_dense = self.input(ir).constant(ir)?.is::<DenseElementsAttr>();
        if self.out_type(ir).is_int_or_float() || is_dense { unary(ir, *self, Some::<ApInt>) } else { None }
    }
}
