//! Constant vectors and tensors.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use rayon::prelude::*;

use super::payload::Bytes;
use super::{AttrKind, Attribute, Blob, FloatAttr, IntegerAttr, Payload, Scalar, StringAttr};
use crate::num::{ApFloat, ApInt, word_from_le_bytes};
use crate::types::{ComplexType, RankedTensorType, ShapedType};
use crate::values::view::view;
use crate::{Str, Type};

view! {
    /// A constant of a shaped type: dense, sparse, or in a resource.
    ElementsAttr(Attribute) matches AttrKind::DenseElements { ty, .. }
        | AttrKind::DenseStrings { ty, .. }
        | AttrKind::SparseElements { ty, .. }
        | AttrKind::DenseResource { ty, .. },
    placeholder Self(<DenseElementsAttr as super::AttrView>::placeholder().0);
    /// The type of the whole.
    ty: ShapedType,
}

impl ElementsAttr {
    /// The same constant in dense form. That of a resource is not known, and neither is that of a sparse
    /// constant of strings or of over 16 MiB.
    pub fn to_dense(self) -> Option<DenseElementsAttr> {
        let AttrKind::SparseElements { ty, indices, values } = self.kind() else { return self.cast() };
        let (layout, stored) = values.numbers()?;
        let size = layout.element_bytes();
        let total = usize::try_from(ty.num_elements()?).ok()?.checked_mul(size).filter(|&total| total <= 1 << 24)?;
        let mut data = vec![0; total];
        let coordinates: Vec<i64> = indices.stored_bits().map(|bits| bits.low_i64()).collect();
        let rank = ty.shape().len();
        // Of two entries for one element, the first counts.
        for entry in (0..values.len().min(indices.len().max(1))).rev() {
            let mut position = 0usize;
            for (&extent, dimension) in ty.shape().iter().zip(0..) {
                let at = if indices.is_splat() { 0 } else { entry as usize * rank + dimension };
                let index = *coordinates.get(at).filter(|index| (0..extent).contains(index))?;
                position = position * extent as usize + index as usize;
            }
            let value = stored.chunks_exact(size).nth(if values.is_splat() { 0 } else { entry as usize })?;
            data.get_mut(position * size..)?.get_mut(..size)?.copy_from_slice(value);
        }
        Some(DenseElementsAttr::from_bytes(ty, data))
    }
}

view! {
    /// `dense<[1, 2]> : tensor<2xi32>`
    ///
    /// A *splat*, whose elements are all equal, stores only one, so it may be of any size. The
    /// `stored_*` methods and [`map`](Self::map) take time for what is stored.
    ///
    /// The elements of a large constant are [freed](super::Hold) with the last `Ir` that held it. An element that is
    /// made an [`Attribute`] never is, so for many of them use the methods on Rust numbers or on bits.
    ///
    /// ```
    /// use opdef::attributes::DenseElementsAttr;
    /// use opdef::types::VectorType;
    /// use opdef::{Attribute, Type};
    ///
    /// let ty = VectorType::new(&[4], Type::INDEX).into();
    /// let sevens = DenseElementsAttr::splat(ty, Attribute::index(7)).unwrap();
    /// assert_eq!(sevens.to_string(), "dense<7> : vector<4xindex>");
    /// assert_eq!(sevens.get(3), Some(Attribute::index(7)));
    ///
    /// let doubled: Vec<i64> = sevens.values::<i64>().unwrap().map(|seven| 2 * seven).collect();
    /// assert_eq!(DenseElementsAttr::from_values(ty, &doubled).unwrap().to_string(), "dense<14> : vector<4xindex>");
    /// ```
    DenseElementsAttr(Attribute) matches AttrKind::DenseElements { ty, .. } | AttrKind::DenseStrings { ty, .. },
    placeholder Self::from_bytes(RankedTensorType::new(&[0], Type::I64).into(), Vec::new());
    /// The type of the whole.
    ty: ShapedType,
}

/// How the numbers of a dense attribute are stored.
#[derive(Clone, Copy)]
pub(crate) struct DenseLayout {
    /// The element type, or the type of its two parts if it is complex.
    pub(crate) scalar: Type,
    pub(crate) width: u32,
    pub(crate) is_complex: bool,
}

impl DenseLayout {
    /// `None` for element types whose constants are strings.
    pub(crate) fn of(element: Type) -> Option<Self> {
        let scalar = element.cast().map_or(element, ComplexType::element);
        Some(Self { scalar, width: scalar.storage_width()?, is_complex: scalar != element })
    }

    pub(crate) fn scalar_bytes(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }

    pub(crate) fn element_bytes(self) -> usize {
        self.scalar_bytes() << u8::from(self.is_complex)
    }

