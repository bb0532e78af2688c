//! A region that bounds the life of stack buffers.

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

impl RegionBranch for AllocaScopeOp {}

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

/// Whether the op itself allocates a result on the stack, if that is known.
fn allocates_on_stack(ir: &Ir, op: Op) -> Option<bool> {
    if op.has_trait::<RecursiveMemoryEffects>(ir) {
        return Some(false);
    }
    Some(op.effects(ir)?.iter().any(|effect| {
        effect.kind == EffectKind::Allocate
            && effect.resource == AutomaticAllocationScopeResource::DEF
            && effect.value().is_some_and(|value| value.defining_op(ir) == Some(op))
    }))
}

/// Whether nothing but the terminator runs in the op's region after it.
fn comes_last(ir: &Ir, op: Op) -> bool {
    let terminator = op.parent_region(ir).and_then(|region| region.single_block(ir)?.terminator(ir));
    terminator.is_some() && op.next(ir) == terminator
}

/// Replaces a scope with its body, if it releases nothing, or if the scope around it ends right after it.
fn dissolve_scope(op: AllocaScopeOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let is_redundant = op.parent(ir).is_some_and(|parent| is_scope(ir, parent)) && comes_last(ir, *op);
    let mut walk = op.walk(ir);
    walk.next();
    while !is_redundant && let Some(nested) = walk.next() {
        if allocates_on_stack(ir, nested)? {
            return None;
        }
        if is_scope(ir, nested) {
            walk.skip_regions();
        }
    }
    let body = op.body(ir).entry(ir)?;
    rewriter.replace_with_block(op, body, &[])
}

/// Moves stack buffers out to the next scope, if that ends right after this one anyway.
fn hoist_stack_buffers(op: AllocaScopeOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let mut path = vec![*op];
    path.extend(op.ancestors(ir).take_while(|&ancestor| !is_scope(ir, ancestor)));
    let &[.., inner, outermost] = path.as_slice() else { return None };
    if !path.iter().all(|&step| comes_last(ir, step) && !step.has_trait::<IsolatedFromAbove>(ir)) {
        return None;
    }
    let left = inner.parent_region(ir)?;
    let can_leave = |nested: &Op| {
        allocates_on_stack(ir, *nested) == Some(true)
            && !nested.operands(ir).iter().any(|&value| left.defines(ir, value))
            && !nested.ancestors(ir).take_while(|&holder| holder != *op).any(|it| it.has_trait::<IsolatedFromAbove>(ir))
    };
    let buffers: Vec<Op> = op.walk(ir).filter(can_leave).collect();
    buffers.first()?;
    buffers.into_iter().try_for_each(|buffer| rewriter.move_op(buffer, InsertPoint::Before(outermost)).map(drop))
}
