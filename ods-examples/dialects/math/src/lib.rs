//! MLIR's `math` dialect: the functions of a C math library, and bit counts.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_math::{Math, SqrtOp};
//!
//! let mut context = Context::new();
//! context.register(Math);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("%a = arith.constant 6.25 : f32  %b = math.sqrt %a : f32", "root.mlir")?;
//! let root = module.walk(&ir).find_map(|op| op.cast::<SqrtOp>(&ir)).unwrap();
//! assert_eq!(root.fold(&ir).unwrap().results(), [Attribute::float(Type::F32, 2.5).into()]);
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod classify;
mod exponential;
mod float;
mod host;
mod integer;
mod rounding;
mod trigonometric;

use opdef::prelude::*;
use opdef_arith::Arith;

pub use self::classify::*;
pub use self::exponential::*;
pub use self::float::*;
pub use self::integer::*;
pub use self::rounding::*;
pub use self::trigonometric::*;

/// Mathematical functions. On vectors and tensors, each op works element by element, and poison gives poison.
///
/// A function whose exact value needs rounding is as accurate as the math library, except that `math.sqrt` and
/// `math.fma` round correctly. Outside its domain, a function gives a NaN.
#[derive(Debug, Dialect)]
#[dialect(
    name = "math",
    ops = [
        AbsIOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp, IPowIOp,
        AbsFOp, CopySignOp, ClampFOp, FmaOp,
        CeilOp, FloorOp, RoundOp, RoundEvenOp, TruncOp,
        IsFiniteOp, IsInfOp, IsNaNOp, IsNormalOp,
        ExpOp, Exp2Op, ExpM1Op, LogOp, Log2Op, Log10Op, Log1pOp, PowFOp, FPowIOp, SqrtOp, RsqrtOp, CbrtOp, ErfOp, ErfcOp,
        SinOp, CosOp, SincosOp, TanOp, AsinOp, AcosOp, AtanOp, Atan2Op, SinhOp, CoshOp, TanhOp, AsinhOp, AcoshOp, AtanhOp,
    ],
    interfaces = [Inliner, MaterializeConstant],
    depends = [Arith],
)]
pub struct Math;

impl Inliner for Math {}

impl MaterializeConstant for Math {
    fn materialize(&self, builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Op> {
        Arith.materialize(builder, value, ty)
    }
}
