//! A dataflow solver, and the analyses and passes that stand on it.
//!
//! An analysis is a [`Lattice`] of facts and a transfer function. The [`Solver`] carries the facts through branches,
//! region branches and calls, which it knows only by their interfaces.
//!
//! | To learn | Implement | Ready-made |
//! |---|---|---|
//! | What a value can be | [`Forward`] | [`Constants`], [`IntRanges`] |
//! | What its users need of a value | [`Backward`] | [`Liveness`] |
//! | What holds before and after each op | [`Dense`] | |
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_dataflow::{Live, Liveness, Solver};
//!
//! let mut context = Context::new();
//! context.allow_unregistered_dialects(true);
//! let mut ir = Ir::new(context);
//! let module = ir.parse(r#"%used, %unused = "my.make"() : () -> (i8, i8)  "my.show"(%used) : (i8) -> ()"#, "my.mlir")?;
//!
//! let liveness = Solver::new(&ir, module).backward(&Liveness)?;
//! let made = module.children(&ir).next().unwrap().results(&ir);
//! assert_eq!(liveness.get(made[0]), Some(&Live(true)));
//! assert_eq!(liveness.get(made[1]), Some(&Live(false)));
//! # Ok::<(), Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod backward;
mod constants;
mod dense;
mod forward;
mod graph;
mod lattice;
mod liveness;
mod passes;
mod ranges;
mod solver;
mod sparse;
mod worklist;

use opdef::Context;
#[doc(hidden)]
pub use opdef::{Ir as __Ir, Value as __Value};

pub use crate::backward::Backward;
pub use crate::constants::{Constant, Constants};
pub use crate::dense::{Dense, States};
pub use crate::forward::Forward;
pub use crate::lattice::Lattice;
pub use crate::liveness::{Live, Liveness};
pub use crate::passes::{IntRangeOptimizations, RemoveDeadValues, Sccp};
pub use crate::ranges::{InferIntRange, IntRange, IntRanges, Ranges, Sign};
pub use crate::solver::{Facts, Solver};
pub use crate::sparse::Known;
pub use crate::worklist::Direction;

/// Registers the passes `sccp`, `int-range-optimizations` and `remove-dead-values`.
pub fn register(context: &mut Context) {
    context.register_pass::<IntRangeOptimizations>().register_pass::<RemoveDeadValues>().register_pass::<Sccp>();
}
