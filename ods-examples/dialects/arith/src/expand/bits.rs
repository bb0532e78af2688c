//! Building element-wise arithmetic on the encodings of floats.

use opdef::num::{ApFloat, ApInt, FloatKind};
use opdef::prelude::*;
use opdef::types::ShapedType;

use crate::{BitcastOp, CmpIOp, CmpIPredicate, ConstantOp, ExtFOp, RoundingMode, SelectOp, TruncFOp};

/// Creates ops on values that all have one shape, and constants of one width.
pub(super) struct Bits<'a, 'b> {
    builder: &'a mut Builder<'b>,
    shape: Type,
    width: u32,
}

impl<'a, 'b> Bits<'a, 'b> {
    /// `None` if there are no constants of the shape of `like`.
    pub(super) fn new(builder: &'a mut Builder<'b>, like: Value, width: u32) -> Option<Self> {
        let shape = like.ty(builder);
        shape.cast().is_none_or(ShapedType::has_static_shape).then_some(Self { builder, shape, width })
    }

    pub(super) fn integers(&self, width: u32) -> Type {
        self.shape.with_element_type(Type::integer(width))
    }

    pub(super) fn floats(&self, format: FloatKind) -> Type {
        self.shape.with_element_type(Type::float(format))
    }

    pub(super) fn create(&mut self, draft: impl Draft<Results: opdef::ir::ResultsKnown>) -> Value {
        self.builder.create_value(draft)
    }

    fn splat(&self, element: Attribute) -> Attribute {
        let shaped = self.shape.cast::<ShapedType>().zip(element.ty()).map(|(shape, ty)| shape.with_element(ty));
        shaped.and_then(|shaped| DenseElementsAttr::splat(shaped, element)).map_or(element, Attribute::from)
    }

    pub(super) fn int(&self, bits: u128) -> crate::ConstantOpDraft {
        let number = IntegerAttr::new(Type::integer(self.width), ApInt::from_i128(self.width, bits.cast_signed()));
        ConstantOp::build(self.splat(number.into()))
    }

    pub(super) fn float(&self, number: ApFloat) -> crate::ConstantOpDraft {
        ConstantOp::build(self.splat(FloatAttr::new(number).into()))
    }

    pub(super) fn compare(&mut self, predicate: CmpIPredicate, value: Value, bound: u128) -> Value {
        self.create(CmpIOp::build(predicate, value, self.int(bound)))
    }

    /// `constant` where `condition` holds, and `value` elsewhere.
    pub(super) fn unless(&mut self, value: Value, condition: Value, constant: u128) -> Value {
        self.create(SelectOp::build(condition, self.int(constant), value))
    }

    pub(super) fn encode(&mut self, value: Value, format: FloatKind) -> Value {
        self.create(BitcastOp::build(value).returning(self.integers(format.width())))
    }

    pub(super) fn decode(&mut self, bits: Value, format: FloatKind) -> Value {
        self.create(BitcastOp::build(bits).returning(self.floats(format)))
    }

    /// Converts floats between any two formats, whichever is the wider.
    pub(super) fn convert(
        &mut self,
        value: Value,
        from: FloatKind,
        to: FloatKind,
        mode: Option<RoundingMode>,
    ) -> Value {
        let ty = self.floats(to);
        match mode {
            _ if from == to => value,
            _ if from.width() < to.width() => self.create(ExtFOp::build(value).returning(ty)),
            _ if from.width() == to.width() => {
                let wide = self.convert(value, from, FloatKind::F32, None);
                self.convert(wide, FloatKind::F32, to, mode)
            }
            Some(mode) => self.create(TruncFOp::build(value).rounding_mode(mode).returning(ty)),
            None => self.create(TruncFOp::build(value).returning(ty)),
        }
    }
}

/// How many bits of the encoding hold the fraction.
pub(super) fn fraction_bits(format: FloatKind) -> u32 {
    format.precision() - 1
}

/// The sign bit of the encoding. A format without a zero has none.
pub(super) fn sign_bit(format: FloatKind) -> u128 {
    u128::from(format.has_zero()) << (format.width() - 1)
}

/// The bits of the encoding that are not the sign.
pub(super) fn magnitude_mask(format: FloatKind) -> u128 {
    (u128::MAX >> (128 - format.width())) & !sign_bit(format)
}

/// How much greater the exponent field of a number is in `wide` than in `narrow`.
pub(super) fn bias_difference(wide: FloatKind, narrow: FloatKind) -> u128 {
    let bias = |format| ApFloat::from_f64(format, 1.0).to_bits() >> fraction_bits(format);
    bias(wide) - bias(narrow)
}

/// The encoding of the greatest finite number.
pub(super) fn largest(format: FloatKind) -> u128 {
    let beyond = ApFloat::from_bits(FloatKind::F128, (0x7fff << 112) - 1);
    beyond.convert(format, opdef::num::Rounding::TowardZero).0.to_bits()
}
