//! Running matchers over the payload.

use opdef::prelude::*;
use rustc_hash::FxHashSet;

use super::{MatchOperationNameOp, NamedSequenceOp};
use crate::interpret::Policy;
use crate::types::first_kind_mismatch;
use crate::{AnyHandle, AnyOpType, Entity, Failure, HandleKind, OpHandle, Outcome, ReadsPayload, State, TransformOp};

/// Runs a matcher on the root ops and on every op inside them, inner ops first, and joins what the matches yield.
///
/// ```mlir
/// module attributes {transform.with_named_sequence} {
///   transform.named_sequence private @is_loop(!transform.any_op {transform.readonly}) -> !transform.any_op
///   transform.named_sequence @main(%root: !transform.any_op) {
///     %loops = transform.collect_matching @is_loop in %root : (!transform.any_op) -> !transform.any_op
///     transform.yield
///   }
/// }
/// ```
#[op(
    traits = [ReadsPayload],
    interfaces = [SymbolUser, TransformOp],
    format = "$matcher `in` $root attr-dict `:` functional-type($root, $results)"
)]
pub struct CollectMatchingOp {
    /// Where to look.
    root: Operand<OpHandle>,
    /// A named sequence of matchers. It takes one op, and each handle that it yields stands for one thing.
    matcher: Attr<SymbolRefAttr>,
    /// All that the matches yield.
    results: Variadic<OpResult<AnyHandle>>,
}

impl TransformOp for CollectMatchingOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let matcher = body_of(ir, state, **self, self.matcher(ir))?;
        let mut results = vec![Vec::new(); self.results(ir).len()];
        let roots = state.ops(ir, self.root(ir));
        for op in roots.iter().flat_map(|root| root.walk_post_order(ir)).collect::<Vec<_>>() {
            let Some(yielded) = try_match(ir, state, matcher, op, &[])? else { continue };
            for (index, (all, some)) in results.iter_mut().zip(yielded).enumerate() {
                if some.len() != 1 {
                    let message =
                        format!("result #{index}, associated with {} payload objects, expected 1", some.len());
                    return Err(Failure::silenceable(message));
                }
                all.extend(some);
            }
        }
        state.set_results(ir, **self, results);
        Ok(())
    }
}

impl SymbolUser for CollectMatchingOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let matcher = find(ir, symbols, **self, "matcher", self.matcher(ir))?;
        let inputs = matcher.function_type(ir).inputs();
        let yielded = matcher.function_type(ir).results();
        let count = self.results(ir).len();
        let message = if !matches!(inputs, &[input] if HandleKind::of(input) == Some(HandleKind::Op)) {
            "expected the matcher to take one operation handle argument".to_owned()
        } else if !matcher.is_readonly(ir, 0) {
            "expected the matcher argument to be marked readonly".to_owned()
        } else if yielded.len() != count {
            format!("expected the matcher to yield as many values as op has results ({count}), got {}", yielded.len())
        } else if let Some(index) = first_kind_mismatch(self.result_types(ir), yielded.iter().copied()) {
            format!("mismatching type interfaces for matcher result and op result #{index}")
        } else {
            return Ok(());
        };
        Err(self.plain_error(ir, message))
    }
}

/// Tries matchers in turn on every op inside the root ops, inner ops first, and runs the action of the first that
/// matches on what that yields.
///
/// An action goes on after a silenceable failure, which this op reports at the end.
///
/// ```mlir
/// module attributes {transform.with_named_sequence} {
///   transform.named_sequence private @is_loop(!transform.any_op {transform.readonly}) -> !transform.any_op
///   transform.named_sequence private @hoist(!transform.any_op {transform.readonly})
///   transform.named_sequence @main(%root: !transform.any_op {transform.consumed}) {
///     %same = transform.foreach_match in %root @is_loop -> @hoist : (!transform.any_op) -> !transform.any_op
///     transform.yield
///   }
/// }
/// ```
#[op(
    interfaces = [SymbolUser, TransformOp],
    format = "oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results)
        `in` $root (`,` $forwarded_inputs^)? custom<Pairs>($matchers, $actions) attr-dict
        `:` functional-type(operands, results)"
)]
pub struct ForeachMatchOp {
    /// Where to look. It is consumed.
    root: Operand<OpHandle>,
    /// What each matcher receives after the op.
    forwarded_inputs: Variadic<Operand<AnyHandle>>,
    /// Whether the root ops are tried too.
    restrict_root: Flag,
    /// Whether a handle that an action yields may stand for more or less than one thing.
    flatten_results: Flag,
    /// The named sequences that match.
    matchers: Attr<SymbolRefArrayAttr>,
    /// The named sequence to run for each matcher.
    actions: Attr<SymbolRefArrayAttr>,
    /// A new handle to the root ops.
    updated: OpResult<OpHandle>,
    /// All that the actions yield.
    forwarded_outputs: Variadic<OpResult<AnyHandle>>,
}

