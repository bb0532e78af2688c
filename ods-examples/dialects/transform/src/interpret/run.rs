//! Running ops and blocks.

use opdef::prelude::*;
use opdef::stack;

use crate::{
    AllowedInMatchers, Entity, Failure, FailureMode, HandleType, ModifiesPayload, Outcome, State, TransformOp,
};

/// Matchers and actions can reach themselves, which no verifier rules out.
const MAX_DEPTH: usize = 10_000;

/// Applies `script`, a named sequence or another op that needs no operands, to `payload`.
///
/// The script's first argument receives `payload`, and each later one a list of `extra_arguments`.
///
/// # Errors
///
/// If the script fails, silenceably or not.
pub fn run_script(ir: &mut Ir, script: Op, payload: Op, extra_arguments: Vec<Vec<Entity>>) -> Result<()> {
    State::new(payload, extra_arguments, true).apply(ir, script).map_err(Failure::into_diagnostic)
}

/// How a block runs.
pub(crate) enum Policy<'a> {
    /// It stops at the first failure.
    Propagate,
    /// It goes on after a silenceable failure, which it gives to the function.
    Suppress(&'a mut dyn FnMut(Diagnostic)),
    /// It stops at the first failure, and may hold only matchers.
    Match,
}

impl State {
    /// Runs one op of a script.
    ///
    /// # Errors
    ///
    /// If the op fails, uses an invalid handle or gives a handle what its type does not allow.
    pub fn apply(&mut self, ir: &mut Ir, op: Op) -> Outcome {
        if let Some(frame) = self.frames.last_mut() {
            frame.current = Some(op);
        }
        self.apply_unlocated(ir, op).map_err(|failure| failure.or_at(op.location(ir)))
    }

    fn apply_unlocated(&mut self, ir: &mut Ir, op: Op) -> Outcome {
        let transform = op.cast::<dyn TransformOp>(ir).ok_or_else(|| op.error(ir, "is not a transform op"))?;
        if self.checks_handles {
            self.consume_operands(ir, transform)?;
        }
        let first_result = self.bindings.len();
        let outcome = if op.has_trait::<ModifiesPayload>(ir) {
            let (outcome, changes) = ir.record(|ir| transform.apply(ir, self));
            self.track(ir, op, &changes, outcome)
        } else {
            transform.apply(ir, self)
        };
        if !matches!(outcome, Err(Failure::Definite(_))) {
            self.check_types(ir, first_result)?;
        }
        outcome
    }

    /// Checks the bindings from `first` on against the types of their handles.
    fn check_types(&self, ir: &Ir, first: usize) -> Outcome {
        for binding in &self.bindings[first..] {
            let ty = binding.handle.ty(ir);
            let check = |entity: Entity| match ty.interface::<dyn HandleType>() {
                Some(handle) if handle.handle_kind() == entity.kind() => handle.check(ir, entity),
                _ => Err(Failure::definite(format_args!("wrong kind of value provided for a handle of type '{ty}'"))),
            };
            Failure::worst(self.current_entities(ir, binding).map(check))
                .map_err(|failure| failure.into_diagnostic().or_at(binding.handle.location(ir)))?;
        }
        Ok(())
    }

    /// What the region of a [`PossiblyTopLevel`](crate::PossiblyTopLevel) op receives: the op's operands or, if
    /// there are none, what the script was applied to.
    ///
    /// # Errors
    ///
    /// If the script was given another number of arguments.
    pub fn entry_arguments(&self, ir: &Ir, op: Op) -> Outcome<Vec<Vec<Entity>>> {
        if !op.operands(ir).is_empty() {
            return Ok(self.lists(ir, op.operands(ir)));
        }
        let arguments = op.regions(ir).first().map_or(0, |region| region.arguments(ir).len());
        let expected = arguments.saturating_sub(1);
        let given = self.extra_arguments.len();
        if expected != given {
            let message = format!(
                "operation expects {expected} extra value bindings, but {given} were provided to the interpreter"
            );
            return Err(Diagnostic::error(op.location(ir), message).into());
        }
        Ok([vec![self.root.into()]].into_iter().chain(self.extra_arguments.iter().cloned()).collect())
    }

    /// Calls `work` while the arguments of `region` stand for `arguments`. The handles that it sets end with it.
    ///
    /// # Errors
    ///
    /// If an argument does not fit its type, or `work` fails.
    pub fn in_region<T>(
        &mut self,
        ir: &mut Ir,
        region: Region,
        arguments: Vec<Vec<Entity>>,
        work: impl FnOnce(&mut Self, &mut Ir, Block) -> Outcome<T>,
    ) -> Outcome<T> {
        let block = region.entry(ir).ok_or_else(|| Failure::definite("unresolved external named sequence"))?;
        if self.frames.len() >= MAX_DEPTH {
            return Err(Failure::definite(format_args!("sequences run nested deeper than the limit of {MAX_DEPTH}")));
        }
        let first_argument = self.bindings.len();
        self.enter(block);
        for (&argument, entities) in block.arguments(ir).iter().zip(arguments) {
            self.set(argument, entities);
        }
        let outcome = self.check_types(ir, first_argument).and_then(|()| stack::grow(|| work(self, ir, block)));
        self.leave();
        outcome
    }

    /// Runs the ops of `region` on `arguments`, and returns what its terminator yields.
    ///
    /// # Errors
    ///
    /// If an op fails definitely, or silenceably under [`FailureMode::Propagate`].
    pub fn run_region(
        &mut self,
        ir: &mut Ir,
        region: Region,
        arguments: Vec<Vec<Entity>>,
        mode: FailureMode,
    ) -> Outcome<Vec<Vec<Entity>>> {
        match mode {
            FailureMode::Propagate => self.run_with(ir, region, arguments, Policy::Propagate),
            FailureMode::Suppress => self.run_with(ir, region, arguments, Policy::Suppress(&mut drop)),
        }
    }

    pub(crate) fn run_with(
        &mut self,
        ir: &mut Ir,
        region: Region,
        arguments: Vec<Vec<Entity>>,
        mut policy: Policy<'_>,
    ) -> Outcome<Vec<Vec<Entity>>> {
        self.in_region(ir, region, arguments, |state, ir, block| {
            let mut next = block.first_op(ir);
            while let Some(op) = next {
                if op.has_trait::<Terminator>(ir) {
                    state.check_operands(ir, op)?;
                    return Ok(state.lists(ir, op.operands(ir)));
                }
                if matches!(policy, Policy::Match) && !op.has_trait::<AllowedInMatchers>(ir) {
                    let message = "expected operations in the match part to implement MatchOpInterface";
                    return Err(Diagnostic::error(op.location(ir), message).into());
                }
                match (state.apply(ir, op), &mut policy) {
                    (Err(Failure::Silenceable(failure)), Policy::Suppress(observe)) => observe(failure),
                    (outcome, _) => outcome?,
                }
                if op.is_erased(ir) {
                    return Err(
                        Diagnostic::error(op.location(ir), "the script has erased an op that is running").into()
                    );
                }
                next = op.next(ir);
            }
            Ok(Vec::new())
        })
    }
}
