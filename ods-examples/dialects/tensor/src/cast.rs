//! Giving a tensor another type.

use opdef::ir::Typed;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, RankedTensorType, ShapedType};
use opdef_shaped::sizes::{common_shape, is_at_least_as_static};

#[op_family(
    traits = [NoMemoryEffect],
    interfaces = [CastLike, ConditionallySpeculatable],
    format = "$source attr-dict `:` type($source) `to` type($dest)"
)]
struct Conversion {
    source: Operand<AnyTensor>,
    dest: OpResult<AnyTensor>,
}

/// Changes how much of a tensor's rank and shape is static. What becomes static must be true.
///
/// ```mlir
/// func.func @forget(%matrix: tensor<4x8xf32>) -> tensor<?x8xf32> {
///   %general = tensor.cast %matrix : tensor<4x8xf32> to tensor<?x8xf32>
///   return %general : tensor<?x8xf32>
/// }
/// ```
#[op(extends = Conversion, result_name = "cast")]
pub struct CastOp;

impl CastLike for CastOp {
    fn can_cast(&self, from: Type, to: Type) -> bool {
        from.element_type_or_self() == to.element_type_or_self() && from.has_shape_compatible_with(to)
    }
}

impl CastOp {
    /// Whether both types are ranked and the source says all that the result says, so that a user is better off
    /// with the source.
    pub fn only_forgets(self, ir: &Ir) -> bool {
        says_as_much(self.source(ir).ty(ir), self.dest(ir).ty(ir))
    }

    /// Whether both types are ranked and the result says all that the source says, so that the producer might as
    /// well have the result's type.
    pub fn only_refines(self, ir: &Ir) -> bool {
        says_as_much(self.dest(ir).ty(ir), self.source(ir).ty(ir))
    }
}

/// Whether two ranked tensor types differ only in sizes that `ty` has and `other` lacks.
fn says_as_much(ty: Type, other: Type) -> bool {
    ty.cast::<RankedTensorType>().zip(other.cast::<RankedTensorType>()).is_some_and(|(ty, other)| {
        (ty.element(), ty.encoding()) == (other.element(), other.encoding())
            && is_at_least_as_static(ty.shape(), other.shape())
    })
}

/// The tensor that `value` is a [forgetful](CastOp::only_forgets) cast of, and its type.
pub(crate) fn more_static_source(ir: &Ir, value: Value) -> Option<(Value, RankedTensorType)> {
    let source = value.defined_by::<CastOp>(ir).filter(|cast| cast.only_forgets(ir))?.source(ir);
    Some((source, source.ty(ir).cast()?))
}

/// `value` with the type `ty`, by a cast if it has another.
pub(crate) fn cast_to(builder: &mut Builder, value: Value, ty: impl Into<Type>) -> Value {
    let ty = ty.into();
    if value.ty(builder) == ty { value } else { builder.create_value(CastOp::build(value).returning(ty)) }
}

/// Replaces `old` with a new op, and a cast back if that has another type.
pub(crate) fn replace_with_cast<O: TypedOp>(rewriter: &mut Rewriter, old: Op, new: Typed<O>) -> Option<()> {
    let ty = old.result_types(rewriter).next()?;
    let new = rewriter.create_value(new);
    let new = cast_to(rewriter, new, ty);
    rewriter.replace(old, new)
}

impl Canonicalize for CastOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(merge_casts).add(crate::extract_slice::absorb_refining_cast);
    }
}

/// Drops the type between two casts, unless it says something that neither end does.
fn merge_casts(op: CastOp, rewriter: &mut Rewriter) -> Option<()> {
    let source = op.source(rewriter).defined_by::<CastOp>(rewriter)?.source(rewriter);
    let shape = |value: Value| value.ty(rewriter).cast().and_then(ShapedType::ranked_shape);
    let ends = match (shape(source), shape(op.dest(rewriter))) {
        (Some(first), Some(last)) => Some(common_shape(first, last)?),
        (first, last) => first.or(last).map(<[i64]>::to_vec),
    };
    if let Some(between) = shape(op.source(rewriter)) {
        ends.filter(|ends| ends.iter().zip(between).all(|(&end, &size)| size == end || size == DYNAMIC))?;
    }
    rewriter.replace(op, CastOp::build(source))
}

type Bits = TensorOf<AnyTypeOf<AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat>>;

/// Reads the bits of each element as another type of the same width.
///
/// ```mlir
/// func.func @bits(%numbers: tensor<4xf32>) -> tensor<4xui32> {
///   %bits = tensor.bitcast %numbers : tensor<4xf32> to tensor<4xui32>
///   return %bits : tensor<4xui32>
/// }
/// ```
#[op(extends = Conversion)]
pub struct BitcastOp {
    source: Operand<Bits>,
    dest: OpResult<Bits>,
}

impl CastLike for BitcastOp {
    fn can_cast(&self, from: Type, to: Type) -> bool {
        from.element_type_or_self().bit_width() == to.element_type_or_self().bit_width()
            && from.has_shape_compatible_with(to)
    }
}

impl Canonicalize for BitcastOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns.add(merge_bitcasts);
    }
}

pattern! {
    fn merge_bitcasts(ir) {
        BitcastOp { source: BitcastOp { source: x }, dest } if x.ty(ir).has_shape_compatible_with(dest.ty(ir)) => {
            BitcastOp::build(x)
        }
    }
}
