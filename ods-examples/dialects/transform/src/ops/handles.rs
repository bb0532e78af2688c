//! Making handles from handles.

use std::hash::Hash;

use opdef::prelude::*;
use rustc_hash::FxHashSet;

use crate::interpret::shown_handle;
use crate::types::first_kind_mismatch;
use crate::{
    AllowedInMatchers, AnyHandle, Entity, Failure, HandleType, OpHandle, Outcome, ParamHandle, ReadsPayload, State,
    TransformOp,
};

/// A few ops that each double a handle would otherwise fill all memory.
const MAX_HANDLE_LENGTH: usize = 1 << 24;

/// Gives a handle of another type to the same ops. The script stops if they do not fit that type.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %module = cast %op : !transform.any_op to !transform.op<"builtin.module">
/// }
/// ```
#[op(
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "$input attr-dict `:` type($input) `to` type($output)"
)]
pub struct CastOp {
    /// The ops.
    input: Operand<OpHandle>,
    /// The new handle.
    output: OpResult<OpHandle>,
}

impl TransformOp for CastOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        state.set(self.output(ir), state.ops(ir, self.input(ir)));
        Ok(())
    }
}

/// Joins handles, in order.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %parent = get_parent_op %op : (!transform.any_op) -> !transform.any_op
///   %both = merge_handles deduplicate %op, %parent : !transform.any_op
/// }
/// ```
#[op(
    traits = [ReadsPayload, AllowedInMatchers, SameOperandsAndResultType],
    interfaces = [TransformOp],
    format = "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)"
)]
pub struct MergeHandlesOp {
    /// The handles.
    handles: Variadic<Operand<AnyHandle>>,
    /// Whether only the first of equal things is kept.
    deduplicate: Flag,
    /// All that they stand for.
    result: OpResult<AnyHandle>,
}

impl TransformOp for MergeHandlesOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let each = || self.handles(ir).iter().flat_map(|&handle| state.entities(ir, handle));
        check_length(each().take(MAX_HANDLE_LENGTH + 1).count())?;
        let all = each().collect();
        state.set(self.result(ir), if self.deduplicate(ir) { distinct(all) } else { all });
        Ok(())
    }
}

/// Gives each thing in a handle a handle of its own. It fails silenceably if the numbers differ.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %first, %rest = split_handle %op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
/// }
/// ```
#[op(
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "$handle attr-dict `:` functional-type(operands, results)"
)]
pub struct SplitHandleOp {
    /// The handle.
    handle: Operand<AnyHandle>,
    /// Whether an empty handle gives empty results in place of a failure.
    #[default = true]
    pass_through_empty_handle: Attr<BoolAttr>,
    /// Whether having too few things is a failure. If not, the last results are empty.
    #[default = true]
    fail_on_payload_too_small: Attr<BoolAttr>,
    /// The result that takes what is left over, in place of a failure.
    overflow_result: Option<Attr<I64Attr>>,
    /// The new handles.
    results: Variadic<OpResult<AnyHandle>>,
}

impl SplitHandleOp {
    fn overflow_index(self, ir: &Ir) -> Option<usize> {
        usize::try_from(self.overflow_result(ir)?).ok().filter(|&index| index < self.results(ir).len())
    }
}

impl TransformOp for SplitHandleOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let entities: Vec<Entity> = state.entities(ir, self.handle(ir)).collect();
        let found = entities.len();
        let wanted = self.results(ir).len();
        let overflow = self.overflow_index(ir);
        let may_be_short = !self.fail_on_payload_too_small(ir) || found == 0 && self.pass_through_empty_handle(ir);
        if found < wanted && !may_be_short || found > wanted && overflow.is_none() {
            let handle = shown_handle(ir, self.handle(ir));
            let message = format!("{handle} expected to contain {wanted} payloads but it contains {found} payloads");
            return Err(Failure::silenceable(message));
        }
        let mut lists: Vec<Vec<Entity>> = entities.iter().take(wanted).map(|&entity| vec![entity]).collect();
        if let Some(index) = overflow.filter(|_| found > wanted) {
            lists[index].extend(&entities[wanted..]);
        }
        state.set_results(ir, **self, lists);
        Ok(())
    }
}

