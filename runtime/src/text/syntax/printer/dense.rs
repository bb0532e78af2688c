//! The elements of dense constants and arrays.

use super::Printer;
use crate::attributes::{DenseArray, DenseElementsAttr, DenseLayout};
use crate::num::{ApFloat, ApInt};

/// The digits of this many bytes are not kept in memory.
const LEAST_DEFERRED: usize = 1 << 14;

impl Printer {
    /// `1, 2`: the elements of `array<i32: 1, 2>`.
    pub fn dense_array_elements(&mut self, array: DenseArray<'_>) -> &mut Self {
        match array {
            DenseArray::Bool(values) => self.list(values, |p, &value| p.boolean(value)),
            DenseArray::I32(values) => self.list(values, |p, &value| p.integer(value)),
            DenseArray::I64(values) => self.list(values, |p, &value| p.integer(value)),
            DenseArray::Other { element, data, .. } => match DenseLayout::of(element) {
                Some(layout) => self.list(data.chunks(layout.scalar_bytes()), |p, bytes| p.scalar(layout, bytes)),
                None => self,
            },
        }
    }

    pub(super) fn dense_elements(&mut self, dense: DenseElementsAttr, allows_hex: bool) -> &mut Self {
        let shape = dense.ty().shape();
        let Some((layout, data)) = dense.numbers() else {
            return self.in_brackets(shape, dense.strings().iter(), Self::string);
        };
        let elements = data.chunks(layout.element_bytes());
        if allows_hex && self.thresholds.wants_hex(elements.len()) {
            self.text("\"0x");
            if data.len() < LEAST_DEFERRED || !self.leave_hole_for_hex(dense) {
                self.hex(&layout.to_raw_data(&data));
            }
            return self.text("\"");
        }
        self.in_brackets(shape, elements, |p, bytes| match bytes.split_at(layout.scalar_bytes()) {
            (only, []) => p.scalar(layout, only),
            (real, imaginary) => p.text("(").scalar(layout, real).text(",").scalar(layout, imaginary).text(")"),
        })
    }

    fn scalar(&mut self, layout: DenseLayout, bytes: &[u8]) -> &mut Self {
        let bits = ApInt::from_le_bytes(layout.width, bytes);
        match layout.scalar.float_kind() {
            Some(kind) => self.float(ApFloat::from_int_bits(kind, &bits)),
            None if layout.width == 1 => self.boolean(!bits.is_zero()),
            None => self.integer_of(layout.scalar, &bits),
        }
    }

    /// Nests `elements` in one level of brackets for each dimension, unless there is only one.
    fn in_brackets<T>(
        &mut self,
        shape: &[i64],
        elements: impl ExactSizeIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let shape = if elements.len() == 1 { &[] } else { shape };
        // The number of lists that open at an element, which equals the number that close just before it.
        let lists_starting_at = |index: usize| {
            let lengths = shape.iter().rev().scan(1, |length: &mut usize, &size| {
                *length = length.saturating_mul(size as usize);
                Some(*length)
            });
            lengths.take_while(|&length| index.is_multiple_of(length)).count()
        };
        self.list(elements.enumerate(), |p, (index, element)| {
            p.out.extend(std::iter::repeat_n(b'[', lists_starting_at(index)));
            print(p, element).out.extend(std::iter::repeat_n(b']', lists_starting_at(index + 1)));
            p
        })
    }
}
