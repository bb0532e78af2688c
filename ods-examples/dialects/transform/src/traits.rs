//! What makes an op part of a script.

use std::marker::PhantomData;

use opdef::definition::{Condition, FieldArg, Kind, Rule};
use opdef::ir::Use;
use opdef::prelude::*;
use opdef::stack;

use crate::{HandleKind, Outcome, State};

/// An op that the interpreter can run.
#[interface]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait TransformOp {
    /// Does the op's work. It reads its operands from `state` and sets its results there. A result that it leaves
    /// unset stands for nothing.
    ///
    /// # Errors
    ///
    /// A failure without a location gets that of the op.
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome;

    /// Whether the op may erase or replace what an operand stands for. All handles to that, or to anything inside
    /// it, are invalid afterwards. By default, whether a [`Consumes`] names the operand's field.
    fn consumes(&self, ir: &Ir, operand: usize, symbols: &mut SymbolTables) -> bool {
        let op = self.as_op();
        op.name(ir).facts::<ConsumedField>().filter_map(|it| it.0).any(|it| op.field_range(ir, it).contains(&operand))
    }

    /// Whether a consumed operand may list something twice, or overlap a later operand. By default it may not.
    fn allows_overlap(&self) -> bool {
        false
    }
}

pub(crate) fn consumers(ir: &Ir, handle: Value, symbols: &mut SymbolTables) -> impl Iterator<Item = Use> {
    handle.uses(ir).filter(|it| it.op.cast::<dyn TransformOp>(ir).is_some_and(|op| op.consumes(ir, it.index, symbols)))
}

/// Whether an op in `region`, at any depth, consumes the argument at `index`.
pub fn consumes_argument(ir: &Ir, region: Region, index: usize, symbols: &mut SymbolTables) -> bool {
    let Some(&argument) = region.arguments(ir).get(index) else { return false };
    // In IR that is yet to be refused, a use from outside could lead back here.
    argument.users(ir).all(|user| region.ancestor_of(ir, user).is_some())
        && stack::grow(|| consumers(ir, argument, symbols).next().is_some())
}

/// An op in the region of `transform.apply_patterns`.
#[interface]
pub trait PatternSource {
    /// Adds the patterns that the op stands for.
    fn add_patterns(&self, ir: &Ir, patterns: &mut Patterns);
}

/// The IR that a script works on, as a resource for effects.
#[derive(Debug)]
pub struct Payload;

impl Resource for Payload {
    const DEF: &'static ResourceDef = &ResourceDef::new("transform.payload_ir");
}

/// The op only looks at the payload. As it may fail or report, it never counts as dead.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [MemRead<(), Payload>, NeverDead])]
pub struct ReadsPayload;

/// The op changes the payload. Handles follow the ops and values that it replaces.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [MemRead<(), Payload>, MemWrite<(), Payload>], conflicts = [ReadsPayload])]
pub struct ModifiesPayload;

/// The op fails if it replaces an op that a later transform needs, and no new op can take its place in the handle.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [ModifiesPayload])]
pub struct NeedsReplacements;

/// The op may erase or replace what the operands of a field stand for. See [`TransformOp::consumes`].
#[derive(Debug, OpTrait)]
#[op_trait(
    implies = [ModifiesPayload],
    args = [F::ARG],
    rules = [Rule::new(Condition::ArgsAre(&[Kind::Operand]), "can only consume an operand; name such a field")],
    fact = ConsumedField(F::ARG.field()),
)]
pub struct Consumes<F: FieldArg>(PhantomData<F>);

struct ConsumedField(Option<usize>);

/// The op may stand in a sequence that is used as a matcher.
#[derive(Debug, OpTrait)]
pub struct AllowedInMatchers;

/// The op may be the outermost one of a script. Without operands, its region receives the root of the payload.
#[derive(Debug, OpTrait)]
#[op_trait(
    rules = [Rule::new(Condition::AtLeast(Kind::Region, 1), "needs a region; add a `Region` field")],
    verify = verify_top_level,
)]
pub struct PossiblyTopLevel;

fn verify_top_level(ir: &Ir, op: Op) -> Result<()> {
    let region = op.regions(ir).first().ok_or_else(|| op.error(ir, "expects at least one region"))?;
    let body = region.single_block(ir).ok_or_else(|| op.error(ir, "expects a single-block region"))?;
    let Some(root) = body.argument_types(ir).next() else {
        return Err(op.error(ir, "expects the entry block to have at least one argument"));
    };
    if HandleKind::of(root) != Some(HandleKind::Op) {
        let message = "expects the first entry block argument to be of type implementing TransformHandleTypeInterface";
        return Err(op.error(ir, message));
    }
    if op.operand_types(ir).next().is_some_and(|operand| operand != root) {
        return Err(op.error(ir, "expects the type of the block argument to match the type of the operand"));
    }
    if let Some(index) = body.argument_types(ir).position(|ty| HandleKind::of(ty).is_none()) {
        let message = "expects trailing entry block arguments to be of type implementing TransformHandleTypeInterface, \
            TransformValueHandleTypeInterface or TransformParamTypeInterface";
        return Err(op.error(ir, message).note(op.location(ir), format_args!("argument #{index} does not")));
    }
    if op.operands(ir).len() != body.arguments(ir).len()
        && let Some(outer) = op.ancestors(ir).find(|outer| outer.has_trait::<PossiblyTopLevel>(ir))
    {
        let error = op.error(ir, "expects operands to be provided for a nested op");
        return Err(error.note(outer.location(ir), "nested in another possible top-level op"));
    }
    Ok(())
}
