//! Minima and maxima, as comparisons and choices.

use opdef::prelude::*;

use crate::elements::width;
use crate::{
    AndIOp, BitcastOp, CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, MaxNumFOp, MaxSIOp, MaxUIOp, MaximumFOp,
    MinNumFOp, MinSIOp, MinUIOp, MinimumFOp, OrIOp, SelectOp,
};

/// What a NaN does against a number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nan {
    Wins,
    Loses,
}

pub(super) fn add(patterns: &mut Patterns) {
    integer::<MaxSIOp>(patterns, CmpIPredicate::Sgt);
    integer::<MaxUIOp>(patterns, CmpIPredicate::Ugt);
    integer::<MinSIOp>(patterns, CmpIPredicate::Slt);
    integer::<MinUIOp>(patterns, CmpIPredicate::Ult);
    float::<MaximumFOp>(patterns, CmpFPredicate::Ogt, Nan::Wins);
    float::<MinimumFOp>(patterns, CmpFPredicate::Olt, Nan::Wins);
    float::<MaxNumFOp>(patterns, CmpFPredicate::Ogt, Nan::Loses);
    float::<MinNumFOp>(patterns, CmpFPredicate::Olt, Nan::Loses);
}

fn integer<O: TypedOp>(patterns: &mut Patterns, beats: CmpIPredicate) {
    let expand = move |op: O, rw: &mut Rewriter<'_>| {
        let &[lhs, rhs] = op.operands(rw) else { return None };
        rw.replace(op, SelectOp::build(CmpIOp::build(beats, lhs, rhs), lhs, rhs))
    };
    patterns.add(Pattern::new(expand).label("expand_integer_extremum"));
}

fn float<O: TypedOp>(patterns: &mut Patterns, beats: CmpFPredicate, nan: Nan) {
    let expand = move |op: O, rw: &mut Rewriter<'_>| {
        let &[lhs, rhs] = op.operands(rw) else { return None };
        let unequal = rw.create_value(SelectOp::build(CmpFOp::build(beats, lhs, rhs), lhs, rhs));
        let equal = break_tie(rw, lhs, rhs, beats);
        let picked = SelectOp::build(CmpFOp::build(CmpFPredicate::Oeq, lhs, rhs), equal, unequal);

        // So far, a NaN on either side gives `rhs`.
        let tested = if nan == Nan::Wins { lhs } else { rhs };
        rw.replace(op, SelectOp::build(CmpFOp::build(CmpFPredicate::Uno, tested, tested), lhs, picked))
    };
    patterns.add(Pattern::new(expand).label("expand_float_extremum"));
}

/// The winner of two floats that compare equal. Their bits differ at most in the sign of a zero.
fn break_tie(builder: &mut Builder<'_>, lhs: Value, rhs: Value, beats: CmpFPredicate) -> Value {
    let floats = lhs.ty(builder);
    let integers = floats.with_element_type(Type::integer(width(builder, lhs)));
    let [lhs, rhs] = [lhs, rhs].map(|value| BitcastOp::build(value).returning(integers));
    let bits = match beats {
        CmpFPredicate::Ogt => builder.create_value(AndIOp::build(lhs, rhs)),
        _ => builder.create_value(OrIOp::build(lhs, rhs)),
    };
    builder.create_value(BitcastOp::build(bits).returning(floats))
}