    fn fits_word(self) -> bool {
        !self.is_complex && self.width <= u64::BITS
    }

    /// Whether MLIR's raw form has eight elements in a byte.
    fn is_packed(self) -> bool {
        self.width == 1 && !self.is_complex
    }

    /// Stored elements in MLIR's raw form.
    pub(crate) fn to_raw_data(self, data: &[u8]) -> Cow<'_, [u8]> {
        if !self.is_packed() {
            return data.into();
        }
        data.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
    }

    fn read_scalar(self, bytes: &[u8]) -> Attribute {
        let bits = ApInt::from_le_bytes(self.width, bytes);
        match self.scalar.float_kind() {
            Some(kind) => FloatAttr::new(ApFloat::from_int_bits(kind, &bits)).into(),
            None => IntegerAttr::new(self.scalar, bits).into(),
        }
    }

    pub(crate) fn read(self, bytes: &[u8]) -> Attribute {
        if !self.is_complex {
            return self.read_scalar(bytes);
        }
        let (real, imaginary) = bytes.split_at(self.scalar_bytes());
        Attribute::array(&[self.read_scalar(real), self.read_scalar(imaginary)])
    }

    fn write_scalar(self, value: Attribute, data: &mut Vec<u8>) -> Option<()> {
        match value.kind() {
            _ if value.ty() != Some(self.scalar) => return None,
            AttrKind::Integer { value, .. } => value.append_le_bytes(data),
            AttrKind::Float(value) => value.to_int_bits().append_le_bytes(data),
            _ => return None,
        }
        Some(())
    }

    fn write(self, value: Attribute, data: &mut Vec<u8>) -> Option<()> {
        match value.kind() {
            AttrKind::Array(parts @ [_, _]) if self.is_complex => {
                parts.iter().try_for_each(|&part| self.write_scalar(part, data))
            }
            _ if self.is_complex => None,
            _ => self.write_scalar(value, data),
        }
    }
}

impl DenseElementsAttr {
    /// A constant from its elements in row-major order, or from one for all. A complex element is
    /// an array of two numbers.
    ///
    /// Returns `None` if the shape is not static, or the elements are of a wrong type or number.
    pub fn new(ty: ShapedType, elements: &[Attribute]) -> Option<Self> {
        if ty.num_elements()? != elements.len() as u64 && elements.len() != 1 {
            return None;
        }
        let Some(layout) = DenseLayout::of(ty.element()) else {
            let strings: Option<Vec<Str>> = elements.iter().map(|element| element.cast()).collect();
            return Some(Self::from_strings(ty, &strings?));
        };
        let mut data = Vec::with_capacity(elements.len() * layout.element_bytes());
        elements.iter().try_for_each(|&element| layout.write(element, &mut data))?;
        Some(Self::from_bytes(ty, data))
    }

    /// Like [`new`](Self::new), from Rust numbers that [stand for](Scalar) the element type.
    pub fn from_values<T: Scalar>(ty: ShapedType, values: &[T]) -> Option<Self> {
        let is_whole = ty.num_elements()? == values.len() as u64 || values.len() == 1;
        if !is_whole || !T::stands_for(ty.element()) {
            return None;
        }
        let mut data = Vec::with_capacity(size_of_val(values));
        values.iter().for_each(|value| value.encode(&mut data));
        Some(Self::from_bytes(ty, data))
    }

    /// A constant whose elements are all `element`; see [`new`](Self::new).
    pub fn splat(ty: ShapedType, element: Attribute) -> Option<Self> {
        Self::new(ty, &[element])
    }

    /// Like [`new`](Self::new), from the bits of integers or floats.
    pub fn from_bits(ty: ShapedType, elements: &[ApInt]) -> Option<Self> {
        let layout = DenseLayout::of(ty.element()).filter(|layout| !layout.is_complex)?;
        let is_whole = ty.num_elements()? == elements.len() as u64 || elements.len() == 1;
        (is_whole && elements.iter().all(|bits| bits.width() == layout.width)).then(|| {
            let mut data = Vec::with_capacity(elements.len() * layout.element_bytes());
            elements.iter().for_each(|bits| bits.append_le_bytes(&mut data));
            Self::from_bytes(ty, data)
        })
    }

