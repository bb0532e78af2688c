//! Narrowing an attribute constraint: `ConfinedAttr` and its conditions.

use super::attrs::{all_of, given, such_that};
use super::declare::attr_constraints;
use super::wording::join;
use super::{AnyAttr, AttrConstraint, AttrConstraintDef, AttrForm, Stores};
use crate::Attribute;
use crate::attributes::{AttrKind, DenseArray};

const fn range(min: i128, max: i128) -> AttrConstraintDef {
    AttrConstraintDef::new(AttrForm::Range(min, max))
}

/// The length of an array or dense array.
fn count(attr: Attribute) -> Option<usize> {
    match attr.kind() {
        AttrKind::Array(elements) => Some(elements.len()),
        AttrKind::DenseArray(array) => Some(array.len()),
        _ => None,
    }
}

/// The integer at `index` of an array or dense array.
fn nth(attr: Attribute, index: usize) -> Option<i64> {
    match attr.kind() {
        AttrKind::Array(elements) => elements.get(index)?.as_i64(),
        AttrKind::DenseArray(DenseArray::I32(values)) => values.get(index).copied().map(i64::from),
        AttrKind::DenseArray(DenseArray::I64(values)) => values.get(index).copied(),
        AttrKind::DenseArray(array) => super::arrays::dense_element(array, index)?.as_i64(),
        _ => None,
    }
}

fn integers(attr: Attribute) -> impl Iterator<Item = Option<i64>> {
    (0..count(attr).unwrap_or(0)).map(move |index| nth(attr, index))
}

attr_constraints! {
    /// What meets `C` and up to four conditions: `ConfinedAttr<I64Attr, IntMinValue<1>, IntMaxValue<8>>`.
    ConfinedAttr<
        C: AttrConstraint, P: AttrConstraint, Q: AttrConstraint = (), R: AttrConstraint = (), S: AttrConstraint = ()
    > -> C = all_of(given(&[C::DEF, P::DEF, Q::DEF, R::DEF, S::DEF]));
    /// What meets all of up to four constraints. The first gives the value and the syntax.
    AllAttrOf<A: AttrConstraint, B: AttrConstraint, C: AttrConstraint = (), D: AttrConstraint = ()> -> A =
        all_of(given(&[A::DEF, B::DEF, C::DEF, D::DEF]))
            .described_by(&|| join([A::DEF, B::DEF, C::DEF, D::DEF].map(AttrConstraintDef::summary), " and "));

    /// An integer that is at least `N`.
    IntMinValue[N: i64] -> AnyAttr = range(N as i128, i128::MAX).described_by(&|| format!("whose minimum value is {N}"));
    /// An integer that is at most `N`.
    IntMaxValue[N: i64] -> AnyAttr = range(i128::MIN, N as i128).described_by(&|| format!("whose maximum value is {N}"));
    /// An integer other than `N`.
    IntNEQValue[N: i64] -> AnyAttr =
        AttrConstraintDef::new(AttrForm::AnyOf(&[&range(i128::MIN, N as i128 - 1), &range(N as i128 + 1, i128::MAX)]))
            .described_by(&|| format!("whose value is not {N}"));
    /// An integer that is at least 0.
    IntNonNegative -> AnyAttr = range(0, i128::MAX).described("whose value is non-negative");
    /// An integer that is at least 1.
    IntPositive -> AnyAttr = range(1, i128::MAX).described("whose value is positive");
    /// An integer with exactly one bit set.
    IntPowerOf2 -> AnyAttr = AttrConstraintDef::new(AttrForm::PowerOfTwo).described("whose value is a power of two > 0");

    /// An array or dense array of exactly `N` elements.
    ArrayCount[N: usize] -> AnyAttr =
        such_that(&|attr| count(attr) == Some(N)).described_by(&|| format!("with exactly {N} elements"));
    /// An array or dense array of at least `N` elements.
    ArrayMinCount[N: usize] -> AnyAttr =
        such_that(&|attr| count(attr) >= Some(N)).described_by(&|| format!("with at least {N} elements"));
    /// An array or dense array of at most `N` elements.
    ArrayMaxCount[N: usize] -> AnyAttr = such_that(&|attr| count(attr).is_some_and(|count| count <= N))
        .described_by(&|| format!("with at most {N} elements"));
    /// An array or dense array of integers that are all at least 0.
    DenseArrayNonNegative -> AnyAttr =
        such_that(&|attr| integers(attr).all(|value| value >= Some(0))).described("whose value is non-negative");
    /// An array or dense array of integers that are all at least 1.
    DenseArrayStrictlyPositive -> AnyAttr =
        such_that(&|attr| integers(attr).all(|value| value > Some(0))).described("whose value is positive");
    /// An array or dense array of integers that never decrease.
    DenseArraySorted -> AnyAttr =
        such_that(&|attr| integers(attr).is_sorted()).described("should be in non-decreasing order");
    /// An array or dense array of integers that always increase.
    DenseArrayStrictlySorted -> AnyAttr =
        such_that(&|attr| integers(attr).is_sorted_by(|a, b| a < b)).described("should be in increasing order");
    /// An array whose element at `INDEX` is `N`.
    IntArrayNthElemEq[INDEX: usize, N: i64] -> AnyAttr = such_that(&|attr| nth(attr, INDEX) == Some(N))
        .described_by(&|| format!("whose {INDEX}-th element must be {N}"));
    /// An array whose element at `INDEX` is at least `N`.
    IntArrayNthElemMinValue[INDEX: usize, N: i64] -> AnyAttr = such_that(&|attr| nth(attr, INDEX) >= Some(N))
        .described_by(&|| format!("whose {INDEX}-th element must be at least {N}"));
    /// An array whose element at `INDEX` is at most `N`.
    IntArrayNthElemMaxValue[INDEX: usize, N: i64] -> AnyAttr =
        such_that(&|attr| nth(attr, INDEX).is_some_and(|value| value <= N))
            .described_by(&|| format!("whose {INDEX}-th element must be at most {N}"));
    /// An array whose element at `INDEX` is from `MIN` to `MAX`.
    IntArrayNthElemInRange[INDEX: usize, MIN: i64, MAX: i64] -> AnyAttr =
        such_that(&|attr| nth(attr, INDEX).is_some_and(|value| (MIN..=MAX).contains(&value)))
            .described_by(&|| format!("whose {INDEX}-th element must be at least {MIN} and at most {MAX}"));
}

/// An integer that is a power of two, read as signed.
pub type IntPositivePowerOf2 = AllAttrOf<IntPositive, IntPowerOf2>;

/// An integer that meets `C` and can be an alignment.
pub type IntValidAlignment<C> = ConfinedAttr<C, IntPositivePowerOf2>;
