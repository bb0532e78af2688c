//! The ops that have no operands.

use opdef::prelude::*;

/// Gives an index. A target with 32-bit indices takes the low half of the value.
///
/// ```mlir
/// %answer = index.constant 42
/// ```
#[op(traits = [ConstantLike, Pure], format = "attr-dict $value")]
pub struct ConstantOp {
    value: Attr<IndexAttr>,
    result: OpResult<Index>,
}

impl Fold for ConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Attribute::index(self.value(ir)).into())
    }
}

impl AsmNames for ConstantOp {
    fn name_results(self, ir: &Ir, names: &mut Namer) {
        names.value(self.result(ir), format_args!("idx{}", self.value(ir)));
    }
}

/// Gives `true` or `false`. It is what a comparison folds to.
///
/// ```mlir
/// %yes = index.bool.constant true
/// ```
#[op(name = "bool.constant", traits = [ConstantLike, Pure], format = "attr-dict $value")]
pub struct BoolConstantOp {
    value: Attr<BoolAttr>,
    result: OpResult<I1>,
}

impl Fold for BoolConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Attribute::bool(self.value(ir)).into())
    }
}

impl AsmNames for BoolConstantOp {
    fn name_results(self, ir: &Ir, names: &mut Namer) {
        names.value(self.result(ir), self.value(ir));
    }
}

/// Gives the number of bits in an index on the target.
///
/// ```mlir
/// %bits = index.sizeof
/// ```
#[op(name = "sizeof", traits = [Pure], format = "attr-dict")]
pub struct SizeOfOp {
    result: OpResult<Index>,
}
