//! Looking at the payload.

use opdef::ir::{Definition, Stream};
use opdef::prelude::*;
use opdef::syntax::PrintOptions;

use crate::{
    AllowedInMatchers, Entity, Failure, OpHandle, OpOrValueHandle, Outcome, ParamHandle, ReadsPayload, State,
    TransformOp,
};

/// Emits a remark at each op or value.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   transform.debug.emit_remark_at %op, "found" : !transform.any_op
/// }
/// ```
#[op(
    name = "debug.emit_remark_at",
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$at `,` $message attr-dict `:` type($at)"
)]
pub struct EmitRemarkAtOp {
    /// The ops or values.
    at: Operand<OpOrValueHandle>,
    /// The text.
    message: Attr<StrAttr>,
}

impl TransformOp for EmitRemarkAtOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let remark = |location| Diagnostic::remark(location, self.message(ir));
        for entity in state.entities(ir, self.at(ir)) {
            match entity {
                Entity::Op(op) => ir.emit(remark(op.location(ir)).about(ir, op)),
                Entity::Value(value) => {
                    let note = format!("value handle points to {}", origin(ir, value).unwrap_or_default());
                    ir.emit(remark(value.location(ir)).note(value.location(ir), note));
                }
                Entity::Param(_) => {}
            }
        }
        Ok(())
    }
}

fn origin(ir: &Ir, value: Value) -> Option<String> {
    match value.definition(ir) {
        Definition::Result(_, index) => Some(format!("an op result #{index}")),
        Definition::Argument(block, index) => {
            let region = block.region(ir)?;
            let number = region.blocks(ir).position(|other| other == block)?;
            Some(format!("a block argument #{index} in block #{number} in region #{}", region.index(ir)))
        }
        Definition::Outside => None,
    }
}

/// Emits a remark that lists parameters, at each of some ops or else at itself.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %count = num_associations %op : (!transform.any_op) -> !transform.param<i64>
///   transform.debug.emit_param_as_remark %count, "count:" at %op : !transform.param<i64>, !transform.any_op
/// }
/// ```
#[op(
    name = "debug.emit_param_as_remark",
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param) (`,` type($anchor)^)?"
)]
pub struct EmitParamAsRemarkOp {
    /// The parameters.
    param: Operand<ParamHandle>,
    /// The ops.
    anchor: Option<Operand<OpHandle>>,
    /// The text before the parameters.
    message: Option<Attr<StrAttr>>,
}

impl TransformOp for EmitParamAsRemarkOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let params: Vec<String> = state.params(ir, self.param(ir)).iter().map(Attribute::to_string).collect();
        let text = self.message(ir).map(|message| format!("{message} ")).unwrap_or_default() + &params.join(", ");
        match self.anchor(ir) {
            Some(anchor) => {
                state.ops(ir, anchor).iter().for_each(|op| ir.emit(Diagnostic::remark(op.location(ir), &text)))
            }
            None => ir.emit(Diagnostic::remark(self.location(ir), text).about(ir, **self)),
        }
        Ok(())
    }
}

/// Prints ops, or else the whole payload, to the standard output.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   print %op {name = "before", skip_regions} : !transform.any_op
/// }
/// ```
#[op(
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$target attr-dict (`:` type($target)^)?"
)]
pub struct PrintOp {
    /// The ops.
    target: Option<Operand<OpHandle>>,
    /// A title.
    #[name = "name"]
    title: Option<Attr<StrAttr>>,
    /// Whether to use the custom form without verifying first.
    assume_verified: Flag,
    /// Whether to print without aliases.
    use_local_scope: Flag,
    /// Whether to leave out the regions.
    skip_regions: Flag,
}

impl TransformOp for PrintOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let options = PrintOptions::new()
            .assume_verified(self.assume_verified(ir))
            .local_scope(self.use_local_scope(ir))
            .skip_regions(self.skip_regions(ir));
        let title = self.title(ir).map(|title| format!("{title} ")).unwrap_or_default();
        let (scope, ops) = self.target(ir).map_or(("top-level ", vec![state.root()]), |it| ("", state.ops(ir, it)));
        ir.write(Stream::Output, format!("[[[ IR printer: {title}{scope}]]]\n"));
        for op in ops {
            ir.write(Stream::Output, format!("{}\n", op.display(ir).with(options)));
        }
        Ok(())
    }
}

/// Verifies ops and everything in them. The script stops if one is invalid.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   verify %op : !transform.any_op
/// }
/// ```
#[op(traits = [ReadsPayload], interfaces = [TransformOp], format = "$target attr-dict `:` type($target)")]
pub struct VerifyOp {
    /// The ops.
    target: Operand<OpHandle>,
}

impl TransformOp for VerifyOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        state.for_each_op(ir, self.target(ir), |ir, op| {
            op.verify(ir).map_err(|error| {
                ir.emit(error);
                Failure::definite("failed to verify payload op").note(op.location(ir), "payload op")
            })
        })
    }
}
