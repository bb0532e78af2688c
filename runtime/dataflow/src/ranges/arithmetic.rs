//! Interval arithmetic on integers that wrap.
//!
//! Each operation computes exact bounds in `i128` and lets [`IntRange::new`] wrap them. Operands that make the result
//! poison or undefined, such as a zero divisor, are left out.

use std::cmp::Ordering;

use super::{IntRange, Sign};
use crate::Lattice;

type Bounds = (i128, i128);

/// Stands for bounds that do not fit.
const ANY: Bounds = (i128::MIN, i128::MAX);

/// The bounds of a function that is monotone in each argument, and so has its extremes at the corners.
fn corners(lhs: Bounds, rhs: Bounds, function: impl Fn(i128, i128) -> Option<i128>) -> Bounds {
    let mut bounds = (i128::MAX, i128::MIN);
    for (a, b) in [(lhs.0, rhs.0), (lhs.0, rhs.1), (lhs.1, rhs.0), (lhs.1, rhs.1)] {
        let Some(value) = function(a, b) else { return ANY };
        bounds = (bounds.0.min(value), bounds.1.max(value));
    }
    bounds
}

#[expect(clippy::should_implement_trait, reason = "they are on sets of numbers, and most have no operator")]
impl IntRange {
    fn with(self, (min, max): Bounds) -> Self {
        Self::new(self.width(), min..=max)
    }

    /// The result of an operation that gives the same bits for either sign.
    fn wrapping(self, exact: impl Fn(Sign) -> Bounds) -> Self {
        self.with(exact(Sign::Signed)).intersect(self.with(exact(Sign::Unsigned)))
    }

    /// The range of `function`, which is monotone in each operand, for an op that is poison where that overflows.
    #[must_use]
    pub fn without_overflow(self, rhs: Self, sign: Sign, function: impl Fn(i128, i128) -> Option<i128>) -> Self {
        let (min, max) = corners(self.bounds(sign), rhs.bounds(sign), function);
        let (least, greatest) = sign.limits(self.width());
        self.with((min.max(least), max.min(greatest)))
    }

    /// The range of a sum.
    #[must_use]
    pub fn add(self, rhs: Self) -> Self {
        self.wrapping(|sign| corners(self.bounds(sign), rhs.bounds(sign), i128::checked_add))
    }

    /// The range of a difference.
    #[must_use]
    pub fn sub(self, rhs: Self) -> Self {
        self.wrapping(|sign| corners(self.bounds(sign), rhs.bounds(sign), i128::checked_sub))
    }

    /// The range of a product.
    #[must_use]
    pub fn mul(self, rhs: Self) -> Self {
        self.wrapping(|sign| corners(self.bounds(sign), rhs.bounds(sign), i128::checked_mul))
    }

    /// The range of a quotient that is rounded toward zero.
    #[must_use]
    pub fn div(self, rhs: Self, sign: Sign) -> Self {
        self.quotient(rhs, sign, |a, b| a / b)
    }

    /// The range of a quotient that is rounded down.
    #[must_use]
    pub fn floor_div(self, rhs: Self, sign: Sign) -> Self {
        self.quotient(rhs, sign, |a, b| (a * b.signum()).div_euclid(b.abs()))
    }

    /// The range of a quotient that is rounded up.
    #[must_use]
    pub fn ceil_div(self, rhs: Self, sign: Sign) -> Self {
        self.quotient(rhs, sign, |a, b| -(-a * b.signum()).div_euclid(b.abs()))
    }

    fn quotient(self, rhs: Self, sign: Sign, divide: fn(i128, i128) -> i128) -> Self {
        let (min, max) = rhs.bounds(sign);
        let sides = [(min, max.min(-1)), (min.max(1), max)].into_iter().filter(|(min, max)| min <= max);
        let ranges = sides.map(|divisors| self.with(corners(self.bounds(sign), divisors, |a, b| Some(divide(a, b)))));
        ranges.reduce(|a, b| a.join(&b)).unwrap_or(self.with(ANY))
    }