impl TransformOp for ForeachMatchOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let mut pairs = Vec::new();
        for (matcher, action) in self.pairs(ir) {
            pairs.push((body_of(ir, state, **self, matcher)?, body_of(ir, state, **self, action)?, action));
        }
        let roots = state.ops(ir, self.root(ir));
        let inputs = state.lists(ir, self.forwarded_inputs(ir));
        let tries_roots = self.restrict_root(ir);
        let walk = |root: Op| root.walk_post_order(ir).filter(move |&op| tries_roots || op != root);
        let candidates: Vec<Op> = roots.iter().copied().flat_map(walk).collect();

        let mut outputs = vec![Vec::new(); self.forwarded_outputs(ir).len()];
        let mut notes = Vec::new();
        for op in candidates {
            for &(matcher, action, name) in &pairs {
                let Some(found) = try_match(ir, state, matcher, op, &inputs)? else { continue };
                let places = (action.parent(ir).map_or(Location::UNKNOWN, |it| it.location(ir)), op.location(ir));
                let yielded = state.run_with(
                    ir,
                    action,
                    found,
                    Policy::Suppress(&mut |failure| {
                        notes.push((places.0, format!("failed action: {}", failure.message())));
                        notes.push((places.1, "when applied to this matching payload".to_owned()));
                    }),
                )?;
                if !self.flatten_results(ir) && yielded.iter().any(|list| list.len() != 1) {
                    let complaint =
                        "has results associated with multiple payload entities, but flattening was not requested";
                    return Err(Failure::definite(format_args!("action {name} {complaint}")));
                }
                outputs.iter_mut().zip(yielded).for_each(|(all, some)| all.extend(some));
                break;
            }
        }
        outputs.insert(0, roots.into_iter().map(Entity::from).collect());
        state.set_results(ir, **self, outputs);
        if notes.is_empty() {
            return Ok(());
        }
        Err(notes.into_iter().fold(Failure::silenceable("actions failed"), |all, (place, note)| all.note(place, note)))
    }

    fn consumes(&self, _: &Ir, operand: usize, _: &mut SymbolTables) -> bool {
        operand == 0
    }

    fn allows_overlap(&self) -> bool {
        true
    }
}

impl AsmNames for ForeachMatchOp {
    fn name_results(self, ir: &Ir, names: &mut Namer) {
        names.value(self.updated(ir), "updated_root");
        for &output in self.forwarded_outputs(ir) {
            names.value(output, "yielded");
        }
    }
}

impl Verify for ForeachMatchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.matchers(ir).len() != self.actions(ir).len() {
            return Err(self.error(ir, "expected the same number of matchers and actions"));
        }
        if self.matchers(ir).is_empty() {
            return Err(self.error(ir, "expected at least one match/action pair"));
        }
        Ok(())
    }
}

impl SymbolUser for ForeachMatchOp {
    fn verify_symbol_uses(&self, ir: &Ir, symbols: &mut SymbolTables) -> Result<()> {
        let mut seen = FxHashSet::default();
        for (matcher, action) in self.pairs(ir) {
            if !seen.insert(matcher) {
                let message = format!("matcher {matcher} is used more than once, only the first match will apply");
                ir.emit(Diagnostic::warning(self.location(ir), message));
            }
            let found = (find(ir, symbols, **self, "matcher", matcher)?, find(ir, symbols, **self, "action", action)?);
            found.0.verify_marks(ir, true)?;
            found.1.verify_marks(ir, true)?;
            self.verify_matcher(ir, matcher, found.0)?;
            self.verify_action(ir, (matcher, found.0), (action, found.1))?;
        }
        Ok(())
    }
}

impl ForeachMatchOp {
    fn pairs(self, ir: &Ir) -> impl Iterator<Item = (SymbolRefAttr, SymbolRefAttr)> + use<> {
        self.matchers(ir).iter().zip(self.actions(ir))
    }

    fn verify_matcher(self, ir: &Ir, name: SymbolRefAttr, matcher: NamedSequenceOp) -> Result<()> {
        let inputs = matcher.function_type(ir).inputs();
        let count = self.operands(ir).len();
        let mismatch = first_kind_mismatch(self.operand_types(ir), inputs.iter().copied());
        let consumed =
            (0..count).find(|&index| matcher.is_consumed(ir, index) && mismatch.is_none_or(|it| index <= it));
        let error = if inputs.len() != count {
            let wanted = inputs.len();
            let message = format!(
                "the number of operands ({count}) doesn't match the number of matcher arguments ({wanted}) for {name}"
            );
            self.plain_error(ir, message)
        } else if let Some(index) = consumed {
            self.error(ir, format_args!("does not expect matcher symbol to consume its operand #{index}"))
        } else if let Some(index) = mismatch {
            let message =
                format!("mismatching type interfaces for operand and matcher argument #{index} of matcher {name}");
            self.plain_error(ir, message)
        } else {
            return Ok(());
        };
        Err(error.note(matcher.location(ir), "symbol declaration"))
    }

