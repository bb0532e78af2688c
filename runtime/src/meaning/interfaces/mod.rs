//! The standard interfaces, through which passes understand ops that they do not know.
//!
//! Most methods have a default that follows MLIR's conventions, so `impl Branch for MyOp {}` is often all there
//! is to write. An interface that has rules is checked by the verifier.

mod branch;
mod call;
mod dialect_attrs;
mod function;
mod loops;
mod mixed;
mod region_branch;
mod shaped;
mod structure;
mod values;

pub use branch::{Branch, WeightedBranch};
pub use call::{Call, Callable, Callee};
pub use dialect_attrs::VerifyAttrs;
pub use function::FunctionLike;
pub use loops::{InParallel, LoopBounds, LoopLike, ParallelCombining};
pub use mixed::Mixed;
pub use region_branch::{Invocations, Place, Places, RegionBranch, RegionBranchTerminator, RegionEdge};
pub use shaped::{DestinationStyle, OffsetSizeAndStride, ShapedDim, ViewLike};
pub use structure::{AllowsUnknownOps, Declarable, RegionKinds, SymbolUser, SymbolUserAttr};
pub use values::{CastLike, SelectLike};
