//! Sequences with names, and calls of them.

use opdef::prelude::*;

use super::YieldOp;
use crate::attr_names::{CONSUMED, READONLY, WITH_NAMED_SEQUENCE};
use crate::types::first_kind_mismatch;
use crate::{AllowedInMatchers, AnyHandle, Failure, FailureMode, Outcome, State, TransformOp, consumes_argument};

/// Defines a sequence that others can run, or declares one that a library defines.
///
/// If anything runs it, each argument is marked `transform.consumed` or `transform.readonly`. The symbol table around
/// it has the attribute `transform.with_named_sequence`, and no sequence may include itself.
///
/// ```mlir
/// module attributes {transform.with_named_sequence} {
///   transform.named_sequence @parent(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
///     %parent = transform.get_parent_op %op : (!transform.any_op) -> !transform.any_op
///     transform.yield %parent : !transform.any_op
///   }
/// }
/// ```
#[op(traits = [Symbol, IsolatedFromAbove], interfaces = [FunctionLike, TransformOp])]
pub struct NamedSequenceOp {
    /// The name.
    sym_name: Attr<SymbolNameAttr>,
    /// What it takes and yields.
    function_type: Attr<SignatureAttr>,
    /// `public`, `private` or `nested`.
    sym_visibility: Option<Attr<StrAttr>>,
    /// The attributes of each argument.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of each result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    /// The ops, unless this is a declaration.
    body: Region<MaxSizedRegion<1>>,
}

/// A function type.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "function type attribute")]
pub struct SignatureAttr(TypeAttrOf<FunctionType>);

impl Callable for NamedSequenceOp {}
impl FunctionLike for NamedSequenceOp {}

impl Syntax for NamedSequenceOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        p.function(state)
    }

    fn print(self, _: &Ir, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}

impl TransformOp for NamedSequenceOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let arguments = if self.is_external(ir) { Vec::new() } else { state.entry_arguments(ir, **self)? };
        state.run_region(ir, self.body(ir), arguments, FailureMode::Propagate).map(drop)
    }
}

impl Verify for NamedSequenceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let table = self.ancestors(ir).find(|op| op.has_trait::<SymbolTable>(ir));
        if let Some(table) = table.filter(|table| table.attr(ir, WITH_NAMED_SEQUENCE).is_none()) {
            let message = format!("expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute");
            return Err(self.plain_error(ir, message).note(table.location(ir), "symbol table operation"));
        }
        if let Some(outer) = self.enclosing::<dyn TransformOp>(ir) {
            let error = self.plain_error(ir, "cannot be defined inside another transform op");
            return Err(error.note(outer.location(ir), "ancestor transform op"));
        }
        let Some(body) = self.body(ir).entry(ir) else { return self.verify_marks(ir, true) };
        let end = body.last_op(ir).ok_or_else(|| self.plain_error(ir, "expected a non-empty body block"))?;
        if !end.is::<YieldOp>(ir) {
            let error = self.plain_error(ir, "expected 'transform.yield' as terminator");
            return Err(error.note(end.location(ir), "terminator"));
        }
        let declared = self.function_type(ir).results();
        if end.operands(ir).len() != declared.len() {
            return Err(
                end.plain_error(ir, "expected terminator to have as many operands as the parent op has results")
            );
        }
        let mut types = end.operand_types(ir).zip(declared).enumerate();
        if let Some((index, (found, declared))) = types.find(|(_, (found, declared))| found != *declared) {
            let message = format!(
                "the type of the terminator operand #{index} must match the type of the corresponding parent op result \
                ('{found}' vs '{declared}')"
            );
            return Err(end.plain_error(ir, message));
        }
        self.verify_marks(ir, false)
    }
}

impl NamedSequenceOp {
    /// Whether the argument at `index` is marked as consumed.
    pub fn is_consumed(self, ir: &Ir, index: usize) -> bool {
        self.argument_attrs(ir, index).contains(CONSUMED)
    }

    /// Whether the argument at `index` is marked as read-only.
    pub fn is_readonly(self, ir: &Ir, index: usize) -> bool {
        self.argument_attrs(ir, index).contains(READONLY)
    }

    /// No argument has both marks and, if they are `needed`, each has one.
    pub(super) fn verify_marks(self, ir: &Ir, needed: bool) -> Result<()> {
        (0..self.function_type(ir).inputs().len()).try_for_each(|index| {
            let message = match (self.is_consumed(ir, index), self.is_readonly(ir, index)) {
                (true, true) => format!("argument #{index} cannot be both readonly and consumed"),
                (false, false) if needed => {
                    "must provide consumed/readonly status for arguments of external or called ops".to_owned()
                }
                _ => return Ok(()),
            };
            Err(Diagnostic::error(self.location(ir), message))
        })
    }

