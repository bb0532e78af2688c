//! Joining tensors end to end.

use opdef::ensure;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType, ShapedType};
use opdef_shaped::sizes::{add, common_size};

use crate::cast::{CastOp, cast_to, replace_with_cast, says_as_much};

/// Joins tensors along one dimension. In the others they have the same sizes.
///
/// ```mlir
/// func.func @stack(%top: tensor<2x8xf32>, %bottom: tensor<3x8xf32>) -> tensor<5x8xf32> {
///   %both = tensor.concat dim(0) %top, %bottom : (tensor<2x8xf32>, tensor<3x8xf32>) -> tensor<5x8xf32>
///   return %both : tensor<5x8xf32>
/// }
/// ```
#[op(
    traits = [Pure],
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

/// All that `inputs` of this `rank` say about their concatenation, or the first dimension in which they disagree.
fn joined_shape(ir: &Ir, inputs: &[Value], rank: usize, joined: i64) -> Result<Vec<i64>, usize> {
    let size = |dim: usize| {
        let mut sizes = ir.types_of(inputs).filter_map(|ty| shape_of(ty).get(dim).copied());
        if dim as i64 == joined { Ok(sizes.fold(0, add)) } else { sizes.try_fold(DYNAMIC, common_size).ok_or(dim) }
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
        let (dim, result) = (self.dim(ir), self.result_type(ir));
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
    let (dim, mut shape, mut changed) = (op.dim(rewriter) as usize, joined.shape().to_vec(), None);
    for index in 0..op.inputs(rewriter).len() {
        let input = op.inputs(rewriter)[index];
        shape[dim] = shape_of(input.ty(rewriter))[dim];
        let refined = RankedTensorType::new(&shape, joined.element());
        if !says_as_much(input.ty(rewriter), refined.into()) {
            let cast = cast_to(rewriter, input, refined);
            rewriter.set_operand(*op, index, cast);
            changed = Some(());
        }
    }
    changed
}

fn refine_result(op: ConcatOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let joined = ConcatOp::joined_type(ir, op.dim(ir), op.inputs(ir))?;
    (!says_as_much(op.result(ir).ty(ir), joined.into())).then_some(())?;
    let new = ConcatOp::build(op.dim(ir), op.inputs(ir)).returning(joined);
    replace_with_cast(rewriter, *op, new)
}
