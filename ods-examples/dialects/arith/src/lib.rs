//! MLIR's `arith` dialect: arithmetic on integers and floats, and on vectors and tensors of them.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_arith::{AddIOp, Arith};
//!
//! let mut context = Context::new();
//! context.register(Arith);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("%a = arith.constant 20 : i8  %b = arith.addi %a, %a : i8", "sum.mlir")?;
//! let add = module.walk(&ir).find_map(|op| op.cast::<AddIOp>(&ir)).unwrap();
//! assert_eq!(add.fold(&ir).unwrap().results(), [Attribute::integer(Type::I8, 40).into()]);
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod casts;
mod compare;
mod constant;
mod elements;
mod enums;
mod expand;
mod float;
pub mod fold;
mod integer;
mod patterns;
mod poison;
mod ranges;
mod speculation;

use opdef::prelude::*;
use opdef_ub::Ub;

pub use self::casts::*;
pub use self::compare::*;
pub use self::constant::*;
pub use self::enums::*;
pub use self::expand::{ArithExpand, float_conversion_patterns};
pub use self::float::*;
pub use self::integer::*;
pub use self::poison::may_derive_from_poison;

/// Arithmetic on integers and floats. On vectors and tensors, each op works element by element.
///
/// Integers have no sign of their own: an op for which it matters says how it reads them. An op with a poison
/// operand gives poison, unless it says otherwise. A float result for which the type has no value is poison too, such
/// as `0 / 0` in a type without a NaN.
#[derive(Debug, Dialect)]
#[dialect(
    name = "arith",
    ops = [
        ConstantOp, CmpIOp, CmpFOp, SelectOp,
        AddIOp, SubIOp, MulIOp, AddUIExtendedOp, MulSIExtendedOp, MulUIExtendedOp,
        DivUIOp, DivSIOp, CeilDivUIOp, CeilDivSIOp, FloorDivSIOp, RemUIOp, RemSIOp,
        AndIOp, OrIOp, XOrIOp, ShLIOp, ShRUIOp, ShRSIOp, MaxSIOp, MaxUIOp, MinSIOp, MinUIOp,
        NegFOp, AddFOp, SubFOp, MulFOp, DivFOp, RemFOp, MaximumFOp, MaxNumFOp, MinimumFOp, MinNumFOp,
        ExtUIOp, ExtSIOp, TruncIOp, ExtFOp, TruncFOp, ScalingExtFOp, ScalingTruncFOp,
        UIToFPOp, SIToFPOp, FPToUIOp, FPToSIOp, IndexCastOp, IndexCastUIOp, BitcastOp,
    ],
    attrs = [FastMath, Overflow],
    interfaces = [Inliner, MaterializeConstant],
    depends = [Ub],
    setup = register_passes,
)]
pub struct Arith;

impl Inliner for Arith {}

impl MaterializeConstant for Arith {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        if ConstantOp::can_hold(value, ty) {
            Some(*builder.create(ConstantOp::build(value)))
        } else {
            Ub.materialize(builder, value, ty)
        }
    }
}

fn register_passes(context: &mut Context) {
    context.register_pass::<ArithExpand>();
}
