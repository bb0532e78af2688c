//! Inlining one call.
//!
//! Inlining has two phases. `Plan::new` only reads the IR and makes every check of legality, so a refusal changes
//! nothing. `Plan::apply` clones the callee's body and replaces the call. The IR must not change between the two.

use std::fmt;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::locations::CallStacks;
use super::{Inliner, Inlining};
use crate::analysis::Repetition;
use crate::interface::Dyn;
use crate::interfaces::{Call, Callable};
use crate::ir::{InsertPoint, Mapping, OpState};
use crate::traits::{SingleBlock, SymbolTable, Terminator};
use crate::{Block, Diagnostic, Ir, Op, OpName, Region, Result, Value};

/// Replaces `call` with a copy of the body of `callee`, which stays as it is.
///
/// The copies get call-site locations. If the callee has several blocks, the ops after the call move to a new one.
///
/// # Errors
///
/// As for [`check_inlining`]. Nothing is changed then.
pub fn inline_call(ir: &mut Ir, call: Op, callee: Op) -> Result<()> {
    plan_alone(ir, call, callee)?.apply(ir, |_, _| {})
}

/// Says whether [`inline_call`] would succeed.
///
/// # Errors
///
/// With the reason, if the ops are not a [`Call`] and a [`Callable`] with a body and the same types, if the place
/// of the call cannot hold that body, if the body's stack buffers would accumulate in a loop, or if the [`Inliner`] of
/// a dialect refuses.
pub fn check_inlining(ir: &Ir, call: Op, callee: Op) -> Result<()> {
    plan_alone(ir, call, callee).map(drop)
}

/// The plan for one call outside a pass, which would have asked for the [`callers_to_keep`] beforehand.
fn plan_alone(ir: &Ir, call: Op, callee: Op) -> Result<Plan> {
    let repeats = repeats_in_frame(ir, call, &mut Repetition::default());
    let plan = Plan::new(ir, call, callee, repeats).map_err(|refusal| refusal.report(ir, call, callee))?;
    match call.enclosing::<dyn Callable>(ir) {
        Some(caller) if callers_to_keep(ir, [*caller]).contains(&caller) => Err(Refusal::Call.report(ir, call, callee)),
        _ => Ok(plan),
    }
}

/// Whether `call` may run again before the stack that it runs on is released.
pub(crate) fn repeats_in_frame(ir: &Ir, call: Op, repetition: &mut Repetition) -> bool {
    let frame = call.ancestors(ir).find(|op| op.releases_stack(ir) || op.is::<dyn Callable>(ir));
    frame.is_some_and(|frame| repetition.may_repeat(ir, call, frame))
}

/// What the dialects of `callables` answer to [`Inliner::callers_to_keep`] for the tables that hold them.
pub(crate) fn callers_to_keep(ir: &Ir, callables: impl IntoIterator<Item = Op>) -> FxHashSet<Op> {
    let mut asked = FxHashSet::default();
    let mut kept = FxHashSet::default();
    for callable in callables {
        let Some(table) = callable.parent(ir).filter(|table| table.has_trait::<SymbolTable>(ir)) else { continue };
        // Each dialect is asked once about each table.
        if !asked.insert((table, callable.name(ir).dialect())) {
            continue;
        }
        if let Some(inliner) = inliner_of(ir, callable) {
            kept.extend(inliner.callers_to_keep(ir, table));
        }
    }
    kept
}

/// Why a call cannot be inlined. It is cheaper than a diagnostic, as a pass meets many refusals and reports none.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    NotACall,
    NoBody,
    Signature,
    Recursion,
    Call,
    Destination,
    Op(Op),
    Blocks,
    Stack,
}

