//! MLIR's `index` dialect: arithmetic on scalars of type `index`, for a target whose pointer width is not yet known.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_index::{DivUOp, IndexDialect};
//!
//! let mut context = Context::new();
//! context.register(IndexDialect);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("%a = index.constant -2  %b = index.constant 2  %c = index.divu %a, %b", "half.mlir")?;
//!
//! // The quotient has another value in 32 bits than in 64.
//! let half = module.walk(&ir).find_map(|op| op.cast::<DivUOp>(&ir)).unwrap();
//! assert!(half.fold(&ir).is_none());
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod binary;
mod casts;
mod compare;
mod constant;
mod fold;
mod ranges;

use opdef::prelude::*;

pub use self::binary::*;
pub use self::casts::*;
pub use self::compare::*;
pub use self::constant::*;

/// Arithmetic on scalars of type `index`. Results wrap around, and poison gives poison.
///
/// An op is folded only if its result is the same whether an `index` has 32 bits or 64.
#[derive(Debug, Dialect)]
#[dialect(
    name = "index",
    ops = [
        ConstantOp, BoolConstantOp, SizeOfOp, CastSOp, CastUOp, CmpOp,
        AddOp, SubOp, MulOp, DivSOp, DivUOp, CeilDivSOp, CeilDivUOp, FloorDivSOp, RemSOp, RemUOp,
        MaxSOp, MaxUOp, MinSOp, MinUOp, ShlOp, ShrSOp, ShrUOp, AndOp, OrOp, XOrOp,
    ],
    attrs = [CmpPredicate],
    interfaces = [Inliner, MaterializeConstant],
)]
pub struct IndexDialect;

impl Inliner for IndexDialect {}

impl MaterializeConstant for IndexDialect {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        let number = value.cast::<IntegerAttr>().filter(|number| number.ty() == ty)?.to_i64();
        if ty == Type::I1 {
            return Some(*builder.create(BoolConstantOp::build(number != 0)));
        }
        ty.is_index().then(|| *builder.create(ConstantOp::build(number)))
    }
}
