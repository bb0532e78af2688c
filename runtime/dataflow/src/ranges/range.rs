//! The lattice of integer ranges.

use std::ops::RangeInclusive;

use opdef::num::ApInt;

use crate::Lattice;

/// A way to read bits as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// In two's complement.
    Signed,
    /// As a number that is not negative.
    Unsigned,
}

impl Sign {
    /// The least and the greatest number of `width` bits.
    pub(super) fn limits(self, width: u32) -> (i128, i128) {
        match self {
            Self::Signed => (-(1 << (width - 1)), (1 << (width - 1)) - 1),
            Self::Unsigned => (0, (1 << width) - 1),
        }
    }

    /// The interval that the numbers from `min` to `max` wrap to in `width` bits.
    fn wrap(self, width: u32, min: i128, max: i128) -> (i128, i128) {
        let (least, greatest) = self.limits(width);
        let start = (min.wrapping_sub(least) & ((1 << width) - 1)) + least;
        match max.checked_sub(min).and_then(|span| start.checked_add(span)) {
            Some(end) if end <= greatest => (start, end),
            _ => (least, greatest),
        }
    }
}

/// The values that an integer of 1 to 64 bits may have, unless it is poison. It is an interval for each [`Sign`].
///
/// ```
/// use opdef_dataflow::{IntRange, Sign};
///
/// let sum = IntRange::new(8, 100..=120).add(IntRange::new(8, 10..=10));
/// assert_eq!(sum.bounds(Sign::Unsigned), (110, 130));
/// assert_eq!(sum.bounds(Sign::Signed), (-128, 127));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    width: u32,
    signed: (i64, i64),
    unsigned: (u64, u64),
}

impl IntRange {
    /// The greatest width that a range can have.
    pub const MAX_WIDTH: u32 = 64;

    /// The integers of `width` bits that `numbers` wrap to. If there are no numbers, that is any integer.
    ///
    /// # Panics
    ///
    /// If `width` is not from 1 to 64.
    pub fn new(width: u32, numbers: RangeInclusive<i128>) -> Self {
        assert!((1..=Self::MAX_WIDTH).contains(&width), "a range cannot have {width} bits");
        let (min, max) = if numbers.is_empty() { (i128::MIN, i128::MAX) } else { numbers.into_inner() };
        Self::from_bounds(width, Sign::Signed.wrap(width, min, max), Sign::Unsigned.wrap(width, min, max))
    }

    /// Any integer of `width` bits.
    pub fn full(width: u32) -> Self {
        Self::new(width, i128::MIN..=i128::MAX)
    }

    fn from_bounds(width: u32, signed: (i128, i128), unsigned: (i128, i128)) -> Self {
        Self { width, signed: (signed.0 as i64, signed.1 as i64), unsigned: (unsigned.0 as u64, unsigned.1 as u64) }
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The least and the greatest value.
    pub fn bounds(self, sign: Sign) -> (i128, i128) {
        match sign {
            Sign::Signed => (self.signed.0.into(), self.signed.1.into()),
            Sign::Unsigned => (self.unsigned.0.into(), self.unsigned.1.into()),
        }
    }

    /// The value, if there is only one.
    pub fn constant(self) -> Option<ApInt> {
        (self.signed.0 == self.signed.1).then(|| ApInt::from_i64(self.width, self.signed.0))
    }

    /// The values that are in both ranges. If there are none the integer is poison, and `self` is as right as any.
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        let both = self.overlap(other);
        // Each interval may say more about the other.
        let [signed, unsigned] = [Sign::Signed, Sign::Unsigned].map(|sign| both.bounds(sign));
        both.overlap(Self::new(self.width, signed.0..=signed.1)).overlap(Self::new(self.width, unsigned.0..=unsigned.1))
    }

    fn overlap(self, other: Self) -> Self {
        let signed = (self.signed.0.max(other.signed.0), self.signed.1.min(other.signed.1));
        let unsigned = (self.unsigned.0.max(other.unsigned.0), self.unsigned.1.min(other.unsigned.1));
        if signed.0 > signed.1 || unsigned.0 > unsigned.1 { self } else { Self { signed, unsigned, ..self } }
    }
}

impl Lattice for IntRange {
    fn join(&self, other: &Self) -> Self {
        Self {
            width: self.width,
            signed: (self.signed.0.min(other.signed.0), self.signed.1.max(other.signed.1)),
            unsigned: (self.unsigned.0.min(other.unsigned.0), self.unsigned.1.max(other.unsigned.1)),
        }
    }

    /// Each bound that has moved goes to its limit.
    fn widen(&self, next: Self) -> Self {
        let [signed, unsigned] = [Sign::Signed, Sign::Unsigned].map(|sign| {
            let (old_min, old_max) = self.bounds(sign);
            let (min, max) = next.bounds(sign);
            let (least, greatest) = sign.limits(self.width);
            (if min < old_min { least } else { min }, if max > old_max { greatest } else { max })
        });
        Self::from_bounds(self.width, signed, unsigned)
    }
}
