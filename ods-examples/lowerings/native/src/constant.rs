//! The bytes of a constant attribute.

use opdef::attributes::{ArrayAttr, AttrKind, ElementsAttr};
use opdef::num::ApInt;
use opdef::{Attribute, Type, stack};
use opdef_llvm::{PoisonAttr, UndefAttr, ZeroAttr};

use crate::layout::{Kind, Shape};
use crate::scalar::{Scalar, all_ones};

/// Memory that starts as zeros. It holds only up to the last byte that has been set.
#[derive(Default)]
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl Bytes {
    /// Overwrites `width` bits at `position`, which also counts bits.
    pub(crate) fn put(&mut self, position: u64, width: u32, bits: u128) {
        let bits = bits & all_ones(width);
        let start = (position / 8) as usize;
        let end = (position + u64::from(width)).div_ceil(8) as usize;
        if bits == 0 && start >= self.0.len() {
            return;
        }
        if self.0.len() < end {
            self.0.resize(end, 0);
        }
        if position.is_multiple_of(8) && width.is_multiple_of(8) {
            return self.0[start..end].copy_from_slice(&bits.to_le_bytes()[..end - start]);
        }
        for (place, position) in (0..width).zip(position..) {
            let byte = &mut self.0[(position / 8) as usize];
            *byte = *byte & !(1 << (position % 8)) | ((bits >> place & 1) as u8) << (position % 8);
        }
    }

    pub(crate) fn get(&self, position: u64, width: u32) -> u128 {
        let bit = |position: u64| self.0.get((position / 8) as usize).map_or(0, |byte| byte >> (position % 8) & 1);
        (0..width).zip(position..).map(|(place, position)| u128::from(bit(position)) << place).sum()
    }

    /// Writes `value` over zeros at `offset`. `None` if it is not a constant of that shape.
    pub(crate) fn write(&mut self, offset: u64, shape: &Shape, value: Attribute) -> Option<()> {
        if value.is::<ZeroAttr>() || value.is::<UndefAttr>() || value.is::<PoisonAttr>() {
            return Some(());
        }
        if let Some(members) = value.cast::<ArrayAttr>() {
            for (index, &value) in (0..).zip(members.elements()) {
                let member = shape.member(index)?;
                stack::grow(|| self.write(offset + member.offset, &member.shape, value))?;
            }
            return Some(());
        }
        match value.kind() {
            AttrKind::Integer { .. } | AttrKind::Float(_) => {
                self.fill(offset, shape, |scalar| scalar_bits(value, scalar))
            }
            AttrKind::String { value, .. } => {
                let characters = value.bytes().iter().map(|&byte| ApInt::from_u64(8, byte.into()));
                self.write_elements(offset, shape, Type::I8, characters)
            }
            AttrKind::DenseResource { ty, resource } => {
                let width = ty.element().storage_width()?;
                let blob = resource.blob()?;
                let elements = blob.bytes.chunks_exact(width.div_ceil(8).max(1) as usize);
                self.write_elements(offset, shape, ty.element(), elements.map(|it| ApInt::from_le_bytes(width, it)))
            }
            _ => {
                let dense = value.cast::<ElementsAttr>()?.to_dense()?;
                if !dense.is_splat() {
                    return self.write_elements(offset, shape, dense.ty().element(), dense.stored_bits());
                }
                // A complex number is two scalars.
                let pattern: Vec<ApInt> = dense.stored_bits().collect();
                if pattern.iter().all(ApInt::is_zero) {
                    return pattern.first().map(drop);
                }
                self.write_elements(offset, shape, dense.ty().element(), pattern.into_iter().cycle())
            }
        }
    }

    fn write_elements(
        &mut self,
        offset: u64,
        shape: &Shape,
        ty: Type,
        mut bits: impl Iterator<Item = ApInt>,
    ) -> Option<()> {
        self.fill(offset, shape, |scalar| convert(&bits.next()?, ty, scalar))
    }

    /// Sets each scalar in turn to what `next` gives.
    fn fill(&mut self, offset: u64, shape: &Shape, mut next: impl FnMut(Scalar) -> Option<u128>) -> Option<()> {
        let mut is_complete = true;
        for_each_scalar(shape, offset, |position, scalar| match next(scalar) {
            Some(bits) => self.put(position, scalar.width(), bits),
            None => is_complete = false,
        });
        if is_complete { Some(()) } else { None }
    }
}

/// Visits each scalar and each lane with its position in bits. Lanes have no padding between them.
fn for_each_scalar(shape: &Shape, offset: u64, mut visit: impl FnMut(u64, Scalar)) {
    shape.for_each_leaf(offset, &mut |offset, leaf| match *leaf {
        Kind::Scalar(scalar) => visit(8 * offset, scalar),
        Kind::Vector(vector) => {
            (0..vector.count).for_each(|lane| visit(8 * offset + lane * u64::from(vector.lane.width()), vector.lane));
        }
        _ => unreachable!("an aggregate is not a leaf"),
    });
}

/// The bits of an integer or float attribute as a `scalar`.
pub(crate) fn scalar_bits(value: Attribute, scalar: Scalar) -> Option<u128> {
    match value.kind() {
        AttrKind::Integer { ty, value } => convert(value, ty, scalar),
        AttrKind::Float(float) => convert(&float.to_int_bits(), value.ty()?, scalar),
        _ => None,
    }
}

/// An integer is extended or cut to fit. The bits of a float must fit as they are.
fn convert(bits: &ApInt, ty: Type, scalar: Scalar) -> Option<u128> {
    let width = bits.width();
    let is_compatible = match scalar {
        Scalar::Int(wanted) => ty.is_int_or_index() || width == wanted,
        Scalar::Float(format) => width == format.width() && Scalar::of(ty).is_none_or(|given| given == scalar),
    };
    if !is_compatible {
        return None;
    }
    let is_signed = width > 1 && !ty.is_unsigned_integer();
    let extended = match (width, is_signed) {
        (..=64, true) => i128::from(bits.low_i64()).cast_unsigned(),
        (..=64, false) => bits.low_u64().into(),
        _ => {
            let wide = if is_signed { bits.sext(width.max(128)) } else { bits.zext(width.max(128)) };
            u128::from(wide.low_u64()) | u128::from(wide.shift_right_unsigned(64).low_u64()) << 64
        }
    };
    Some(extended & all_ones(scalar.width()))
}
