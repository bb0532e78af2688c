//! Conversions between types.

use opdef::prelude::*;
use opdef::types::{RankedTensorType, TensorType};
use opdef_dataflow::InferIntRange;

use crate::{FastMath, Overflow, RoundingMode};

/// An `iN`, or a vector or tensor of it.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "signless-fixed-width-integer-like")]
pub struct FixedWidthIntegerLike(SignlessIntegerLike);

/// An `iN` or `index`, or a vector, tensor or memref of it.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "signless-integer-like or memref of signless-integer")]
pub struct IndexCastable(AnyTypeOf<SignlessIntegerOrIndexLike, MemRefOf<AnySignlessIntegerOrIndex>>);

/// An `iN` or a float type, or a vector, tensor or memref of it.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "signless-integer-or-float-like or memref of signless-integer or float")]
pub struct Bitcastable(AnyTypeOf<SignlessIntegerOrFloatLike, MemRefOf<AnyTypeOf<AnySignlessInteger, AnyFloat>>>);

/// The first operand and the result agree in their dimensions, dynamic ones too, if either is a tensor.
#[derive(Debug, OpTrait)]
#[op_trait(verify = verify_tensor_dims)]
pub struct SameInputOutputTensorDims;

fn verify_tensor_dims(ir: &Ir, op: Op) -> Result<()> {
    let dims =
        |ty: Option<Type>| ty.and_then(Type::cast::<TensorType>).map_or(&[][..], |tensor| tensor.shaped().shape());
    // `==` would call `memcmp`, which is slow for the empty shapes of scalars.
    if dims(op.operand_types(ir).next()).iter().eq(dims(op.result_types(ir).next())) {
        return Ok(());
    }
    Err(op.error(ir, "failed to verify that input and output have the same tensor dimensions"))
}

/// An op that converts each element to another type.
#[op_family(
    traits = [Pure, SameInputOutputTensorDims, SameOperandsAndResultShape, Elementwise],
    interfaces = [CastLike],
    format = "$in attr-dict `:` type($in) `to` type($out)"
)]
struct Conversion {
    #[name = "in"]
    input: Operand<AnyType>,
}

/// A conversion between integers.
#[op_family(extends = Conversion)]
struct IntToInt {
    input: Operand<FixedWidthIntegerLike>,
    out: OpResult<FixedWidthIntegerLike>,
}

/// A conversion from integers to floats.
#[op_family(extends = Conversion)]
struct IntToFloat {
    input: Operand<FixedWidthIntegerLike>,
    out: OpResult<FloatLike>,
}

/// A conversion from floats to integers.
#[op_family(extends = Conversion)]
struct FloatToInt {
    input: Operand<FloatLike>,
    out: OpResult<FixedWidthIntegerLike>,
}

/// A conversion to or from `index`.
#[op_family(extends = Conversion)]
struct IndexConversion {
    input: Operand<IndexCastable>,
    out: OpResult<IndexCastable>,
}

/// A conversion between floats.
#[op_family(extends = Conversion)]
struct FloatToFloat {
    input: Operand<FloatLike>,
    /// The liberties that may be taken with the op.
    fastmath: Option<Attr<FastMath>>,
    out: OpResult<FloatLike>,
}

/// A conversion between floats that applies a scale, as the OCP's microscaling formats do.
#[op_family(traits = [Pure, SameInputOutputTensorDims, Elementwise], interfaces = [CastLike])]
struct Scaling {
    #[name = "in"]
    input: Operand<FloatLike>,
    /// The scale of each element. Only its exponent counts.
    scale: Operand<FloatLike>,
    /// The liberties that may be taken with the op.
    fastmath: Option<Attr<FastMath>>,
    out: OpResult<FloatLike>,
}

/// Widens an integer with zeros.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.extui %a : i8 to i16 // 255
/// ```
#[op(name = "extui", extends = IntToInt, interfaces = [InferIntRange])]
pub struct ExtUIOp;

/// Widens an integer with copies of its sign.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.extsi %a : i8 to i16 // -1
/// ```
#[op(name = "extsi", extends = IntToInt, interfaces = [InferIntRange])]
pub struct ExtSIOp;

/// Narrows an integer to its low bits.
///
/// ```mlir
/// %a = arith.constant 258 : i16
/// %b = arith.trunci %a : i16 to i8 // 2
/// ```
#[op(name = "trunci", extends = IntToInt, interfaces = [InferIntRange], format = "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)")]
pub struct TruncIOp {
    /// The readings in which the op promises to keep the value.
    #[name = "overflowFlags"]
    #[default = Overflow::None]
    overflow: Attr<Overflow>,
}

/// Converts a float to a wider type.
///
/// ```mlir
/// %a = arith.constant 1.5 : f16
/// %b = arith.extf %a : f16 to f32 // 1.5
/// ```
#[op(name = "extf", extends = FloatToFloat, format = "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")]
pub struct ExtFOp;

