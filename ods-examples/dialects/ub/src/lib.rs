//! MLIR's `ub` dialect: values and places whose behaviour is undefined.

#![forbid(unsafe_code)]

use opdef::prelude::*;

/// Values and places whose behaviour is undefined.
#[derive(Debug, Dialect)]
#[dialect(name = "ub", ops = [PoisonOp, UnreachableOp], attrs = [PoisonAttr], interfaces = [Inliner, MaterializeConstant])]
pub struct Ub;

impl Inliner for Ub {}

impl MaterializeConstant for Ub {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        is_poison(value).then(|| *builder.create(PoisonOp::build().value(value).returning(ty)))
    }
}

/// A constant that is poison, in whole or in part. Other dialects may add their own.
#[interface(attr)]
pub trait Poison {}

/// Whether a constant is [`Poison`].
pub fn is_poison(constant: Attribute) -> bool {
    constant.interface::<dyn Poison>().is_some()
}

/// An op that can give poison although no operand is poison, for a reason that no flag of it shows.
#[interface]
pub trait CreatesPoison {
    /// Whether this op can, given what is known about its operands.
    fn may_create_poison(&self, ir: &Ir) -> bool;
}

/// The constant that is poison throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(interfaces = [Poison])]
pub struct PoisonAttr;

impl Poison for PoisonAttr {}

/// Gives a poison value: one that may be passed around, but that no behaviour may depend on.
///
/// ```mlir
/// %0 = ub.poison : vector<4xf32>
/// ```
#[op(traits = [ConstantLike, Pure], format = "attr-dict (`<` $value^ `>`)? `:` type($result)")]
pub struct PoisonOp {
    /// Which parts are poison. By default all are.
    #[default = PoisonAttr]
    value: Attr<AttrWith<dyn Poison>>,
    result: OpResult<AnyType>,
}

impl Fold for PoisonOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

/// Ends a block that control never reaches.
///
/// ```mlir
/// func.func @never() -> i32 {
///   ub.unreachable
/// }
/// ```
#[op(traits = [Terminator], format = "attr-dict")]
pub struct UnreachableOp {}
