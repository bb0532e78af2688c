//! What a dialect needs, in one import.

// Only the derive: with its trait in scope, `ArrayAttr::DEF` would be ambiguous.
#[doc(no_inline)]
pub use opdef_macros::Parameter;

#[doc(no_inline)]
pub use crate::constraints::*;
#[doc(no_inline)]
pub use crate::definition::{
    Attr, Flag, HasTrait, InferResultTypes, OpResult, Operand, Successor, TypedOp, Variadic, Verify, VerifyRegions,
};
#[doc(no_inline)]
pub use crate::effects::*;
#[doc(no_inline)]
pub use crate::format::{Directive, DirectiveWithRefs, DynamicIndexList, ParenIndexList, Printed};
#[doc(no_inline)]
pub use crate::inline::{Inliner, Inlining};
#[doc(no_inline)]
pub use crate::interface::{AsAttr, AsOp, AsType, Dyn};
#[doc(no_inline)]
pub use crate::interfaces::*;
#[doc(no_inline)]
pub use crate::ir::Draft;
#[doc(no_inline)]
pub use crate::parametric::{Enum, Flags};
#[doc(no_inline)]
pub use crate::pass::{Pass, Run};
#[doc(no_inline)]
pub use crate::pattern;
#[doc(no_inline)]
pub use crate::rewrite::{Canonicalize, Fold, Folded, MaterializeConstant, Pattern, Patterns, Rewriter};
#[doc(no_inline)]
pub use crate::symbols::SymbolTables;
#[doc(no_inline)]
pub use crate::syntax::{AsmNames, Delimiter, Namer, OpParser, OpPrinter, OperandName, RegionStyle, Syntax};
#[doc(no_inline)]
pub use crate::traits::*;
#[doc(no_inline)]
pub use crate::{
    AttrView, Attribute, Block, Builder, Context, Diagnostic, Dialect, Dictionary, InsertPoint, Ir, Location, Op,
    OpName, OpState, OpTrait, Region, Result, Str, Type, TypeView, Value, interface, op, op_family,
};