    /// Like [`from_bits`](Self::from_bits), for elements of up to 64 bits, which `word_at` computes from their position.
    /// It is asked for `len` of them: on all cores, if they are many and `in_parallel` is set.
    pub fn from_words(
        ty: ShapedType,
        len: usize,
        in_parallel: bool,
        word_at: impl Fn(usize) -> Option<u64> + Sync,
    ) -> Option<Self> {
        const ELEMENTS_PER_TASK: usize = 1 << 15;
        let layout = DenseLayout::of(ty.element()).filter(|layout| layout.fits_word())?;
        if ty.num_elements()? != len as u64 && len != 1 {
            return None;
        }
        let size = layout.element_bytes();
        let mask = !u64::MAX.unbounded_shl(layout.width);
        let fill = |(task, bytes): (usize, &mut [u8])| {
            for (position, element) in (task * ELEMENTS_PER_TASK..).zip(bytes.chunks_exact_mut(size)) {
                write_word(element, word_at(position)? & mask);
            }
            Some(())
        };
        let mut data = vec![0; len.checked_mul(size)?];
        if in_parallel && len > ELEMENTS_PER_TASK {
            data.par_chunks_mut(ELEMENTS_PER_TASK * size).enumerate().try_for_each(fill)?;
        } else {
            fill((0, &mut data))?;
        }
        Some(Self::from_bytes(ty, data))
    }

    /// A one-dimensional tensor of integers of type `element`, wrapped to its width.
    pub fn from_i64s(element: Type, values: &[i64]) -> Option<Self> {
        if !element.is_int_or_index() {
            return None;
        }
        let width = element.storage_width()?;
        let elements: Vec<_> = values.iter().map(|&value| ApInt::from_i64(width, value)).collect();
        Self::from_bits(RankedTensorType::new(&[values.len() as i64], element).into(), &elements)
    }

    /// `data` holds one element or all of them, as [`AttrKind::DenseElements`] describes.
    pub(crate) fn from_bytes(ty: ShapedType, mut data: Vec<u8>) -> Self {
        let size = DenseLayout::of(ty.element()).map_or(1, DenseLayout::element_bytes);
        data.truncate(collapse_splat(&data, size).len());
        Self(Payload::with(data, |data| Attribute::intern(AttrKind::DenseElements { ty, data })))
    }

    /// The stored numbers in the raw form that [`from_raw_data`](Self::from_raw_data) takes, unless the elements are
    /// strings. Only elements of one bit are copied.
    pub fn raw_data(self) -> Option<impl Deref<Target = [u8]>> {
        self.raw_bytes()
    }