impl Refusal {
    fn report(self, ir: &Ir, call: Op, callee: Op) -> Diagnostic {
        let error = call.error(ir, format_args!("cannot be inlined: {self}"));
        match self {
            Self::Op(op) => error.note(op.location(ir), format_args!("'{}' is here", op.name(ir))),
            _ => error.note(callee.location(ir), "callee defined here"),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotACall => "the op is not a call, or is a terminator, or is not in a block",
            Self::NoBody => "the callee has no body that ends in a terminator",
            Self::Signature => "the types of the call differ from those of the callee",
            Self::Recursion => "the call is inside the callee",
            Self::Call => "the dialect does not allow inlining this call",
            Self::Destination => "the parent op does not accept inlined code",
            Self::Op(_) => "an op in the callee is not allowed in the caller's region",
            Self::Blocks => "the callee needs several blocks, which cannot be connected in the caller's region",
            Self::Stack => "the call is in a loop, where the callee's stack buffers would accumulate",
        })
    }
}

/// An inlining that was found to be legal.
pub(crate) struct Plan {
    call: Op,
    block: Block,
    pub(crate) source: Region,
    pub(crate) destination: Region,
    arguments: SmallVec<[Value; 4]>,
    /// For each block of the callee, the branch that replaces its return. `None` if the body is a straight line.
    branches: Option<Vec<Option<OpName>>>,
    /// How many ops were examined, which is about how many will be copied.
    pub(crate) size: usize,
}

impl Plan {
    /// `repeats` says whether the call may run again before the stack that it runs on is released.
    pub(crate) fn new(ir: &Ir, call: Op, callee: Op, repeats: bool) -> Result<Self, Refusal> {
        let caller = call.cast::<dyn Call>(ir).ok_or(Refusal::NotACall)?;
        require(!call.has_trait::<Terminator>(ir) && !call.is_erased(ir), Refusal::NotACall)?;
        let block = call.block(ir).ok_or(Refusal::NotACall)?;
        let destination = block.region(ir).ok_or(Refusal::NotACall)?;
        let holder = block.parent(ir).ok_or(Refusal::NotACall)?;
        let source = callee.cast::<dyn Callable>(ir).and_then(|callee| callee.callable_region(ir));
        let source = source.filter(|source| !source.is_empty(ir)).ok_or(Refusal::NoBody)?;
        let arguments = caller.call_arguments(ir);
        let inlining = Inlining { call, callee, source, destination, arguments };

        require(ir.types_of(arguments).eq(ir.types_of(source.arguments(ir))), Refusal::Signature)?;
        require(!source.contains(ir, destination), Refusal::Recursion)?;
        let allows_call = |it: Dyn<dyn Inliner>| it.allows_call(ir, call, callee) && !it.keeps_call(ir, call);
        require(inliner_of(ir, call).is_some_and(allows_call), Refusal::Call)?;
        require(inliner_of(ir, holder).is_some_and(|it| it.allows_destination(ir, &inlining)), Refusal::Destination)?;
        require(!repeats || !leaves_stack_buffers(ir, callee), Refusal::Stack)?;
        let branches = plan_exits(ir, &inlining, holder)?;
        let size = check_ops(ir, &inlining)?;
        Ok(Self { call, block, source, destination, arguments: arguments.into(), branches, size })
    }

    /// Does the inlining. `on_copy` sees each new op before the copy is connected to the caller.
    pub(crate) fn apply(self, ir: &mut Ir, mut on_copy: impl FnMut(&Ir, Op)) -> Result<()> {
        let Self { call, block, .. } = self;
        let after =
            if self.branches.is_some() { Some(ir.split_block(InsertPoint::After(call))) } else { block.next(ir) };
        let mut mapping = Mapping::default();
        mapping.reserve(self.size + self.arguments.len());
        mapping.map_all(self.source.arguments(ir), &self.arguments);
        ir.clone_region(self.source, self.destination, after, &mut mapping);

        let blocks = std::iter::successors(block.next(ir), |copy| copy.next(ir));
        let blocks: SmallVec<[Block; 4]> = blocks.take_while(|&copy| Some(copy) != after).collect();
        let mut ops = Vec::with_capacity(self.size);
        blocks.iter().for_each(|copy| ops.extend(copy.walk(ir)));
        if let Some(stacks) = CallStacks::new(call.location(ir)) {
            relocate(ir, &blocks, &ops, stacks);
        }
        for op in ops {
            on_copy(ir, op);
        }

        let results: SmallVec<[Value; 2]> = match self.branches.zip(after) {
            Some((branches, after)) => {
                for (&copy, branch) in blocks.iter().zip(branches) {
                    if let Some((exit, branch)) = copy.last_op(ir).zip(branch) {
                        replace_with_branch(ir, exit, branch, after)?;
                    }
                }
                let types: Vec<_> = call.result_types(ir).collect();
                let mut arguments = SmallVec::new();
                for ty in types {
                    arguments.push(ir.add_argument(after, ty, call.location(ir)));
                }
                arguments
            }
            None => {
                let exit = blocks[0].last_op(ir).expect("the plan found a return here");
                let values = exit.operands(ir).into();
                ir.erase_op(exit)?;
                values
            }
        };
        ir.inline_block(blocks[0], InsertPoint::After(call), &[])?;
        ir.replace_op(call, &results)
    }
}

fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

fn inliner_of(ir: &Ir, op: Op) -> Option<Dyn<dyn Inliner>> {
    ir.context().dialect_interface::<dyn Inliner>(op.name(ir).dialect())
}

/// Whether `callee` makes stack buffers that only its return releases.
fn leaves_stack_buffers(ir: &Ir, callee: Op) -> bool {
    callee.ops_in_frame(ir).any(|op| op.allocates_on_stack(ir) == Some(true))
}

/// Checks how control leaves the callee, and finds [`Plan::branches`].
fn plan_exits(ir: &Ir, inlining: &Inlining<'_>, holder: Op) -> Result<Option<Vec<Option<OpName>>>, Refusal> {
    let mut branches = Vec::new();
    for block in inlining.source.blocks(ir) {
        let exit = block.terminator(ir).ok_or(Refusal::NoBody)?;
        let inliner = inliner_of(ir, exit).ok_or(Refusal::Op(exit))?;
        if !inliner.is_return(ir, exit) {
            branches.push(None);
            continue;
        }
        require(exit.operand_types(ir).eq(inlining.call.result_types(ir)), Refusal::Signature)?;
        if inlining.source.single_block(ir).is_some() {
            return Ok(None);
        }
        branches.push(Some(inliner.branch_op(ir).ok_or(Refusal::Blocks)?));
    }
    let takes_blocks = holder.name(ir) == inlining.callee.name(ir)
        || !holder.might_have_trait::<SingleBlock>(ir) && inlining.destination.has_ssa_dominance(ir);
    require(takes_blocks, Refusal::Blocks)?;
    Ok(Some(branches))
}

/// Asks about each op of the callee, and counts them.
fn check_ops(ir: &Ir, inlining: &Inlining<'_>) -> Result<usize, Refusal> {
    let mut count = 0;
    let mut latest = None;
    for outer in inlining.source.ops(ir) {
        let mut walk = outer.walk(ir);
        while let Some(op) = walk.next() {
            // Neighbours are mostly of one dialect.
            let dialect = op.name(ir).dialect();
            latest.take_if(|(known, _)| !std::ptr::eq(*known, dialect));
            let (_, inliner) = *latest.get_or_insert_with(|| (dialect, inliner_of(ir, op)));
            let inliner = inliner.filter(|it| it.allows_op(ir, op, inlining)).ok_or(Refusal::Op(op))?;
            if !op.regions(ir).is_empty() && !inliner.checks_nested_ops(ir, op) {
                walk.skip_regions();
            }
            count += 1;
        }
    }
    Ok(count)
}

fn relocate(ir: &mut Ir, blocks: &[Block], ops: &[Op], mut stacks: CallStacks) {
    let nested = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
    let arguments: Vec<Value> = blocks.iter().copied().chain(nested).flat_map(|it| it.arguments(ir)).copied().collect();
    for argument in arguments {
        ir.set_argument_location(argument, stacks.extend(argument.location(ir)));
    }
    for &op in ops {
        ir.set_location(op, stacks.extend(op.location(ir)));
    }
}

fn replace_with_branch(ir: &mut Ir, exit: Op, branch: OpName, target: Block) -> Result<()> {
    let mut state = OpState::new(branch, exit.location(ir));
    state.add_operands(exit.operands(ir).iter().copied()).add_successors([target]);
    ir.create_op(InsertPoint::Before(exit), state);
    ir.erase_op(exit)
}
