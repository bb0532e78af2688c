//! `index.cmp`

use std::cmp::Ordering;

use opdef::num::ApInt;
use opdef::prelude::*;
use opdef_dataflow::InferIntRange;

use crate::fold::NARROW;
use crate::{MaxSOp, MaxUOp, MinSOp, MinUOp, SubOp};

/// How [`CmpOp`] compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
#[enum_def(mnemonic = "cmp_predicate", format = "$value", name = "::mlir::index::IndexCmpPredicate")]
#[enum_def(summary = "index comparison predicate kind")]
pub enum CmpPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Less, read as signed.
    Slt,
    /// Less or equal, read as signed.
    Sle,
    /// Greater, read as signed.
    Sgt,
    /// Greater or equal, read as signed.
    Sge,
    /// Less, read as unsigned.
    Ult,
    /// Less or equal, read as unsigned.
    Ule,
    /// Greater, read as unsigned.
    Ugt,
    /// Greater or equal, read as unsigned.
    Uge,
}

impl CmpPredicate {
    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    /// Whether it holds for operands in this order.
    pub(crate) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }
}

/// Compares two indices.
///
/// ```mlir
/// %a = index.constant -1
/// %b = index.constant 1
/// %signed = index.cmp slt(%a, %b) // true
/// %unsigned = index.cmp ult(%a, %b) // false
/// ```
#[op(traits = [Pure], interfaces = [InferIntRange], format = "`` $pred `(` $lhs `,` $rhs `)` attr-dict")]
pub struct CmpOp {
    pred: Attr<CmpPredicate>,
    lhs: Operand<Index>,
    rhs: Operand<Index>,
    result: OpResult<I1>,
}

impl Fold for CmpOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        if self.lhs(ir) == self.rhs(ir) {
            return Some(Attribute::bool(self.pred(ir).accepts(Ordering::Equal)).into());
        }
        let answer = self.answer(ir, 64)?;
        (self.answer(ir, NARROW)? == answer).then(|| Attribute::bool(answer).into())
    }
}

impl CmpOp {
    /// The result if an index has `width` bits, if that is the same for each value that `lhs` can have.
    fn answer(self, ir: &Ir, width: u32) -> Option<bool> {
        let predicate = self.pred(ir);
        let rhs = self.rhs(ir).constant_int(ir)?.trunc(width);
        let order = |lhs: &ApInt| if predicate.is_signed() { lhs.cmp_signed(&rhs) } else { lhs.cmp_unsigned(&rhs) };
        if let Some(lhs) = self.lhs(ir).constant_int(ir) {
            return Some(predicate.accepts(order(&lhs.trunc(width))));
        }
        let (ends, are_signed) = range(ir, self.lhs(ir), width)?;
        // Like MLIR, this decides only orderings. A range is one in the other reading too if its ends have one sign.
        let is_ordering = !matches!(predicate, CmpPredicate::Eq | CmpPredicate::Ne);
        let is_range = are_signed == predicate.is_signed() || ends[0].is_negative() == ends[1].is_negative();
        let [low, high] = ends.map(|end| predicate.accepts(order(&end)));
        (is_ordering && is_range && low == high).then_some(low)
    }
}

/// The least and the greatest value of a minimum or maximum with a constant, and whether they are read as signed.
fn range(ir: &Ir, value: Value, width: u32) -> Option<([ApInt; 2], bool)> {
    let op = value.defining_op(ir)?;
    let bound = || Some(op.operands(ir).get(1)?.constant_int(ir)?.trunc(width));
    match op.name(ir) {
        name if name == MinSOp::NAME => Some(([ApInt::signed_min(width), bound()?], true)),
        name if name == MaxSOp::NAME => Some(([bound()?, ApInt::signed_max(width)], true)),
        name if name == MinUOp::NAME => Some(([ApInt::zero(width), bound()?], false)),
        name if name == MaxUOp::NAME => Some(([bound()?, ApInt::all_ones(width)], false)),
        _ => None,
    }
}

pattern! {
    /// `a - b == 0` is `a == b`. That does not hold for an ordering, as the difference may wrap.
    fn compare_directly(ir) {
        CmpOp { pred: p @ CmpPredicate::Eq | CmpPredicate::Ne, lhs: SubOp { lhs, rhs }, rhs: const 0 }
            => CmpOp::build(p, lhs, rhs),
        CmpOp { pred: p @ CmpPredicate::Eq | CmpPredicate::Ne, lhs: const 0, rhs: SubOp { lhs, rhs } }
            => CmpOp::build(p, rhs, lhs),
    }
}

impl Canonicalize for CmpOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(compare_directly);
    }
}