/// Rounds a float to a narrower type.
///
/// ```mlir
/// %a = arith.constant 2049.0 : f32
/// %b = arith.truncf %a upward : f32 to f16 // 2050.0
/// ```
#[op(name = "truncf", extends = FloatToFloat, format = "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")]
pub struct TruncFOp {
    /// How to round. By default, to the nearest.
    #[name = "roundingmode"]
    rounding_mode: Option<Attr<RoundingMode>>,
}

/// Converts a float to a wider type, and multiplies it by a scale.
///
/// ```mlir
/// %a = arith.constant 1.5 : f4E2M1FN
/// %scale = arith.constant 4.0 : f8E8M0FNU
/// %b = arith.scaling_extf %a, %scale : f4E2M1FN, f8E8M0FNU to f32 // 6.0
/// ```
#[op(name = "scaling_extf", extends = Scaling, format = "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)")]
pub struct ScalingExtFOp;

/// Divides a float by a scale, and rounds it to a narrower type.
///
/// ```mlir
/// %a = arith.constant 6.0 : f32
/// %scale = arith.constant 4.0 : f8E8M0FNU
/// %b = arith.scaling_truncf %a, %scale : f32, f8E8M0FNU to f4E2M1FN // 1.5
/// ```
#[op(name = "scaling_truncf", extends = Scaling, format = "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
              `:` type($in) `,` type($scale) `to` type($out)")]
pub struct ScalingTruncFOp {
    /// How to round. By default, to the nearest.
    #[name = "roundingmode"]
    rounding_mode: Option<Attr<RoundingMode>>,
}

/// Converts an unsigned integer to the nearest float.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.uitofp %a : i8 to f32 // 255.0
/// ```
#[op(name = "uitofp", extends = IntToFloat)]
pub struct UIToFPOp;

/// Converts a signed integer to the nearest float.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.sitofp %a : i8 to f32 // -1.0
/// ```
#[op(name = "sitofp", extends = IntToFloat)]
pub struct SIToFPOp;

/// Rounds a float toward zero, to an unsigned integer. One that does not fit gives poison.
///
/// ```mlir
/// %a = arith.constant 2.75 : f32
/// %b = arith.fptoui %a : f32 to i8 // 2
/// ```
#[op(name = "fptoui", extends = FloatToInt)]
pub struct FPToUIOp;

/// Rounds a float toward zero, to a signed integer. One that does not fit gives poison.
///
/// ```mlir
/// %a = arith.constant -2.75 : f32
/// %b = arith.fptosi %a : f32 to i8 // -2
/// ```
#[op(name = "fptosi", extends = FloatToInt)]
pub struct FPToSIOp;

/// Converts an integer to or from `index`. If that widens it, its sign fills the new bits.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.index_cast %a : i8 to index // -1
/// ```
#[op(extends = IndexConversion, interfaces = [InferIntRange])]
pub struct IndexCastOp;

/// Converts an integer to or from `index`. If that widens it, zeros fill the new bits.
///
/// ```mlir
/// %a = arith.constant -1 : i8
/// %b = arith.index_castui %a : i8 to index // 255
/// ```
#[op(name = "index_castui", extends = IndexConversion, interfaces = [InferIntRange])]
pub struct IndexCastUIOp;

/// Reads the bits of an integer or float as another type of the same width.
///
/// ```mlir
/// %a = arith.constant 1.0 : f16
/// %b = arith.bitcast %a : f16 to i16 // 0x3C00
/// ```
#[op(extends = Conversion)]
pub struct BitcastOp {
    input: Operand<Bitcastable>,
    out: OpResult<Bitcastable>,
}

fn encoding(ty: Type) -> Option<Attribute> {
    ty.cast().and_then(RankedTensorType::encoding)
}

/// Says which pairs of element types each op converts between.
macro_rules! conversions {
    ($($($op:ident),+ if |$from:pat_param, $to:pat_param| $test:expr;)*) => {$($(
        impl CastLike for $op {
            fn can_cast(&self, from: Type, to: Type) -> bool {
                let is_encoded_alike = encoding(from) == encoding(to);
                let $from = from.element_type_or_self();
                let $to = to.element_type_or_self();
                is_encoded_alike && $test
            }
        }
    )+)*};
}

conversions! {
    ExtUIOp, ExtSIOp, ExtFOp, ScalingExtFOp if |from, to| from.bit_width() < to.bit_width();
    TruncIOp, TruncFOp, ScalingTruncFOp if |from, to| from.bit_width() > to.bit_width();
    UIToFPOp, SIToFPOp, FPToUIOp, FPToSIOp if |from, to| from.is_float() != to.is_float();
    IndexCastOp, IndexCastUIOp if |from, to| from.is_index() != to.is_index();
    BitcastOp if |from, to| from.bit_width() == to.bit_width();
}
