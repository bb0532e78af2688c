//! What a dialect needs, in one import.

pub use crate::constraints::*;
pub use crate::definition::{
    Attr, Flag, HasTrait, InferResultTypes, OpResult, Operand, Successor, TypedOp, Variadic, Verify, VerifyRegions,
};
pub use crate::effects::*;
pub use crate::format::{Directive, DirectiveWithRefs, DynamicIndexList, ParenIndexList, Printed};
pub use crate::inline::{Inliner, Inlining};
pub use crate::interface::{AsAttr, AsOp, AsType, Dyn};
pub use crate::interfaces::*;
pub use crate::ir::Draft;
pub use crate::parametric::{Enum, Flags};
pub use crate::pass::{Pass, Run};
pub use crate::pattern;
pub use crate::rewrite::{Canonicalize, Fold, Folded, MaterializeConstant, Pattern, Patterns, Rewriter};
pub use crate::symbols::SymbolTables;
pub use crate::syntax::{AsmNames, Delimiter, Namer, OpParser, OpPrinter, OperandName, RegionStyle, Syntax};
pub use crate::traits::*;
pub use crate::{
    AttrView, Attribute, Block, Builder, Context, Diagnostic, Dialect, Dictionary, InsertPoint, Ir, Location, Op,
    OpName, OpState, OpTrait, Region, Result, Str, Type, TypeView, Value, interface, op, op_family,
};
