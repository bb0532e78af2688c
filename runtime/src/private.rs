//! What generated code refers to. None of it is API.

pub use std::option::Option::{None, Some};
pub use std::vec::Vec;

pub use opdef_format::op::{Passed, Source};
pub use opdef_format::param::Owner;
pub use opdef_format::{Hazard, Kind, Start};
pub use opdef_macros::merge_family;

pub use crate::constraints::{AnyRegion, AttrConstraint, IntoAttr, RegionConstraint, TypeConstraint};
pub use crate::definition::check::{
    at_default, at_field, at_format, at_interface, at_op, at_trait, check, check_format, check_interfaces,
    check_param_format, first_repeated_mnemonic,
};
pub use crate::definition::field::{DefaultValue, Literal};
pub use crate::definition::hooks::{Hooks, NoHook, Probe, hooks_of};
pub use crate::definition::infer::infers_results;
pub use crate::definition::keys::{AnyYes, Finds, Lists, One, Zero};
pub use crate::definition::op::{OpDef, OpSlot};
pub use crate::definition::op_trait::Provided;
pub use crate::definition::rehearse::{Culprit, format_refusal, op_refusal, param_format_refusal, results_follow};
pub use crate::definition::{
    AppliesTo, Arity, Cast, Dialect, DialectDef, Field, InDialect, OpName, OpShape, OpTrait, TraitDef, TraitId, TypedOp,
};
pub use crate::format::inline::FormatBody;
pub use crate::format::items::AttrItem;
pub use crate::format::parametric::ParamSyntax;
pub use crate::format::shape::{Sort, Usage, check_directive};
pub use crate::format::{AnyDirective, DirectiveDef, Param};
pub use crate::interface::{
    AsAttr, AsOp, AsType, Dyn, HasModel, ImplementedBy, Implementor, Interface, InterfaceDef, Model,
};
pub use crate::ir::drafting::Drafting;
pub use crate::ir::typed::*;
pub use crate::ir::{Draft, IntoOperand, Known, OneResult, Typed};
pub use crate::parametric::generated::*;
pub use crate::pass::{Pass, PassDef, PassField};
pub use crate::rewrite::bindings::{Bound, KeepAsItIs, OptionalField, SingleField, VariadicField};
pub use crate::rewrite::{Pattern, Rewriter};
pub use crate::transform::standard_interfaces::{NoInterface, models_of, probe_op};
pub use crate::values::location::Location;
pub use crate::{Attribute, Block, Ir, Op, OpState, Region, Result, Type, Value};

/// The type of [`InDialect::SLOT`].
pub type Slot = Option<&'static OpSlot>;

/// The slot at `index`. Indexing in generated code would compile a bounds check for each op.
pub const fn slot(slots: &'static [OpSlot], index: usize) -> Slot {
    Some(&slots[index])
}

/// The steps of a generated builder.
pub mod draft {
    pub use crate::ir::drafting::*;
}

/// [`Op::verify`], without the cost of resolving a method for each op.
#[inline]
pub fn verify(ir: &Ir, op: Op) -> Result<()> {
    op.verify(ir)
}
