//! MLIR's `scf` dialect: structured control flow, in which loops and conditionals hold their bodies as regions.
//!
//! ```
//! use opdef::builtin::ModuleOp;
//! use opdef::prelude::*;
//! use opdef_arith::{AddIOp, ConstantOp};
//! use opdef_scf::{ForOp, Scf};
//!
//! let mut context = Context::new();
//! context.register(Scf);
//! let mut ir = Ir::new(context);
//! let module = ModuleOp::create(&mut ir, Location::UNKNOWN);
//! let end = InsertPoint::End(module.body_block(&ir));
//! let mut builder = Builder::new(&mut ir, end, Location::UNKNOWN);
//!
//! let [zero, ten, three] = [0, 10, 3].map(|value| builder.create_value(ConstantOp::index(value)));
//! let sum = ForOp::create(&mut builder, [zero, ten, three], &[zero], |body, index, carried| {
//!     vec![body.create_value(AddIOp::build(carried[0], index))]
//! });
//! module.verify(&ir)?;
//! assert_eq!(sum.trip_count(&ir), Some(4));
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod bounds;
mod lower;
mod mapping;
mod ops;
mod patterns;

use opdef::prelude::*;
use opdef_arith::Arith;
use opdef_cf::Cf;

pub use self::lower::{ConvertScfToCf, lowering_patterns};
pub use self::mapping::{DeviceMapping, DeviceMappingArrayAttr};
pub use self::ops::*;

/// Loops and conditionals. Each holds its body as a region, and gives the values that the body yields as results.
#[derive(Debug, Dialect)]
#[dialect(
    name = "scf",
    ops = [
        ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, InParallelOp, IndexSwitchOp, ParallelOp, ReduceOp,
        ReduceReturnOp, WhileOp, YieldOp,
    ],
    interfaces = [Inliner],
    depends = [Arith, Cf],
    setup = register_passes,
)]
pub struct Scf;

impl Inliner for Scf {}

fn register_passes(context: &mut Context) {
    context.register_pass::<ConvertScfToCf>();
}
