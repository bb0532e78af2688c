//! Lets a `transform` script find ops with PDL patterns. It shows how a crate adds ops to another dialect.

#![forbid(unsafe_code)]

use opdef::prelude::*;
use opdef_pdl::{OperationType, PatternOp, Pdl};
use opdef_pdl_interp::PdlMatcher;
use opdef_transform::{
    Failure, HandleKind, HandleType, OpHandle, Outcome, PossiblyTopLevel, ReadsPayload, State, Transform, TransformOp,
};

/// Adds `with_pdl_patterns` and `pdl_match` to `transform`, and makes `!pdl.operation` a handle to ops.
#[derive(Debug, Dialect)]
#[dialect(
    extends = Transform,
    ops = [PdlMatchOp, WithPdlPatternsOp],
    depends = [Pdl],
    setup = |context| _ = context.attach::<dyn HandleType, PdlOperation>(),
)]
pub struct PdlExtension;

/// `!pdl.operation`, as a type of this crate, which may implement an interface of another.
#[derive(Clone, Copy)]
struct PdlOperation;

impl TypeView for PdlOperation {
    fn from_type(ty: Type) -> Option<Self> {
        ty.is::<OperationType>().then_some(Self)
    }

    fn placeholder() -> Self {
        Self
    }
}

impl From<PdlOperation> for Type {
    fn from(_: PdlOperation) -> Self {
        OperationType.into()
    }
}

impl HandleType for PdlOperation {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Op
    }
}

/// Holds PDL patterns and one transform, such as a sequence, which it runs and which may use them.
///
/// ```mlir
/// transform.with_pdl_patterns {
/// ^bb0(%root: !transform.any_op):
///   pdl.pattern @sums : benefit(1) {
///     %op = operation "arith.addi"
///     rewrite %op with "transform.dialect"
///   }
///   sequence %root : !transform.any_op failures(propagate) {
///   ^bb0(%scope: !transform.any_op):
///     %sums = pdl_match @sums in %scope : (!transform.any_op) -> !transform.any_op
///   }
/// }
/// ```
#[op(
    traits = [NoTerminator, PossiblyTopLevel, SymbolTable],
    interfaces = [TransformOp],
    format = "($root^ `:` type($root))? attr-dict-with-keyword regions",
    default_dialect = "transform",
)]
pub struct WithPdlPatternsOp {
    /// What the argument of the region receives. Without it, the root of the payload.
    root: Option<Operand<OpHandle>>,
    /// The patterns and the transform.
    body: Region<SizedRegion<1>>,
}

impl TransformOp for WithPdlPatternsOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let arguments = state.entry_arguments(ir, **self)?;
        state.in_region(ir, self.body(ir), arguments, |state, ir, body| {
            let transform = body.ops(ir).find(|op| !op.is::<PatternOp>(ir));
            transform.map_or(Ok(()), |transform| state.apply(ir, transform))
        })
    }

    fn consumes(&self, ir: &Ir, operand: usize, symbols: &mut SymbolTables) -> bool {
        opdef_transform::consumes_argument(ir, self.body(ir), operand, symbols)
    }
}

impl Verify for WithPdlPatternsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let mut transform: Option<Op> = None;
        for op in self.body(ir).ops(ir).filter(|op| !op.is::<PatternOp>(ir)) {
            if !op.has_trait::<PossiblyTopLevel>(ir) {
                let error = self.error(ir, "expects only pattern and top-level transform ops in its body");
                return Err(error.note(op.location(ir), "offending op"));
            }
            if let Some(first) = transform.replace(op) {
                let error = self.error(ir, "expects only one non-pattern op in its body");
                return Err(error
                    .note(first.location(ir), "first non-pattern op")
                    .note(op.location(ir), "second non-pattern op"));
            }
        }
        if let Some(outer) = self.enclosing::<Self>(ir) {
            return Err(self.error(ir, "cannot be nested").note(outer.location(ir), "parent operation"));
        }
        transform.map(drop).ok_or_else(|| self.error(ir, "expects at least one non-pattern op"))
    }
}

/// Finds the roots of the matches of a pattern, among some ops and those inside them, inner ops first.
///
/// The pattern stands in the [`WithPdlPatternsOp`] around this op. Its rewrite is never run.
#[op(
    traits = [ReadsPayload],
    interfaces = [TransformOp],
    format = "$pattern_name `in` $root attr-dict `:` functional-type(operands, results)"
)]
pub struct PdlMatchOp {
    /// Where to look.
    root: Operand<OpHandle>,
    /// The pattern.
    pattern_name: Attr<SymbolRefAttr>,
    /// The ops found.
    matched: OpResult<OpHandle>,
}

impl TransformOp for PdlMatchOp {
    fn apply(&self, ir: &mut Ir, state: &mut State) -> Outcome {
        let name = self.pattern_name(ir);
        let pattern = self.enclosing::<WithPdlPatternsOp>(ir).and_then(|holder| holder.lookup_symbol(ir, name.leaf()));
        let pattern = pattern.and_then(|op| op.cast::<PatternOp>(ir));
        let pattern = pattern.ok_or_else(|| Failure::definite(format_args!("could not find pattern '{name}'")))?;
        let matcher = PdlMatcher::new(ir, pattern)?;
        let candidates = state.ops(ir, self.root(ir)).into_iter().flat_map(|root| root.walk_post_order(ir));
        state.set(self.matched(ir), candidates.filter(|&op| matcher.matches(ir, op)));
        Ok(())
    }
}
