//! Traits that say what the regions of an op are like, and how they end.

use std::marker::PhantomData;

use crate::definition::structural::{NEEDS_REGION, Terminator};
use crate::definition::{Arg, Condition, Constraint, Kind, Rule, TraitDef, TypedOp};
use crate::ir::InsertPoint;
use crate::ir::drafting;
use crate::{Ir, Location, Op, OpName, OpTrait, Region, Result};

/// Each region has at most one block.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION], structural, verify = verify_single_block)]
pub struct SingleBlock;

fn verify_single_block(ir: &Ir, op: Op) -> Result<()> {
    for (index, region) in op.regions(ir).iter().enumerate() {
        let Some(block) = region.entry(ir) else { continue };
        if block.next(ir).is_some() {
            return Err(op.error(ir, format_args!("expects region #{index} to have 0 or 1 blocks")));
        }
        if block.is_empty(ir) && !op.has_trait::<NoTerminator>(ir) {
            return Err(op.error(ir, "expects a non-empty block"));
        }
    }
    Ok(())
}

/// Each region has at most one block, which ends with a `T`. The text may leave out a `T` that has no operands.
#[derive(Debug, OpTrait)]
#[op_trait(
    args = [Arg::Op(T::SHAPE)],
    implies = [SingleBlock],
    conflicts = [NoTerminator],
    rules = [
        NEEDS_REGION,
        Rule::new(
            Condition::Holds(TraitDef::find_in(T::TRAITS, Terminator::ID).is_some()),
            "names an op that is not a terminator; give that op the trait `Terminator`, or name another",
        ),
    ],
    fact = ImplicitTerminator(&|| T::NAME),
    verify_regions = |ir, op| verify_ends_with(ir, op, T::NAME),
)]
pub struct SingleBlockImplicitTerminator<T: TypedOp>(PhantomData<T>);

/// A function, because the terminator's definition may refer back to the op.
pub(crate) struct ImplicitTerminator(pub(crate) &'static (dyn Fn() -> OpName + Sync));

pub(crate) fn verify_ends_with(ir: &Ir, op: Op, expected: OpName) -> Result<()> {
    let mut ends = op.regions(ir).iter().filter_map(|region| Some(region.entry(ir)?.last_op(ir)?.name(ir)));
    let Some(found) = ends.find(|&found| found != expected) else { return Ok(()) };
    let note = format!("in custom textual format, the absence of terminator implies '{expected}'");
    Err(op
        .error(ir, format_args!("expects regions to end with '{expected}', found '{found}'"))
        .note(op.location(ir), note))
}

impl OpName {
    /// The op that [`SingleBlockImplicitTerminator`] names.
    pub fn implicit_terminator(self) -> Option<OpName> {
        self.facts::<ImplicitTerminator>().next().map(|fact| fact.0())
    }
}

/// Completes a region for an op called `name`: gives it a block if it has none, and ends that with the op's
/// [implicit terminator](SingleBlockImplicitTerminator), if there is one and the block has no terminator yet.
pub fn ensure_terminator(ir: &mut Ir, name: OpName, region: Region, location: Location) {
    let block = region.last_block(ir).unwrap_or_else(|| ir.append_block(region, []));
    if block.last_op(ir).is_some_and(|last| last.has_trait::<Terminator>(ir)) {
        return;
    }
    let Some(name) = name.implicit_terminator() else { return };
    let mut state = drafting::inferring(drafting::start(name));
    state.location = location;
    let terminator = ir.create_op(InsertPoint::End(block), state);
    for (index, field) in name.fields().iter().enumerate() {
        if matches!(field.constraint, Constraint::Region(constraint) if constraint.blocks().0 > 0)
            && let &[inner] = terminator.field_regions(ir, index)
        {
            ir.append_block(inner, []);
        }
    }
}

/// A region that has one block need not end with a terminator.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION])]
pub struct NoTerminator;

/// No region has arguments.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION], structural, verify = verify_no_arguments)]
pub struct NoRegionArguments;

fn verify_no_arguments(ir: &Ir, op: Op) -> Result<()> {
    match op.regions(ir).iter().position(|region| !region.arguments(ir).is_empty()) {
        None => Ok(()),
        Some(_) if op.regions(ir).len() == 1 => Err(op.error(ir, "region should have no arguments")),
        Some(index) => Err(op.error(ir, format_args!("region #{index} should have no arguments"))),
    }
}

/// Each region is a graph: it has at most one block, in which a use may come before its definition.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION])]
#[doc(alias = "HasOnlyGraphRegion")]
pub struct GraphRegions;

/// Each region is a graph with no terminator.
#[derive(Debug, OpTrait)]
#[op_trait(implies = [NoTerminator, SingleBlock, GraphRegions])]
pub struct GraphRegionNoTerminator;

/// The iterations of the op's regions may run at the same time.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION])]
pub struct HasParallelRegion;

/// The values defined directly in the op's regions count as symbols for the affine ops inside.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION])]
pub struct AffineScope;

/// What is allocated automatically in the op's regions, as on a stack, is freed when control leaves them.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [NEEDS_REGION])]
pub struct AutomaticAllocationScope;

/// A terminator that leaves its region and passes on all its operands.
#[derive(Debug, OpTrait)]
#[op_trait(rules = [
    Rule::new(Condition::Trait(Terminator::ID), "is only for terminators; add the trait `Terminator`"),
    Rule::new(
        Condition::All(&[Condition::AtMost(Kind::Result, 0), Condition::AtMost(Kind::Successor, 0)]),
        "allows no results and no successors; remove those fields or the trait",
    ),
])]
pub struct ReturnLike;
