//! Constant propagation, by folding each op on the constants that its operands are supposed to be.

use opdef::ir::Definition;
use opdef::prelude::*;
use opdef::rewrite::FoldResult;
use smallvec::SmallVec;

use crate::{Forward, Known, Lattice};

/// Whether a value is the same in every execution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    /// It is always this attribute, to which an op of this kind folded. That op's dialect can materialize it.
    Known(Attribute, OpName),
    /// It may differ.
    Varying,
}

impl Constant {
    /// The attribute, if it is known.
    pub fn value(self) -> Option<Attribute> {
        match self {
            Self::Known(value, _) => Some(value),
            Self::Varying => None,
        }
    }
}

impl Lattice for Constant {
    fn join(&self, other: &Self) -> Self {
        if self.value() == other.value() { *self } else { Self::Varying }
    }
}

/// Sparse conditional constant propagation. It needs nothing of an op but its folder.
#[derive(Clone, Copy, Debug)]
pub struct Constants;

impl Forward for Constants {
    type Fact = Constant;

    fn unknown(&self, _: &Ir, _: Value) -> Constant {
        Constant::Varying
    }

    fn transfer(&self, ir: &Ir, op: Op, value: Value, known: &mut Known<'_, Constant>) -> Option<Constant> {
        let Definition::Result(definition, index) = value.definition(ir) else { return None };
        // The folder of an op with regions may read them, and nothing is supposed of the values in there.
        if definition != op || !op.regions(ir).is_empty() {
            return None;
        }
        // Traits fold only ops with one result. Asking for each result of a huge call would take quadratic time.
        if op.results(ir).len() > 1 && !op.name(ir).has_folder() {
            return None;
        }
        let constants: SmallVec<[_; 4]> = op.operands(ir).iter().map(|&operand| known.get(operand).value()).collect();
        match *op.try_fold_supposing(ir, &constants)?.results().get(index)? {
            FoldResult::Constant(constant) => Some(Constant::Known(constant, op.name(ir))),
            FoldResult::Value(equal) if equal != value && equal.ty(ir) == value.ty(ir) => Some(known.get(equal)),
            FoldResult::Value(_) => None,
        }
    }

    fn constant(&self, _: &Ir, _: Value, fact: &Constant) -> Option<Attribute> {
        fact.value()
    }
}
