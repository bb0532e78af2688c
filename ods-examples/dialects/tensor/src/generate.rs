//! Computing each element of a tensor in a region.

use std::convert::Infallible;

use opdef::ensure;
use opdef::ir::Mapping;
use opdef::prelude::*;
use opdef::types::RankedTensorType;
use opdef_shaped::sizes::{refine_shape, verify_dynamic_sizes};

use crate::{CastOp, ExtractOp, PadOp, with_shape};

/// Returns a tensor whose body computes each element from its indices, in no particular order.
///
/// ```mlir
/// func.func @count(%length: index) -> tensor<?xindex> {
///   %numbers = tensor.generate %length {
///   ^bb0(%i: index):
///     tensor.yield %i : index
///   } : tensor<?xindex>
///   return %numbers : tensor<?xindex>
/// }
/// ```
#[op(
    traits = [RecursiveMemoryEffects, SingleBlockImplicitTerminator<YieldOp>],
    result_name = "generated",
    format = "$dynamic_extents $body attr-dict `:` type($result)"
)]
pub struct GenerateOp {
    /// One for each `?` in the result's shape.
    dynamic_extents: Variadic<Operand<Index>>,
    result: OpResult<AnyRankedTensor>,
    body: Region<SizedRegion<1>>,
}

/// Ends the body of a `tensor.generate` or a `tensor.pad` with the element for its indices.
///
/// ```mlir
/// func.func @fill(%value: f32) -> tensor<4xf32> {
///   %filled = tensor.generate {
///   ^bb0(%i: index):
///     tensor.yield %value : f32
///   } : tensor<4xf32>
///   return %filled : tensor<4xf32>
/// }
/// ```
#[op(
    traits = [Pure, ReturnLike, Terminator, HasParent<GenerateOp, PadOp>],
    format = "$value attr-dict `:` type($value)"
)]
pub struct YieldOp {
    value: Operand<AnyType>,
}

/// The element that `body` ends with.
pub(crate) fn yielded(ir: &Ir, body: Region) -> Option<Value> {
    Some(body.entry(ir)?.last_op(ir)?.cast::<YieldOp>(ir)?.value(ir))
}

/// Gives `body` a block with `rank` indices, which yields what `element` builds from them.
pub(crate) fn fill<E>(
    builder: &mut Builder,
    body: Region,
    rank: usize,
    element: impl FnOnce(&mut Builder, &[Value]) -> Result<Value, E>,
) -> Result<(), E> {
    let (block, mut inside) = builder.fill(body, std::iter::repeat_n(Type::INDEX, rank));
    let indices = block.arguments(&inside).to_vec();
    let value = element(&mut inside, &indices)?;
    inside.create(YieldOp::build(value));
    Ok(())
}

impl GenerateOp {
    /// Creates an op whose body `element` builds from the indices.
    pub fn create(
        builder: &mut Builder,
        ty: RankedTensorType,
        dynamic_extents: &[Value],
        element: impl FnOnce(&mut Builder, &[Value]) -> Value,
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(builder, ty, dynamic_extents, |inside, arguments| {
            Ok(element(inside, arguments))
        });
        op
    }

    /// Like [`create`](Self::create), for a body that may fail to be built.
    ///
    /// # Errors
    ///
    /// The first that a closure returns. No op is left then.
    pub fn try_create<E>(
        builder: &mut Builder,
        ty: RankedTensorType,
        dynamic_extents: &[Value],
        element: impl FnOnce(&mut Builder, &[Value]) -> Result<Value, E>,
    ) -> Result<Self, E> {
        builder.try_create(Self::build(dynamic_extents).returning(ty), |builder, op| {
            fill(builder, op.body(builder), ty.rank(), element)
        })
    }
}

impl Verify for GenerateOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_dynamic_sizes(ir, *self, self.result_type(ir).shaped(), self.dynamic_extents(ir))
    }
}

impl VerifyRegions for GenerateOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let result = self.result_type(ir);
        let indices = self.body(ir).arguments(ir);
        ensure!(ir.types_of(indices).all(Type::is_index), self, ir, plain "all body arguments must be index");
        ensure!(indices.len() == result.rank(), self, ir, plain "must have one body argument per input dimension");
        let yields_element = yielded(ir, self.body(ir)).is_some_and(|value| value.ty(ir) == result.element());
        ensure!(
            yields_element,
            self,
            ir,
            "body must be terminated with a `yield` operation of the tensor element type"
        );
        Ok(())
    }
}

impl Canonicalize for GenerateOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(compute_only_element).add(absorb_constant_extents);
    }
}

/// Runs a copy of the body for the one element that is read.
fn compute_only_element(op: ExtractOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let generate = op.tensor(ir).defined_by::<GenerateOp>(ir)?;
    // A body that reads memory might see other contents by the time of the extraction.
    if !generate.is_effect_free(ir) || generate.contains(ir, *op) {
        return None;
    }
    let element = yielded(ir, generate.body(ir))?;
    let mut mapping = Mapping::default();
    mapping.map_all(generate.body(ir).arguments(ir), op.indices(ir));
    let steps: Vec<Op> = generate.body(ir).ops(ir).filter(|step| !step.is::<YieldOp>(ir)).collect();
    for step in steps {
        rewriter.copy(step, &mut mapping);
    }
    rewriter.replace(op, mapping.value(element))
}

fn absorb_constant_extents(op: GenerateOp, rewriter: &mut Rewriter) -> Option<()> {
    let ty = op.result_type(rewriter);
    let (shape, values) = refine_shape(rewriter, ty.shape(), op.dynamic_extents(rewriter))?;
    let new = rewriter.create(GenerateOp::build(&values).returning(with_shape(ty, &shape)));
    rewriter.move_regions(op, new)?;
    rewriter.replace(op, CastOp::build(new.result(rewriter)))
}
