//! Making a tensor from nothing, from one element or from all of them.

use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType};
use opdef_shaped::sizes::{refine_shape, selected_dim, verify_dynamic_sizes};

use crate::cast::replace_with_cast;
use crate::{CastOp, DimOp, rules, with_shape};

/// Returns a tensor that has a shape and no defined elements, as a destination for other ops.
///
/// ```mlir
/// func.func @scratch(%rows: index) -> tensor<?x8xf32> {
///   %scratch = tensor.empty(%rows) : tensor<?x8xf32>
///   return %scratch : tensor<?x8xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect],
    interfaces = [ConditionallySpeculatable],
    format = "`(` $dynamic_sizes `)` attr-dict `:` type($result)"
)]
pub struct EmptyOp {
    /// One for each `?` in the result's shape.
    dynamic_sizes: Variadic<Operand<Index>>,
    result: OpResult<AnyRankedTensor>,
}

impl EmptyOp {
    /// The size of each dimension.
    pub fn sizes(self, ir: &Ir) -> impl Iterator<Item = Mixed> {
        Mixed::join(self.result_type(ir).shape(), self.dynamic_sizes(ir))
    }
}

impl Verify for EmptyOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_dynamic_sizes(ir, *self, self.result_type(ir).shaped(), self.dynamic_sizes(ir))
    }
}

impl Canonicalize for EmptyOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(absorb_refining_cast).add(forward_size).add(absorb_constant_sizes);
    }
}

fn absorb_refining_cast(op: CastOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let empty = op.source(ir).defined_by::<EmptyOp>(ir).filter(|_| op.only_refines(ir))?;
    let still_dynamic = empty.sizes(ir).zip(op.dest_type(ir).shaped().shape()).filter(|&(_, &size)| size == DYNAMIC);
    let (_, values) = Mixed::split(still_dynamic.map(|(size, _)| size));
    rewriter.replace(op, EmptyOp::build(&values))
}

fn forward_size(op: DimOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let (empty, dim) = (op.source(ir).defined_by::<EmptyOp>(ir)?, selected_dim(ir, op.source(ir), op.index(ir))?);
    let Mixed::Dynamic(size) = empty.sizes(ir).nth(dim)? else { return None };
    rewriter.replace(op, size)
}

fn absorb_constant_sizes(op: EmptyOp, rewriter: &mut Rewriter) -> Option<()> {
    let ty = op.result_type(rewriter);
    let (shape, values) = refine_shape(rewriter, ty.shape(), op.dynamic_sizes(rewriter))?;
    replace_with_cast(rewriter, *op, EmptyOp::build(&values).returning(with_shape(ty, &shape)))
}

/// Returns a tensor whose elements are all `input`.
///
/// ```mlir
/// func.func @fill(%value: f32, %rows: index) -> tensor<?x8xf32> {
///   %filled = tensor.splat %value[%rows] : tensor<?x8xf32>
///   return %filled : tensor<?x8xf32>
/// }
/// ```
#[op(
    traits = [NoMemoryEffect, TypesMatchWith<aggregate, input, rules::Repeated>],
    interfaces = [ConditionallySpeculatable],
    result_name = "splat",
    format = "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($aggregate)"
)]
pub struct SplatOp {
    input: Operand<AnyType>,
    /// One for each `?` in the result's shape.
    dynamic_sizes: Variadic<Operand<Index>>,
    aggregate: OpResult<AnyRankedTensor>,
}

impl Verify for SplatOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_dynamic_sizes(ir, *self, self.aggregate_type(ir).shaped(), self.dynamic_sizes(ir))
    }
}

impl Fold for SplatOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(DenseElementsAttr::splat(self.aggregate_type(ir).shaped(), self.input(ir).constant(ir)?)?.into())
    }
}

/// The rule that there is an operand of the element type for each element.
#[derive(Debug)]
pub struct EachElement;

impl TypeListTransform for EachElement {
    const SUMMARY: &'static str = "operand types match result element type";

    fn apply(ty: Type) -> Option<Vec<Type>> {
        /// A short type can name more elements than memory can list.
        const MAX_ELEMENTS: u64 = 1 << 24;
        let ty = ty.cast::<RankedTensorType>()?;
        Some(vec![ty.element(); ty.shaped().num_elements().filter(|&count| count <= MAX_ELEMENTS)? as usize])
    }
}

/// Returns a tensor of its operands, of which there are at most 2^24. The last dimension varies fastest.
///
/// ```mlir
/// func.func @symmetric(%a: f32, %b: f32) -> tensor<2x2xf32> {
///   %matrix = tensor.from_elements %a, %b, %b, %a : tensor<2x2xf32>
///   return %matrix : tensor<2x2xf32>
/// }
/// ```
#[op(
    traits = [Pure, RangedTypesMatchWith<result, elements, EachElement>],
    result_name = "from_elements",
    format = "$elements attr-dict `:` type($result)"
)]
pub struct FromElementsOp {
    elements: Variadic<Operand<AnyType>>,
    result: OpResult<AnyStaticShapeTensor>,
}

impl Fold for FromElementsOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let elements: Vec<Attribute> =
            self.elements(ir).iter().map(|value| value.constant(ir)).collect::<Option<_>>()?;
        Some(DenseElementsAttr::new(self.result_type(ir).shaped(), &elements)?.into())
    }
}