    /// The marks agree with what the body does. One that promises too little gets a warning.
    pub(crate) fn verify_consumption(self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        for index in 0..self.body(ir).arguments(ir).len() {
            let consumes = consumes_argument(ir, self.body(ir), index, symbols);
            if consumes && self.is_readonly(ir, index) {
                let message = format!("argument #{index} is consumed in the body but is not marked as such");
                return Err(Diagnostic::error(self.location(ir), message));
            }
            if !consumes && self.is_consumed(ir, index) {
                let message = format!("op argument #{index} is not consumed in the body but is marked as consumed");
                ir.emit(Diagnostic::warning(self.location(ir), message));
            }
        }
        Ok(())
    }
}

/// Runs a named sequence, and returns what it yields. After a failure, its results are empty.
///
/// ```mlir
/// module attributes {transform.with_named_sequence} {
///   transform.named_sequence private @tidy(!transform.any_op {transform.readonly})
///   transform.named_sequence @main(%root: !transform.any_op) {
///     transform.include @tidy failures(suppress) (%root) : (!transform.any_op) -> ()
///     transform.yield
///   }
/// }
/// ```
#[op(
    traits = [AllowedInMatchers],
    interfaces = [Call, SymbolUser, TransformOp],
    format = "$target `failures` `(` $failure_propagation_mode `)` `(` $operands `)` attr-dict
        `:` functional-type($operands, $results)"
)]
pub struct IncludeOp {
    /// The sequence.
    target: Attr<SymbolRefAttr>,
    /// What happens when an op of the sequence fails silenceably.
    #[name = "failure_propagation_mode"]
    mode: Attr<FailureMode>,
    /// What its arguments receive.
    operands: Variadic<Operand<AnyHandle>>,
    /// The attributes of each operand.
    arg_attrs: Option<Attr<DictArrayAttr>>,
    /// The attributes of each result.
    res_attrs: Option<Attr<DictArrayAttr>>,
    /// What it yields.
    results: Variadic<OpResult<AnyHandle>>,
}

impl IncludeOp {
    fn sequence(self, ir: &Ir, symbols: &mut SymbolTables) -> Option<NamedSequenceOp> {
        self.resolve_callee(ir, symbols)?.cast::<NamedSequenceOp>(ir)
    }
}

impl Call for IncludeOp {
    fn called(&self, ir: &Ir) -> Callee {
        Callee::Symbol(self.target(ir))
    }
}

impl TransformOp for IncludeOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let callee = state.resolve_symbol(ir, **self, self.target(ir)).and_then(|op| op.cast::<NamedSequenceOp>(ir));
        let callee = callee.ok_or_else(|| Failure::definite("unresolved external named sequence"))?;
        let arguments = state.lists(ir, self.operands(ir));
        let yielded = state.run_region(ir, callee.body(ir), arguments, self.mode(ir))?;
        state.set_results(ir, **self, yielded);
        Ok(())
    }

    fn consumes(&self, ir: &Ir, operand: usize, symbols: &mut SymbolTables) -> bool {
        self.sequence(ir, symbols).is_some_and(|callee| callee.is_consumed(ir, operand))
    }
}

impl SymbolUser for IncludeOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let callee = self.sequence(ir, symbols);
        let callee = callee.ok_or_else(|| self.error(ir, "does not reference a named transform sequence"))?;
        let signature = callee.function_type(ir);
        if signature.inputs().len() != self.operands(ir).len() {
            return Err(self.plain_error(ir, "incorrect number of operands for callee"));
        }
        let mut types = self.operand_types(ir).zip(signature.inputs()).enumerate();
        if let Some((index, (found, expected))) = types.find(|(_, (found, expected))| found != *expected) {
            let message = format!(
                "operand type mismatch: expected operand type '{expected}', but provided '{found}' for operand number \
                {index}"
            );
            return Err(self.error(ir, message));
        }
        if signature.results().len() != self.results(ir).len() {
            return Err(self.plain_error(ir, "incorrect number of results for callee"));
        }
        if let Some(index) = first_kind_mismatch(self.result_types(ir), signature.results().iter().copied()) {
            let message = format!(
                "type of result #{index} must implement the same transform dialect interface as the corresponding \
                callee result"
            );
            return Err(self.error(ir, message));
        }
        callee.verify_marks(ir, true)
    }
}
