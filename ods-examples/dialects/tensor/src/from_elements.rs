//! `tensor.from_elements`

use opdef::prelude::*;
use opdef::types::RankedTensorType;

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