impl Verify for SplitHandleOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.overflow_result(ir).is_some() && self.overflow_index(ir).is_none() {
            return Err(self.error(ir, "overflow_result is not a valid result index"));
        }
        if first_kind_mismatch(self.result_types(ir), std::iter::repeat(self.handle(ir).ty(ir))).is_some() {
            return Err(
                self.error(ir, "expects result types to implement the same transform interface as the operand type")
            );
        }
        Ok(())
    }
}

/// Repeats the contents of each handle, once for each op of another.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %size = transform.param.constant 4 : i64 -> !transform.param<i64>
///   %sizes = replicate num(%op) %size : !transform.any_op, !transform.param<i64>
/// }
/// ```
#[op(
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)
        `` custom<SameTypes>(ref(type($handles)), type($replicated))"
)]
pub struct ReplicateOp {
    /// The ops that are counted.
    pattern: Operand<OpHandle>,
    /// What is repeated.
    handles: Variadic<Operand<AnyHandle>>,
    /// A longer handle for each.
    replicated: Variadic<OpResult<AnyHandle>>,
}

impl TransformOp for ReplicateOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let count = state.entities(ir, self.pattern(ir)).count();
        let lists = state.lists(ir, self.handles(ir));
        check_length(count.saturating_mul(lists.iter().map(Vec::len).sum()))?;
        state.set_results(ir, **self, lists.iter().map(|list| list.repeat(count)).collect());
        Ok(())
    }
}

impl Verify for ReplicateOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if ir.types_of(self.handles(ir)).eq(self.result_types(ir)) {
            return Ok(());
        }
        Err(self.error(ir, "failed to verify that all of {handles, replicated} have same type"))
    }
}

/// Spells nothing: one list of types is the same as another.
struct SameTypes;

impl DirectiveWithRefs for SameTypes {
    type Refs = Vec<Type>;
    type Params = Vec<Type>;

    fn parse(_: &mut OpParser<'_>, types: Vec<Type>) -> Result<Vec<Type>> {
        Ok(types)
    }

    fn print(_: &mut OpPrinter<'_>, _: Vec<Type>, _: Vec<Type>) {}
}

/// Counts what a handle stands for.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %count = num_associations %op : (!transform.any_op) -> !transform.param<i64>
/// }
/// ```
#[op(
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$handle attr-dict `:` functional-type(operands, results)"
)]
pub struct NumAssociationsOp {
    /// The handle.
    handle: Operand<AnyHandle>,
    /// One `i64`.
    count: OpResult<ParamHandle>,
}

impl TransformOp for NumAssociationsOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let count = state.entities(ir, self.handle(ir)).count();
        state.set(self.count(ir), [Attribute::integer(Type::I64, count as i64)]);
        Ok(())
    }
}

impl Verify for NumAssociationsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(ty) = self.count(ir).ty(ir).interface::<dyn HandleType>() else { return Ok(()) };
        let outcome = ty.check(ir, Attribute::integer(Type::I64, 0).into());
        outcome.map_err(|failure| failure.into_diagnostic().or_at(self.location(ir)))
    }
}

/// Gives a handle to one attribute.
///
/// ```mlir
/// transform.sequence failures(propagate) {
/// ^bb0(%op: !transform.any_op):
///   %size = transform.param.constant 32 : i64 -> !transform.param<i64>
/// }
/// ```
#[op(
    name = "param.constant",
    traits = [ReadsPayload, AllowedInMatchers],
    interfaces = [TransformOp],
    format = "$value attr-dict `->` type($param)"
)]
pub struct ParamConstantOp {
    /// The attribute.
    value: Attr<AnyAttr>,
    /// The handle.
    param: OpResult<ParamHandle>,
}

impl TransformOp for ParamConstantOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        state.set(self.param(ir), [self.value(ir)]);
        Ok(())
    }
}

/// Keeps the first of equal items.
pub(super) fn distinct<T: Copy + Eq + Hash>(mut items: Vec<T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.retain(|&item| seen.insert(item));
    items
}

fn check_length(length: usize) -> Outcome {
    if length <= MAX_HANDLE_LENGTH {
        return Ok(());
    }
    Err(Failure::definite(format_args!("the handle would be longer than the limit of {MAX_HANDLE_LENGTH}")))
}
