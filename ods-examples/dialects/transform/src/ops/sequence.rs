//! Running ops one after another.

use opdef::ir::Use;
use opdef::prelude::*;

use crate::traits::{consumers, consumes_argument};
use crate::{AllowedInMatchers, AnyHandle, FailureMode, OpHandle, Outcome, PossiblyTopLevel, State, TransformOp};

/// Runs the ops of its region in order, and returns what that yields. After a failure, its results are empty.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%root: !transform.any_op):
///   sequence %root : !transform.any_op failures(suppress) {
///   ^bb0(%op: !transform.any_op):
///     transform.match.operation_name %op ["func.func"] : !transform.any_op
///   }
/// }
/// ```
#[op(
    traits = [AllowedInMatchers, PossiblyTopLevel, SingleBlockImplicitTerminator<YieldOp>, AttrSizedOperandSegments],
    interfaces = [TransformOp],
    format = "custom<SequenceInputs>($root, type($root), $extra_bindings, type($extra_bindings))
        (`->` type($results)^)? `failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword regions",
    default_dialect = "transform",
)]
pub struct SequenceOp {
    /// What happens when an op fails silenceably.
    #[name = "failure_propagation_mode"]
    mode: Attr<FailureMode>,
    /// What the first argument receives. Without it, the root of the payload.
    root: Option<Operand<OpHandle>>,
    /// What the other arguments receive.
    extra_bindings: Variadic<Operand<AnyHandle>>,
    /// What the region yields.
    results: Variadic<OpResult<OpHandle>>,
    /// The ops.
    body: Region<SizedRegion<1>>,
}

impl TransformOp for SequenceOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let arguments = state.entry_arguments(ir, **self)?;
        let yielded = state.run_region(ir, self.body(ir), arguments, self.mode(ir))?;
        state.set_results(ir, **self, yielded);
        Ok(())
    }

    fn consumes(&self, ir: &Ir, operand: usize, symbols: &mut SymbolTables) -> bool {
        consumes_argument(ir, self.body(ir), operand, symbols)
    }
}

impl Verify for SequenceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.root(ir).is_none() && !self.extra_bindings(ir).is_empty() {
            return Err(self.error(ir, "does not expect extra operands when used as top-level"));
        }
        let body = self.body(ir);
        let mut symbols = SymbolTables::new();
        let mut check_consumers = |handles: &[Value], error: &dyn Fn(usize) -> Diagnostic| {
            handles.iter().enumerate().try_for_each(|(index, &handle)| {
                let found: Vec<Use> = consumers(ir, handle, &mut symbols).take(2).collect();
                let note = |error: Diagnostic, it: &Use| {
                    error.note(it.op.location(ir), format_args!("used here as operand #{}", it.index))
                };
                if found.len() < 2 { Ok(()) } else { Err(found.iter().fold(error(index), note)) }
            })
        };
        const TWICE: &str = "has more than one potential consumer";
        check_consumers(body.arguments(ir), &|index| self.error(ir, format_args!("block argument #{index} {TWICE}")))?;
        for op in body.ops(ir) {
            if op.next(ir).is_some() && !op.is::<dyn TransformOp>(ir) {
                let error = self.error(ir, "expected children ops to implement TransformOpInterface");
                return Err(error.note(op.location(ir), "op without interface"));
            }
            check_consumers(op.results(ir), &|index| op.plain_error(ir, format_args!("result #{index} {TWICE}")))?;
        }
        let end = terminator(ir, body).ok_or_else(|| self.error(ir, "expects to have a terminator in the body"))?;
        if !end.operand_types(ir).eq(self.result_types(ir)) {
            let error = self.error(ir, "expects the types of the terminator operands to match the types of the result");
            return Err(error.note(end.location(ir), "terminator"));
        }
        Ok(())
    }
}

/// `%root : type`, `%root, %extra : (types)` or nothing.
struct SequenceInputs;

impl Directive for SequenceInputs {
    type Params = (Option<OperandName>, Option<Type>, Vec<OperandName>, Vec<Type>);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let Some(root) = p.optional_operand()? else { return Ok((None, None, Vec::new(), Vec::new())) };
        let extras = if p.eat(",") { p.operands(Delimiter::None)?.to_vec() } else { Vec::new() };
        p.expect(":")?;
        let is_parenthesized = p.eat("(");
        let root_type = p.ty()?;
        let extra_types = if !extras.is_empty() && p.eat(",") { p.types()? } else { Vec::new() };
        if extra_types.len() != extras.len() {
            return Err(p.error_at(p.name_location(), "expected types to be provided for all operands"));
        }
        if is_parenthesized {
            p.expect(")")?;
        }
        Ok((Some(root), Some(root_type), extras, extra_types))
    }

    fn print(p: &mut OpPrinter<'_>, (root, root_type, extras, extra_types): Printed<'_, Self::Params>) {
        let Some((root, root_type)) = root.zip(root_type) else { return };
        if extras.is_empty() {
            p.value(root).text(" : ").ty(root_type);
        } else {
            p.value(root).text(", ").values(extras).text(" : (").ty(root_type).text(", ").types(extra_types).text(")");
        }
    }
}

/// Ends a region of a script, and hands over its operands.
///
/// ```mlir
/// transform.sequence -> !transform.any_op failures(propagate) {
/// ^bb0(%root: !transform.any_op):
///   yield %root : !transform.any_op
/// }
/// ```
#[op(traits = [Terminator, MemRead<operands>], format = "operands attr-dict (`:` type($operands)^)?")]
pub struct YieldOp {
    /// The handles.
    operands: Variadic<Operand<AnyHandle>>,
}

pub(super) fn terminator(ir: &Ir, region: Region) -> Option<Op> {
    region.entry(ir)?.terminator(ir)
}
