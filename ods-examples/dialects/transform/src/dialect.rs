//! The dialect, the checks of its discardable attributes, and how its calls are inlined.

use std::collections::HashSet;

use opdef::prelude::*;

use crate::attr_names::{CONSUMED, READONLY, SILENCE_TRACKING, TARGET_TAG, WITH_NAMED_SEQUENCE};
use crate::library::verify_calls;
use crate::ops::*;
use crate::{
    AffineMapParamType, AnyOpType, AnyParamType, AnyValueType, FailureMode, Interpret, NormalizedOpType, OpType,
    ParamType, PreloadLibrary, TypeParamType,
};

/// Scripts that steer the optimisation of other IR.
#[derive(Debug, Dialect)]
#[dialect(
    name = "transform",
    ops = [
        AlternativesOp, AnnotateOp, ApplyCseOp, ApplyDceOp, ApplyLicmOp, ApplyPatternsOp, ApplyRegisteredPassOp,
        CanonicalizationPatternsOp, CastOp, CollectMatchingOp, EmitParamAsRemarkOp, EmitRemarkAtOp, ForeachMatchOp,
        ForeachOp, GetConsumersOfResultOp, GetDefiningOp, GetOperandOp, GetParentOp, GetProducerOfOperandOp,
        GetResultOp, GetTypeOp, IncludeOp, MatchOperationEmptyOp, MatchOperationNameOp, MatchParamCmpIOp,
        MergeHandlesOp, NamedSequenceOp, NumAssociationsOp, ParamConstantOp, PayloadOp, PrintOp, ReplicateOp, SelectOp,
        SequenceOp, SplitHandleOp, StructuredMatchOp, VerifyOp, YieldOp,
    ],
    types = [
        AffineMapParamType, AnyOpType, AnyParamType, AnyValueType, NormalizedOpType, OpType, ParamType, TypeParamType,
    ],
    attrs = [ParamOperandAttr],
    interfaces = [Inliner, VerifyAttrs],
    setup = |context| _ = context.register_pass::<Interpret>().register_pass::<PreloadLibrary>(),
)]
pub struct Transform;

impl VerifyAttrs for Transform {
    fn verify_op_attr(&self, ir: &Ir, op: Op, name: Str, value: Attribute) -> Result<()> {
        let complaint = match name.as_str() {
            WITH_NAMED_SEQUENCE if op.has_trait::<SymbolTable>(ir) => return verify_calls(ir, op),
            WITH_NAMED_SEQUENCE => "attribute can only be attached to operations with symbol tables",
            TARGET_TAG if value.as_str().is_none() => "attribute must be a string",
            CONSUMED | READONLY | SILENCE_TRACKING if value != Attribute::unit() => "must be a unit attribute",
            TARGET_TAG | CONSUMED | READONLY | SILENCE_TRACKING => return Ok(()),
            _ => {
                let message = format!("unknown attribute: {}", Attribute::string(name));
                return Err(Diagnostic::error(op.location(ir), message));
            }
        };
        Err(Diagnostic::error(op.location(ir), format_args!("\"{name}\" {complaint}")))
    }
}

impl Inliner for Transform {
    fn allows_call(&self, ir: &Ir, _: Op, callee: Op) -> bool {
        callee.is::<NamedSequenceOp>(ir)
    }

    fn allows_destination(&self, ir: &Ir, inlining: &Inlining<'_>) -> bool {
        is_sequence_body(ir, inlining.source) && is_sequence_body(ir, inlining.destination)
    }

    fn allows_op(&self, ir: &Ir, _: Op, inlining: &Inlining<'_>) -> bool {
        is_sequence_body(ir, inlining.destination)
    }

    /// What a transform op holds, such as a PDL pattern, goes wherever that op goes.
    fn checks_nested_ops(&self, _: &Ir, _: Op) -> bool {
        false
    }

    fn keeps_call(&self, ir: &Ir, call: Op) -> bool {
        !propagates(ir, call)
    }

    /// An include stops its callee at the first failure. Inlined ops would run as the caller's own do, so the caller
    /// must not be an action, a matcher or included with `failures(suppress)`.
    fn callers_to_keep(&self, ir: &Ir, table: Op) -> Vec<Op> {
        let is_script = |op: &Op| op.name(ir).dialect() == Self::NAME && !op.is::<PayloadOp>(ir);
        let mut named = HashSet::new();
        for op in table.children(ir).filter(is_script).flat_map(|script| script.walk(ir)) {
            if !propagates(ir, op) {
                op.for_each_symbol_ref(ir, |reference| _ = named.insert(reference.leaf()));
            }
        }
        let is_named = |op: &Op| op.cast::<NamedSequenceOp>(ir).is_some_and(|it| named.contains(&it.sym_name(ir)));
        table.children(ir).filter(is_named).collect()
    }

    fn is_return(&self, ir: &Ir, terminator: Op) -> bool {
        terminator.is::<YieldOp>(ir)
    }
}

fn is_sequence_body(ir: &Ir, region: Region) -> bool {
    region.parent(ir).is_some_and(|parent| parent.is::<NamedSequenceOp>(ir))
}

fn propagates(ir: &Ir, op: Op) -> bool {
    op.cast::<IncludeOp>(ir).is_some_and(|include| include.mode(ir) == FailureMode::Propagate)
}
