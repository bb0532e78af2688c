//! The single bits of an integer of a fixed width, and runs of them.

use super::ApInt;

impl ApInt {
    /// Whether the bit at `position` is set. The lowest is at 0, and none is set past the width.
    pub fn bit(&self, position: u32) -> bool {
        position < self.width() && self.shift_right_signed(position).low_i64() & 1 == 1
    }

    /// How many bits are set: the population count.
    pub fn count_ones(&self) -> u32 {
        // The complement of a negative value is small where the value is, however wide both are.
        if self.is_negative() {
            return self.width() - (!self).count_ones();
        }
        match self.to_i64() {
            Some(value) => value.count_ones(),
            None => self.to_big_unsigned().count_ones() as u32,
        }
    }

    /// How many bits are clear above the highest that is set. For zero, that is the width.
    pub fn leading_zeros(&self) -> u32 {
        self.width() - self.active_bits()
    }

    /// How many bits are clear below the lowest that is set. For zero, that is the width.
    pub fn trailing_zeros(&self) -> u32 {
        match self.to_i64() {
            Some(0) => self.width(),
            Some(value) => value.trailing_zeros(),
            None => self.to_big_signed().trailing_zeros().map_or(self.width(), |count| count as u32),
        }
    }

    /// These bits, followed by those of `low`. The widths add up.
    ///
    /// ```
    /// use opdef::num::ApInt;
    ///
    /// let joined = ApInt::from_u64(4, 0xA).concat(&ApInt::from_u64(8, 0xBC));
    /// assert_eq!(joined, ApInt::from_u64(12, 0xABC));
    /// assert_eq!(joined.extract(4, 8), Some(ApInt::from_u64(8, 0xAB)));
    /// ```
    ///
    /// # Panics
    ///
    /// If the sum of the widths does not fit a `u32`.
    #[must_use]
    #[track_caller]
    pub fn concat(&self, low: &Self) -> Self {
        let width = self.width().checked_add(low.width()).expect("an integer has fewer than 2^32 bits");
        &self.sext(width).shift_left(low.width()) | &low.zext(width)
    }

    /// The `width` bits from the position `low` up, if there are that many.
    pub fn extract(&self, low: u32, width: u32) -> Option<Self> {
        if low.checked_add(width)? > self.width() {
            return None;
        }
        Some(self.shift_right_signed(low).trunc(width))
    }
}
