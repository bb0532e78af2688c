//! MLIR's `pdl_interp` dialect, and an engine that runs PDL patterns.
//!
//! [`ConvertPdl`] merges `pdl` patterns into one decision tree of `pdl_interp` ops. [`PdlPatterns`] compiles either
//! form for the drivers of [`opdef::rewrite`], and [`ApplyPdl`] is the pass that does both. Patterns call Rust through
//! [`Natives`].
//!
//! ```
//! use opdef::prelude::*;
//! use opdef::rewrite::Greedy;
//! use opdef_pdl_interp::{PdlInterp, PdlPatterns};
//!
//! let mut context = Context::new();
//! context.register(PdlInterp).allow_unregistered_dialects(true);
//! let mut ir = Ir::new(context);
//! let rules = r#"pdl.pattern : benefit(1) { %op = operation "my.noise"  rewrite %op { erase %op } }"#;
//! let rules = ir.parse(rules, "rules.mlir")?;
//! let program = ir.parse(r#""my.noise"() : () -> ()  "my.signal"() : () -> ()"#, "program.mlir")?;
//!
//! let mut patterns = Patterns::new();
//! patterns.add_engine(PdlPatterns::load(&ir, rules)?);
//! Greedy::new(&patterns).run(&mut ir, program)?;
//! assert_eq!(program.children(&ir).count(), 1);
//! # Ok::<(), Diagnostic>(())
//! ```

#![forbid(unsafe_code)]

mod apply;
mod engine;
mod lower;
mod ops;

use opdef::prelude::*;

pub use crate::apply::ApplyPdl;
pub use crate::engine::{Handle, Handles, NativeConstraint, NativeRewrite, Natives, PdlMatcher, PdlPatterns, Verdict};
pub use crate::lower::ConvertPdl;
pub use crate::ops::*;

/// The steps in which rewrite patterns are matched and applied.
#[derive(Debug, Dialect)]
#[dialect(
    name = "pdl_interp",
    ops = [
        ApplyConstraintOp, ApplyRewriteOp, AreEqualOp, BranchOp, CheckAttributeOp, CheckOperandCountOp,
        CheckOperationNameOp, CheckResultCountOp, CheckTypeOp, CheckTypesOp, ContinueOp, CreateAttributeOp,
        CreateOperationOp, CreateRangeOp, CreateTypeOp, CreateTypesOp, EraseOp, ExtractOp, FinalizeOp, ForEachOp,
        FuncOp, GetAttributeOp, GetAttributeTypeOp, GetDefiningOpOp, GetOperandOp, GetOperandsOp, GetResultOp,
        GetResultsOp, GetUsersOp, GetValueTypeOp, IsNotNullOp, RecordMatchOp, ReplaceOp, SwitchAttributeOp,
        SwitchOperandCountOp, SwitchOperationNameOp, SwitchResultCountOp, SwitchTypeOp, SwitchTypesOp,
    ],
    depends = [opdef_pdl::Pdl],
    setup = |context| _ = context.register_pass::<ApplyPdl>().register_pass::<ConvertPdl>(),
)]
pub struct PdlInterp;

/// The function that looks for matches.
const MATCHER: &str = "matcher";
/// The module beside it that holds a function for each rewrite.
const REWRITERS: &str = "rewriters";
/// How the name of such a function starts if its pattern has none.
const UNNAMED_REWRITER: &str = "pdl_generated_rewriter";