    fn verify_action(
        self,
        ir: &Ir,
        (matcher_name, matcher): (SymbolRefAttr, NamedSequenceOp),
        (name, action): (SymbolRefAttr, NamedSequenceOp),
    ) -> Result<()> {
        let found = matcher.function_type(ir).results();
        let signature = action.function_type(ir);
        let taken = signature.inputs();
        let yielded = signature.results();
        let outputs = self.forwarded_outputs(ir);
        let with_note = |message| self.plain_error(ir, message).note(action.location(ir), "symbol declaration");
        Err(if found.len() != taken.len() {
            let between = format!("{matcher_name} ({}) and {name} ({})", found.len(), taken.len());
            self.plain_error(
                ir,
                format_args!("mismatching number of matcher results and action arguments between {between}"),
            )
        } else if let Some(index) = first_kind_mismatch(found.iter().copied(), taken.iter().copied()) {
            // MLIR lacks the space too.
            let which = format!("#{index}of matcher {matcher_name} and action {name}");
            self.plain_error(
                ir,
                format_args!("mismatching type interfaces for matcher result and action argument {which}"),
            )
        } else if yielded.len() != outputs.len() {
            let yielded = yielded.len();
            let outputs = outputs.len();
            with_note(format!(
                "the number of action results ({yielded}) for {name} doesn't match the number of extra op results ({outputs})"
            ))
        } else if let Some(index) = first_kind_mismatch(yielded.iter().copied(), ir.types_of(outputs)) {
            with_note(format!("mismatching type interfaces for action result #{index} of action {name} and op result"))
        } else {
            return Ok(());
        })
    }
}

/// `@matcher -> @action, ..`, each pair on a line of its own.
struct Pairs;

impl Directive for Pairs {
    type Params = (ArrayAttr, ArrayAttr);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let pairs = p.collect(Delimiter::None, |p| {
            let matcher = p.symbol_ref()?;
            p.expect("->")?;
            Ok((Attribute::from(matcher), Attribute::from(p.symbol_ref()?)))
        })?;
        let (matchers, actions): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        Ok((ArrayAttr::new(&matchers), ArrayAttr::new(&actions)))
    }

    fn print(p: &mut OpPrinter<'_>, (matchers, actions): Printed<'_, Self::Params>) {
        let pairs = matchers.elements().iter().zip(actions.elements());
        p.list(pairs, |p, (&matcher, &action)| {
            p.newline().text("    ").attribute(matcher).text(" -> ").attribute(action)
        });
    }
}

fn find(ir: &Ir, symbols: &mut SymbolTables, user: Op, role: &str, name: SymbolRefAttr) -> Result<NamedSequenceOp> {
    let sequence = symbols.resolve(ir, user, name).and_then(|op| op.cast::<NamedSequenceOp>(ir));
    sequence.ok_or_else(|| user.plain_error(ir, format_args!("unresolved {role} symbol {name}")))
}

fn body_of(ir: &Ir, state: &mut State, user: Op, name: SymbolRefAttr) -> Outcome<Region> {
    let sequence = state.resolve_symbol(ir, user, name).and_then(|op| op.cast::<NamedSequenceOp>(ir));
    let body = sequence.and_then(|sequence| sequence.callable_region(ir));
    body.ok_or_else(|| Failure::definite(format_args!("unresolved external symbol {name}")))
}

/// What `matcher` yields for `op`, if it matches. An op that an action has erased does not.
fn try_match(
    ir: &mut Ir,
    state: &mut State,
    matcher: Region,
    op: Op,
    inputs: &[Vec<Entity>],
) -> Outcome<Option<Vec<Vec<Entity>>>> {
    if op.is_erased(ir) || inputs.is_empty() && is_ruled_out_by_name(ir, matcher, op) {
        return Ok(None);
    }
    let arguments = std::iter::once(vec![op.into()]).chain(inputs.iter().cloned()).collect();
    match state.run_with(ir, matcher, arguments, Policy::Match) {
        Err(Failure::Silenceable(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Whether `matcher` begins by asking for other names than that of `op`. Most matchers do, and most ops end there.
fn is_ruled_out_by_name(ir: &Ir, matcher: Region, op: Op) -> bool {
    let first = matcher.entry(ir).and_then(|block| block.first_op(ir)?.cast::<MatchOperationNameOp>(ir));
    let (Some(first), &[argument]) = (first, matcher.arguments(ir)) else { return false };
    first.operand_handle(ir) == argument && argument.ty(ir).is::<AnyOpType>() && !first.lists_name_of(ir, op)
}