    /// The range of a remainder, which has the sign of the dividend.
    #[must_use]
    pub fn rem(self, rhs: Self, sign: Sign) -> Self {
        let (min, max) = self.bounds(sign);
        let (least, greatest) = rhs.bounds(sign);
        if least == greatest && least != 0 && min / least == max / least {
            return self.with((min % least, max % least));
        }
        let largest = least.abs().max(greatest.abs()) - 1;
        self.with((min.min(0).max(-largest), max.max(0).min(largest)))
    }

    /// Whether each value is its own remainder after a division by any value of `divisor`.
    pub fn is_reduced(self, divisor: Self, sign: Sign) -> bool {
        let (min, max) = self.bounds(sign);
        0 <= min && max < divisor.bounds(sign).0
    }

    /// The range of the lesser of two integers.
    #[must_use]
    pub fn min(self, rhs: Self, sign: Sign) -> Self {
        self.with(corners(self.bounds(sign), rhs.bounds(sign), |a, b| Some(a.min(b)))).intersect(self.join(&rhs))
    }

    /// The range of the greater of two integers.
    #[must_use]
    pub fn max(self, rhs: Self, sign: Sign) -> Self {
        self.with(corners(self.bounds(sign), rhs.bounds(sign), |a, b| Some(a.max(b)))).intersect(self.join(&rhs))
    }

    /// The bits that are set in every value, and those that are set in some.
    fn bits(self) -> Bounds {
        let (min, max) = self.bounds(Sign::Unsigned);
        let varying = (1 << (i128::BITS - (min ^ max).leading_zeros())) - 1;
        (min & !varying, max | varying)
    }

    /// The range of a bitwise and.
    #[must_use]
    pub fn and(self, rhs: Self) -> Self {
        let ceiling = self.bounds(Sign::Unsigned).1.min(rhs.bounds(Sign::Unsigned).1);
        self.with((self.bits().0 & rhs.bits().0, ceiling.min(self.bits().1 & rhs.bits().1)))
    }

    /// The range of a bitwise or.
    #[must_use]
    pub fn or(self, rhs: Self) -> Self {
        let floor = self.bounds(Sign::Unsigned).0.max(rhs.bounds(Sign::Unsigned).0);
        self.with((floor.max(self.bits().0 | rhs.bits().0), self.bits().1 | rhs.bits().1))
    }

    /// The range of a bitwise exclusive or.
    #[must_use]
    pub fn xor(self, rhs: Self) -> Self {
        let [(a_set, a_possible), (b_set, b_possible)] = [self.bits(), rhs.bits()];
        let varying = (a_set ^ a_possible) | (b_set ^ b_possible);
        self.with(((a_set ^ b_set) & !varying, (a_set ^ b_set) | varying))
    }

    fn shifted(self, amount: Self, sign: Sign, shift: fn(i128, i128) -> Option<i128>) -> Bounds {
        let (min, max) = amount.bounds(Sign::Unsigned);
        let most = i128::from(self.width() - 1);
        if min > most { ANY } else { corners(self.bounds(sign), (min, max.min(most)), shift) }
    }

    /// The range of a shift toward the top bit.
    #[must_use]
    pub fn shl(self, amount: Self) -> Self {
        self.wrapping(|sign| self.shifted(amount, sign, |a, b| a.checked_mul(1 << b)))
    }

    /// The range of a shift toward the lowest bit.
    #[must_use]
    pub fn shr(self, amount: Self, sign: Sign) -> Self {
        self.with(self.shifted(amount, sign, |a, b| Some(a >> b)))
    }

    /// The range after an extension by `sign`, or a truncation, to `width` bits.
    #[must_use]
    pub fn resize(self, width: u32, sign: Sign) -> Self {
        let resized = Self::full(width);
        if width > self.width() { resized.with(self.bounds(sign)) } else { resized.wrapping(|sign| self.bounds(sign)) }
    }

