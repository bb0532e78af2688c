//! A region that bounds the life of stack buffers.

use opdef::analysis::Repetition;
use opdef::prelude::*;

/// Runs its body once, and then releases the stack buffers that were made in it.
///
/// ```mlir
/// func.func @bounce(%value: i32) -> i32 {
///   %same = memref.alloca_scope -> (i32) {
///     %cell = memref.alloca() : memref<i32>
///     memref.store %value, %cell[] : memref<i32>
///     %loaded = memref.load %cell[] : memref<i32>
///     memref.alloca_scope.return %loaded : i32
///   }
///   return %same : i32
/// }
/// ```
#[op(
    traits = [
        AutomaticAllocationScope, SingleBlockImplicitTerminator<AllocaScopeReturnOp>, RecursiveMemoryEffects,
        NoRegionArguments,
    ],
    interfaces = [RegionBranch]
)]
pub struct AllocaScopeOp {
    results: Variadic<OpResult<AnyType>>,
    #[name = "bodyRegion"]
    body: Region<SizedRegion<1>>,
}

impl RegionBranch for AllocaScopeOp {
    fn is_resizable(&self, _: &Ir) -> bool {
        true
    }
}

impl Syntax for AllocaScopeOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        state.add_result_types(p.optional_arrow_types()?);
        let body = p.region(&[])?;
        ensure_terminator(p.ir(), Self::NAME, body, state.location);
        p.attr_dict(state.add_region(body))
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let results = self.results(ir);
        p.text(" ");
        if !results.is_empty() {
            p.text(" -> (").types_of(results).text(")");
        }
        p.text(" ").region(self.body(ir), RegionStyle::BODY.with_terminator(!results.is_empty())).attr_dict(*self, &[]);
    }
}

/// Ends an [`AllocaScopeOp`], and gives it its results. It may be left out if there are none.
///
/// ```mlir
/// func.func @forward(%value: f32) -> f32 {
///   %same = memref.alloca_scope -> (f32) {
///     memref.alloca_scope.return %value : f32
///   }
///   return %same : f32
/// }
/// ```
#[op(
    name = "alloca_scope.return",
    traits = [HasParent<AllocaScopeOp>, Pure, ReturnLike, Terminator],
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct AllocaScopeReturnOp {
    values: Variadic<Operand<AnyType>>,
}

impl Canonicalize for AllocaScopeOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(dissolve_scope).add(hoist_stack_buffers);
    }
}

fn is_scope(ir: &Ir, op: Op) -> bool {
    op.has_trait::<AutomaticAllocationScope>(ir)
}

/// Whether nothing but the terminator runs in the op's region after it.
fn comes_last(ir: &Ir, op: Op) -> bool {
    let terminator = op.parent_region(ir).and_then(|region| region.single_block(ir)?.terminator(ir));
    terminator.is_some() && op.next(ir) == terminator
}

/// Replaces a scope with its body, if it releases nothing, or if the scope around it does so right after it.
fn dissolve_scope(op: AllocaScopeOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let is_redundant = op.parent(ir).is_some_and(|parent| parent.releases_stack(ir)) && comes_last(ir, *op);
    if !is_redundant && may_release_buffers(ir, op) {
        return None;
    }
    let body = op.body(ir).entry(ir)?;
    rewriter.replace_with_block(op, body, &[])
}

fn may_release_buffers(ir: &Ir, op: AllocaScopeOp) -> bool {
    // A callee releases its own buffers. Still, a scope around a call lets it be inlined in a loop, so it is only
    // given up where MLIR does: if the call is in a loop of its own, or the scope is at the end of one.
    let ends_scope = op.parent(ir).is_some_and(|parent| is_scope(ir, parent)) && comes_last(ir, *op);
    let is_in_inner_scope = |nested: Op| nested.ancestors(ir).find(|&holder| is_scope(ir, holder)) != Some(*op);
    op.ops_in_frame(ir).any(|nested| match nested.allocates_on_stack(ir) {
        Some(allocates) => allocates,
        None if nested.is::<dyn Call>(ir) => !ends_scope && !is_in_inner_scope(nested),
        None => true,
    })
}

/// Moves stack buffers out to the next scope, if that releases them right after this one anyway.
fn hoist_stack_buffers(op: AllocaScopeOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let mut path = vec![*op];
    path.extend(op.ancestors(ir).take_while(|&ancestor| !is_scope(ir, ancestor)));
    let &[_, .., outermost] = path.as_slice() else { return None };
    // The threads of a parallel region each need a buffer of their own.
    let can_be_left = |step: Op| !step.has_trait::<IsolatedFromAbove>(ir) && !step.has_trait::<HasParallelRegion>(ir);
    if !outermost.parent(ir)?.releases_stack(ir) || !path.iter().all(|&step| comes_last(ir, step) && can_be_left(step))
    {
        return None;
    }
    let mut repetition = Repetition::default();
    let can_leave = |&nested: &Op| {
        nested.allocates_on_stack(ir) == Some(true)
            && has_fixed_size(ir, nested)
            && nested.ancestors(ir).take_while(|&holder| holder != *op).all(can_be_left)
            // The buffers of a repeated op are alive together, so one cannot stand for them all.
            && !repetition.may_repeat(ir, nested, *op)
    };
    let buffers: Vec<Op> = op.walk(ir).filter(can_leave).collect();
    if buffers.is_empty() {
        return None;
    }
    buffers.into_iter().try_for_each(|buffer| rewriter.move_op(buffer, InsertPoint::Before(outermost)).map(drop))
}

/// Whether `op` only makes a buffer of a size that its type tells. Any other size may be negative or huge where the
/// op was not meant to run.
fn has_fixed_size(ir: &Ir, op: Op) -> bool {
    op.operands(ir).is_empty() && op.regions(ir).is_empty() && op.is_dead_if_unused(ir)
}
