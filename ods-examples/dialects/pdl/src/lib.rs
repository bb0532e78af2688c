//! MLIR's `pdl` dialect: rewrite patterns as IR.
//!
//! A [`PatternOp`] describes ops to find, and ends with a [`RewriteOp`] that says what to do with them. Either part
//! may call helper functions if the pattern is marked `nonmaterializable`, and [`Materialize`] then makes an ordinary
//! pattern of it. The crate `opdef-pdl-interp` runs patterns.
//!
//! ```
//! use opdef::prelude::*;
//! use opdef_pdl::{PatternOp, Pdl};
//!
//! let mut context = Context::new();
//! context.register(Pdl);
//! let mut ir = Ir::new(context);
//! let text = r#"
//!     pdl.pattern @drop_noise : benefit(2) {
//!       %noise = operation "my.noise"
//!       rewrite %noise {
//!         erase %noise
//!       }
//!     }"#;
//! let module = ir.parse(text, "patterns.mlir")?;
//! module.verify(&ir)?;
//!
//! let pattern = module.children(&ir).find_map(|op| op.cast::<PatternOp>(&ir)).unwrap();
//! assert_eq!(pattern.benefit(&ir), 2);
//! assert!(pattern.rewriter(&ir).is_some_and(|rewrite| rewrite.root(&ir).is_some()));
//! # Ok::<(), Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod apply_native_constraint;
mod apply_native_rewrite;
mod attribute;
mod erase;
mod materialize;
mod operand;
mod operation;
mod pattern;
mod range;
mod replace;
mod type_op;
mod types;

use opdef::prelude::*;
use opdef_bytecode::Bytecode;

pub use crate::apply_native_constraint::ApplyNativeConstraintOp;
pub use crate::apply_native_rewrite::ApplyNativeRewriteOp;
pub use crate::attribute::AttributeOp;
pub use crate::erase::EraseOp;
pub use crate::materialize::{Materialize, materialize};
pub use crate::operand::{OperandOp, OperandsOp};
pub use crate::operation::{NamedOperands, OperationOp, ResultOp, ResultsOp};
pub use crate::pattern::{PatternOp, RewriteOp};
pub use crate::range::{JoinedType, RangeOp, verify_joined};
pub use crate::replace::ReplaceOp;
pub use crate::type_op::{TypeOp, TypesOp};
pub use crate::types::{
    AnyHandle, AttributeType, Entity, OperationType, RangeType, TypeOrRange, TypeOrValueRange, TypeRange, TypeType,
    ValueOrRange, ValueRange, ValueType,
};

/// Rewrite patterns as IR.
#[derive(Debug, Dialect)]
#[dialect(
    name = "pdl",
    ops = [
        ApplyNativeConstraintOp, ApplyNativeRewriteOp, AttributeOp, EraseOp, OperandOp, OperandsOp, OperationOp,
        PatternOp, RangeOp, ReplaceOp, ResultOp, ResultsOp, RewriteOp, TypeOp, TypesOp,
    ],
    types = [AttributeType, OperationType, RangeType, TypeType, ValueType],
    interfaces = [Bytecode, Inliner],
    setup = |context| _ = context.register_pass::<Materialize>(),
)]
pub struct Pdl;

impl Bytecode for Pdl {
    /// MLIR 22 does not have this attribute.
    fn attrs_stored_by_name(&self, op: OpName) -> &'static [&'static str] {
        if op == PatternOp::NAME { &["nonmaterializable"] } else { &[] }
    }
}

impl Inliner for Pdl {}