    /// The range of a comparison that holds for the orders that `accepts` takes. It has one bit.
    #[must_use]
    pub fn compare(self, rhs: Self, sign: Sign, accepts: impl Fn(Ordering) -> bool) -> Self {
        let (min, max) = self.bounds(sign);
        let (rhs_min, rhs_max) = rhs.bounds(sign);
        let overlap = |sign| self.bounds(sign).0 <= rhs.bounds(sign).1 && rhs.bounds(sign).0 <= self.bounds(sign).1;
        let orders = [
            (Ordering::Less, min < rhs_max),
            (Ordering::Equal, overlap(Sign::Signed) && overlap(Sign::Unsigned)),
            (Ordering::Greater, max > rhs_min),
        ];
        let may_be = |outcome| orders.iter().any(|&(order, is_possible)| is_possible && accepts(order) == outcome);
        Self::new(1, i128::from(!may_be(false))..=i128::from(may_be(true)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: u32 = 3;

    /// Every signed and every unsigned interval.
    fn ranges() -> impl Iterator<Item = IntRange> + Clone {
        (-4..8).flat_map(|min| (min..8.min(min + 8)).map(move |max| IntRange::new(WIDTH, min..=max)))
    }

    fn contains(range: IntRange, number: i128) -> bool {
        range.join(&IntRange::new(range.width(), number..=number)) == range
    }

    fn members(range: IntRange, sign: Sign) -> Vec<i128> {
        let (min, max) = range.bounds(sign);
        (min..=max).filter(|&number| contains(range, number)).collect()
    }

    #[track_caller]
    fn assert_covers(
        sign: Sign,
        infer: impl Fn(IntRange, IntRange) -> IntRange,
        exact: fn(i128, i128) -> Option<i128>,
    ) {
        for (lhs, rhs) in ranges().flat_map(|lhs| ranges().map(move |rhs| (lhs, rhs))) {
            let inferred = infer(lhs, rhs);
            let right = members(rhs, sign);
            for (a, &b) in members(lhs, sign).into_iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
                assert!(exact(a, b).is_none_or(|result| contains(inferred, result)), "{a}, {b}: {inferred:?}");
            }
        }
    }

    #[test]
    fn every_operation_covers_every_result() {
        for sign in [Sign::Signed, Sign::Unsigned] {
            assert_covers(sign, |a, b| a.div(b, sign), i128::checked_div);
            assert_covers(sign, |a, b| a.rem(b, sign), i128::checked_rem);
            assert_covers(
                sign,
                |a, b| a.floor_div(b, sign),
                |a, b| (b != 0).then(|| (a as f64 / b as f64).floor() as i128),
            );
            assert_covers(
                sign,
                |a, b| a.ceil_div(b, sign),
                |a, b| (b != 0).then(|| (a as f64 / b as f64).ceil() as i128),
            );
            assert_covers(sign, |a, b| a.min(b, sign), |a, b| Some(a.min(b)));
            assert_covers(sign, |a, b| a.max(b, sign), |a, b| Some(a.max(b)));
            assert_covers(sign, |a, b| a.shr(b, sign), |a, b| (0..3).contains(&b).then(|| a >> b));
            assert_covers(sign, |a, b| a.compare(b, sign, Ordering::is_le), |a, b| Some((a <= b).into()));
            assert_covers(sign, |a, b| a.compare(b, sign, Ordering::is_ne), |a, b| Some((a != b).into()));
            assert_covers(sign, |a, _| a.resize(2, sign), |a, _| Some(a));
            assert_covers(sign, |a, _| a.resize(5, sign), |a, _| Some(a));
        }
        assert_covers(Sign::Signed, IntRange::add, i128::checked_add);
        assert_covers(Sign::Signed, IntRange::sub, i128::checked_sub);
        assert_covers(Sign::Signed, IntRange::mul, i128::checked_mul);
        assert_covers(Sign::Signed, IntRange::and, |a, b| Some(a & b));
        assert_covers(Sign::Signed, IntRange::or, |a, b| Some(a | b));
        assert_covers(Sign::Signed, IntRange::xor, |a, b| Some(a ^ b));
        assert_covers(Sign::Unsigned, IntRange::shl, |a, b| (b < 3).then(|| a << b));
    }

    #[test]
    fn the_widest_integers_do_not_overflow() {
        let any = IntRange::full(64);
        assert_eq!([any.mul(any), any.shl(any), any.xor(any), any.ceil_div(any, Sign::Signed)], [any; 4]);
        assert_eq!(any.rem(IntRange::new(64, 10..=10), Sign::Signed).bounds(Sign::Signed), (-9, 9));
    }
}
