//! Definitions as data: what `#[op]` and the derives produce, and what the runtime interprets.
//!
//! A definition is a table. The same tables describe ops that are compiled in and ops that are defined while the
//! program runs, and the same rules check both.

pub(crate) mod ambiguity;
pub(crate) mod check;
mod dialect;
pub(crate) mod field;
pub(crate) mod field_sets;
pub(crate) mod hooks;
pub(crate) mod infer;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod message;
mod name;
pub(crate) mod op;
pub(crate) mod op_trait;
pub(crate) mod rehearse;
mod rule;
pub(crate) mod structural;

pub use opdef_format::{Arity, Kind};

pub use self::dialect::{Dialect, DialectDef, InDialect};
pub use self::field::{Attr, Constraint, FieldDef, Flag, OpResult, Operand, Successor, Variadic};
pub use self::hooks::{InferResultTypes, Verify, VerifyRegions};
pub use self::infer::Relation;
pub use self::keys::HasTrait;
pub use self::name::OpName;
pub use self::op::{Cast, OpShape, TypedOp};
pub use self::op_trait::{AppliesTo, Arg, Field, FieldArg, OpArg, OpTrait, TraitDef, TraitId};
pub use self::rule::{Condition, Rule};

pub(crate) use self::field::{DefaultValue, Literal};
pub(crate) use self::infer::infer_result_types;
pub(crate) use self::layout::{OPERAND_SEGMENTS, segment_sizes};
pub(crate) use self::op::{OpDef, OpSlot};
pub(crate) use self::op_trait::Provided;

/// Checks one op.
pub(crate) type Verifier = dyn Fn(&crate::Ir, crate::Op) -> crate::Result<()> + Sync;
