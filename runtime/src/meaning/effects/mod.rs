//! What an op does beside computing its results, and whether it may run where it otherwise would not.
//!
//! A definition answers both with traits such as [`Pure`] and [`MemRead`], or with the interfaces [`MemoryEffects`]
//! and [`ConditionallySpeculatable`]. An op that says nothing has unknown effects and is not speculatable.
//!
//! Passes ask through [`Op::effects`](crate::Op::effects), [`Op::is_pure`](crate::Op::is_pure),
//! [`Op::is_trivially_dead`](crate::Op::is_trivially_dead) and their relatives.
//!
//! ```
//! use opdef::effects::Effect;
//! use opdef::prelude::*;
//!
//! #[derive(Dialect)]
//! #[dialect(name = "cell", ops = [NewOp, GetOp])]
//! struct Cell;
//!
//! /// Makes a cell.
//! #[op(traits = [MemAlloc<cell>], format = "attr-dict")]
//! struct NewOp {
//!     cell: OpResult<Index>,
//! }
//!
//! /// Reads a cell.
//! #[op(traits = [MemRead<cell>], format = "$cell attr-dict")]
//! struct GetOp {
//!     cell: Operand<Index>,
//!     value: OpResult<I32>,
//! }
//!
//! let mut context = Context::new();
//! context.register(Cell);
//! let mut ir = Ir::new(context);
//! let module = ir.parse("%cell = cell.new  %value = cell.get %cell", "example.mlir")?;
//!
//! let get = module.children(&ir).find_map(|op| op.cast::<GetOp>(&ir)).unwrap();
//! assert_eq!(get.effects(&ir), Some(vec![Effect::read().on(get.cell(&ir))]));
//! assert!(get.is_trivially_dead(&ir));
//! assert!(!get.is_effect_free(&ir) && !get.is_speculatable(&ir));
//!
//! assert_eq!(opdef::passes::trivial_dce(&mut ir, module)?, 2);
//! # Ok::<(), opdef::Diagnostic>(())
//! ```

mod automatic;
mod effect;
mod hoist;
mod interfaces;
mod query;
mod resource;
mod traits;

pub use effect::{Effect, EffectKind, EffectTarget};
pub use hoist::hoist_invariants;
pub use interfaces::{ConditionallySpeculatable, MemoryEffects, Speculatability};
pub use resource::{AutomaticAllocationScopeResource, DefaultResource, Resource, ResourceDef};
pub use traits::{
    AlwaysSpeculatable, EffectsCoverRegions, Extent, FullEffect, MemAlloc, MemAllocAt, MemFree, MemFreeAt, MemRead,
    MemReadAt, MemWrite, MemWriteAt, NeverDead, NoMemoryEffect, PartialEffect, Pure, RecursiveMemoryEffects,
    RecursivelyPure, RecursivelySpeculatable,
};

pub(crate) use hoist::{invariant_ops, varying_input};
pub(crate) use traits::DeclaredEffect;
