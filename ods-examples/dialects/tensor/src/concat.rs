//! Joining tensors end to end.

use opdef::ensure;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType, ShapedType};
use opdef_shaped::sizes::{common_size, is_at_least_as_static};

use crate::cast::{CastOp, cast_to, replace_with_cast};
use crate::with_shape;

/// Joins tensors along one dimension. In the others they have the same sizes.
///
/// ```mlir
/// func.func @stack(%top: tensor<2x8xf32>, %bottom: tensor<3x8xf32>) -> tensor<5x8xf32> {
///   %both = tensor.concat dim(0) %top, %bottom : (tensor<2x8xf32>, tensor<3x8xf32>) -> tensor<5x8xf32>
///   return %both : tensor<5x8xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable],
    result_name = "concat",
    format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"
)]
pub struct ConcatOp {
    dim: Attr<I64Attr>,
    inputs: Variadic<Operand<AnyRankedTensor>>,
    result: OpResult<AnyRankedTensor>,
}

fn shape_of(ty: Type) -> &'static [i64] {
    ty.cast().map_or(&[], ShapedType::shape)
}

/// The sum of `sizes`, which is dynamic if one of them is or if it overflows.
fn total(mut sizes: impl Iterator<Item = i64>) -> i64 {
    let add = |sum: i64, size| if size == DYNAMIC { None } else { sum.checked_add(size) };
    sizes.try_fold(0, add).unwrap_or(DYNAMIC)
}

/// All that `inputs` of this `rank` say about their concatenation, or the first dimension in which they disagree.
fn joined_shape(ir: &Ir, inputs: &[Value], rank: usize, joined: i64) -> Result<Vec<i64>, usize> {
    let size = |dim: usize| {
        let mut sizes = ir.types_of(inputs).filter_map(|ty| shape_of(ty).get(dim).copied());
        if dim as i64 == joined { Ok(total(sizes)) } else { sizes.try_fold(DYNAMIC, common_size).ok_or(dim) }
    };
    (0..rank).map(size).collect()
}

impl ConcatOp {
    /// The most static type that the result can have. `None` if there are no `inputs`, or their sizes disagree.
    pub fn joined_type(ir: &Ir, dim: i64, inputs: &[Value]) -> Option<RankedTensorType> {
        let first = inputs.first()?.ty(ir).cast::<RankedTensorType>()?;
        Some(RankedTensorType::new(&joined_shape(ir, inputs, first.rank(), dim).ok()?, first.element()))
    }
}

impl Verify for ConcatOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let dim = self.dim(ir);
        let result = self.result_type(ir);
        ensure!(!self.inputs(ir).is_empty(), self, ir, "requires at least one input");
        let ranks_match = self.operand_types(ir).all(|ty| shape_of(ty).len() == result.rank());
        ensure!(ranks_match, self, ir, "rank of concatenated inputs must match result rank");
        let elements_match = self.operand_types(ir).all(|ty| ty.element_type_or_self() == result.element());
        ensure!(elements_match, self, ir, "inputs and result element type must match");
        let has_dim = (0..result.rank() as i64).contains(&dim);
        ensure!(has_dim, self, ir, "concatenation dim must be less than the tensor rank");

        let shape = joined_shape(ir, self.inputs(ir), result.rank(), dim).map_err(|dim| {
            self.error(ir, format_args!("static concatenation size mismatch along non-concatenated dimension {dim}"))
        })?;
        let inferred = RankedTensorType::new(&shape, result.element());
        let fits = Type::from(inferred).has_shape_compatible_with(result.into());
        ensure!(fits, self, ir, "result type '{result}'does not match inferred shape '{inferred}' static sizes");
        Ok(())
    }
}

impl Fold for ConcatOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let &[only] = self.inputs(ir) else { return None };
        (only.ty(ir) == self.result(ir).ty(ir)).then(|| only.into())
    }
}

impl Canonicalize for ConcatOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(cast_only_input).add(refine_inputs).add(refine_result);
    }
}

pattern! {
    fn cast_only_input(ir) {
        ConcatOp { inputs: [only] } => CastOp::build(only)
    }
}

/// Tells each input the sizes that another one knows.
fn refine_inputs(op: ConcatOp, rewriter: &mut Rewriter) -> Option<()> {
    let joined = ConcatOp::joined_type(rewriter, op.dim(rewriter), op.inputs(rewriter))?;
    let dim = op.dim(rewriter) as usize;
    let mut shape = joined.shape().to_vec();
    let mut changed = false;
    for index in 0..op.inputs(rewriter).len() {
        let input = op.inputs(rewriter)[index];
        let Some(ty) = input.ty(rewriter).cast::<RankedTensorType>() else { continue };
        shape[dim] = ty.shape()[dim];
        if ty.shape() != shape {
            let cast = cast_to(rewriter, input, with_shape(ty, &shape));
            rewriter.set_operand(*op, index, cast);
            changed = true;
        }
    }
    changed.then_some(())
}

/// Gives the result the sizes that follow from the inputs.
fn refine_result(op: ConcatOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let joined = ConcatOp::joined_type(ir, op.dim(ir), op.inputs(ir))?;
    let old = op.result_type(ir);
    if is_at_least_as_static(old.shape(), joined.shape()) {
        return None;
    }
    let new = ConcatOp::build(op.dim(ir), op.inputs(ir)).returning(with_shape(old, joined.shape()));
    replace_with_cast(rewriter, *op, new)
}
