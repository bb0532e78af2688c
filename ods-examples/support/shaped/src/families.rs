//! The shapes of the ops that both dialects have. A member narrows the source and the result to its kind of type.

use opdef::prelude::*;

/// An op that takes a strided part of its source: in each dimension, `size` elements from `offset` on, `stride` apart.
#[op_family(
    traits = [AttrSizedOperandSegments],
    interfaces = [OffsetSizeAndStride],
    format = "$source `` custom<DynamicIndexList>($offsets, $static_offsets) \
              custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
              attr-dict `:` type($source) `to` type($result)"
)]
pub struct Slicing {
    source: Operand<AnyType>,
    offsets: Variadic<Operand<Index>>,
    sizes: Variadic<Operand<Index>>,
    strides: Variadic<Operand<Index>>,
    static_offsets: Attr<DenseI64ArrayAttr>,
    static_sizes: Attr<DenseI64ArrayAttr>,
    static_strides: Attr<DenseI64ArrayAttr>,
    result: OpResult<AnyType>,
}

/// An op that changes the rank of its source, by merging or splitting runs of dimensions.
#[op_family(format = "$src $reassociation attr-dict `:` type($src) `into` type($result)")]
pub struct Regrouping {
    src: Operand<AnyType>,
    /// For each dimension of the lower rank, the dimensions of the higher rank that it stands for.
    reassociation: Attr<IndexListArrayAttr>,
    result: OpResult<AnyType>,
}

/// An op that splits dimensions, and so says the size of each new one.
#[op_family(
    extends = Regrouping,
    format = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
              attr-dict `:` type($src) `into` type($result)"
)]
pub struct Expansion {
    output_shape: Variadic<Operand<Index>>,
    static_output_shape: Attr<DenseI64ArrayAttr>,
}