    pub(crate) fn raw_bytes(self) -> Option<Bytes<'static>> {
        let (layout, data) = self.numbers()?;
        Some(match *data {
            _ if !layout.is_packed() => data,
            [all] => Bytes::Interned(if all == 0 { &[0] } else { &[u8::MAX] }),
            _ => Bytes::Bulk(Arc::new(Blob { alignment: 1, bytes: layout.to_raw_data(&data).into_owned() })),
        })
    }

    /// A constant from MLIR's raw form of one element or all of them, if `raw` has either size. Numbers are
    /// little-endian and padded to whole bytes, but eight elements of one bit share a byte.
    pub fn from_raw_data(ty: ShapedType, mut raw: Vec<u8>) -> Option<Self> {
        let layout = DenseLayout::of(ty.element())?;
        let len = ty.num_elements()?;
        if layout.is_packed() {
            raw = match raw[..] {
                [all @ (0 | u8::MAX)] => vec![all & 1],
                _ if raw.len() as u64 != len.div_ceil(8) => return None,
                _ => (0..len as usize).map(|index| raw[index / 8] >> (index % 8) & 1).collect(),
            };
        }
        let size = layout.element_bytes();
        if raw.len() != size && Some(raw.len() as u64) != len.checked_mul(size as u64) {
            return None;
        }
        let padding_bits = layout.scalar_bytes() as u32 * 8 - layout.width;
        if padding_bits > 0 {
            let top_bytes = raw.iter_mut().skip(layout.scalar_bytes() - 1).step_by(layout.scalar_bytes());
            top_bytes.for_each(|byte| *byte &= u8::MAX.unbounded_shr(padding_bits));
        }
        Some(Self::from_bytes(ty, raw))
    }

    pub(crate) fn from_strings(ty: ShapedType, strings: &[Str]) -> Self {
        Self(Attribute::intern(AttrKind::DenseStrings { ty, strings: collapse_splat(strings, 1) }))
    }

    /// The stored numbers and how to read them, unless the elements are strings.
    pub(crate) fn numbers(self) -> Option<(DenseLayout, Bytes<'static>)> {
        match self.kind() {
            AttrKind::DenseElements { ty, data } => Some((DenseLayout::of(ty.element())?, data.bytes())),
            _ => None,
        }
    }

    pub(crate) fn strings(self) -> &'static [Str] {
        match self.kind() {
            AttrKind::DenseStrings { strings, .. } => strings,
            _ => &[],
        }
    }

    /// The number of elements.
    pub fn len(self) -> u64 {
        self.ty().num_elements().unwrap_or(0)
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub(crate) fn stored_len(self) -> usize {
        match (self.kind(), DenseLayout::of(self.ty().element())) {
            (AttrKind::DenseElements { data, .. }, Some(layout)) => data.len() / layout.element_bytes(),
            _ => self.strings().len(),
        }
    }

    fn stored(self, index: usize) -> Attribute {
        match self.numbers() {
            Some((layout, data)) => layout.read(&data[index * layout.element_bytes()..][..layout.element_bytes()]),
            None => StringAttr::typed(self.strings()[index], self.ty().element()).into(),
        }
    }

    /// Whether all elements are equal.
    pub fn is_splat(self) -> bool {
        self.stored_len() == 1
    }

    /// The one element of a splat.
    pub fn splat_value(self) -> Option<Attribute> {
        self.is_splat().then(|| self.stored(0))
    }

    /// The element at a row-major position.
    pub fn get(self, index: u64) -> Option<Attribute> {
        (index < self.len()).then(|| self.stored(if self.is_splat() { 0 } else { index as usize }))
    }

    /// Every element in row-major order. Mind that a splat may have trillions.
    pub fn iter(self) -> impl Iterator<Item = Attribute> {
        (0..self.len()).map_while(move |index| self.get(index))
    }

    /// The one element of a splat, or else every element.
    pub fn stored_elements(self) -> impl ExactSizeIterator<Item = Attribute> {
        (0..self.stored_len()).map(move |index| self.stored(index))
    }

    /// The bits of each stored number, without making attributes of them.
    pub fn stored_bits(self) -> impl Iterator<Item = ApInt> {
        self.numbers().into_iter().flat_map(|(layout, data)| {
            data.map_chunks(layout.scalar_bytes(), move |bytes| ApInt::from_le_bytes(layout.width, bytes))
        })
    }

    /// A function from a row-major position to the bits of the element there, if the elements are numbers of up to 64 bits.
    /// It panics if the position is out of range, unless this is a splat.
    #[inline]
    pub fn words(self) -> Option<impl Fn(usize) -> u64 + Sync> {
        let (layout, data) = self.numbers().filter(|(layout, _)| layout.fits_word())?;
        let size = layout.element_bytes();
        let stride = if self.is_splat() { 0 } else { size };
        Some(move |position: usize| read_word(&data[position * stride..][..size]))
    }

    /// The one element of a splat, or else every element, if `T` [stands for](Scalar) the element type.
    pub fn stored_values<T: Scalar>(self) -> Option<impl ExactSizeIterator<Item = T>> {
        let (layout, data) = self.numbers()?;
        if !T::stands_for(self.ty().element()) {
            return None;
        }
        Some(data.map_chunks(layout.scalar_bytes(), T::decode))
    }

    /// Every element in row-major order, if `T` [stands for](Scalar) the element type.
    pub fn values<T: Scalar>(self) -> Option<impl Iterator<Item = T>> {
        let repeats = if self.is_splat() { self.len() } else { 1 };
        Some(self.stored_values()?.flat_map(move |value| (0..repeats).map(move |_| value)))
    }

    /// Applies `f` to each element, giving a constant of type `ty`, unless `f` ever returns `None`.
    pub fn map(self, ty: ShapedType, f: impl FnMut(Attribute) -> Option<Attribute>) -> Option<Self> {
        Self::new(ty, &self.stored_elements().map(f).collect::<Option<Vec<_>>>()?)
    }

    /// The same elements in another shape, which must have as many unless this is a splat.
    pub fn reshape(self, ty: ShapedType) -> Option<Self> {
        let fits = ty.element() == self.ty().element() && (ty.num_elements()? == self.len() || self.is_splat());
        fits.then(|| match self.numbers() {
            Some((_, data)) => Self::from_bytes(ty, data.to_vec()),
            None => Self::from_strings(ty, self.strings()),
        })
    }
}

/// The first `size` items if the rest only repeat them, or else all.
fn collapse_splat<T: PartialEq>(items: &[T], size: usize) -> &[T] {
    match items.split_at_checked(size) {
        Some((first, rest)) if items.starts_with(rest) => first,
        _ => items,
    }
}

/// [`word_from_le_bytes`] with the usual sizes spelled out, since a copy of fixed size needs no call.
#[inline(always)]
fn read_word(bytes: &[u8]) -> u64 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ if let Ok(all) = bytes.try_into() => u64::from_le_bytes(all),
        _ => word_from_le_bytes(bytes),
    }
}

#[inline(always)]
fn write_word(bytes: &mut [u8], word: u64) {
    match bytes.len() {
        1 => bytes.copy_from_slice(&word.to_le_bytes()[..1]),
        2 => bytes.copy_from_slice(&word.to_le_bytes()[..2]),
        4 => bytes.copy_from_slice(&word.to_le_bytes()[..4]),
        len => bytes.copy_from_slice(&word.to_le_bytes()[..len]),
    }
}
