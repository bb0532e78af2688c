//! Searches an op's traits at the type level, so that a trait can be a bound.
//!
//! Rust cannot ask whether two types differ, so every trait carries its key as a list of bits, and those are compared.

use std::marker::PhantomData;

use super::OpTrait;

/// The bound for ops that have the trait `T`, directly or because another implies it.
///
/// ```
/// use opdef::prelude::*;
///
/// fn ends_a_block<O: HasTrait<Terminator>>(_op: O) {}
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not have the trait `{T}`",
    label = "add `{T}` to the `traits` of `{Self}`, or use an op that has it"
)]
pub trait HasTrait<T: OpTrait>: super::TypedOp {}

#[diagnostic::do_not_recommend]
impl<O: super::TypedOp + Lists<T>, T: OpTrait> HasTrait<T> for O {}

/// Holds for an op that has a trait that [`Finds`] `T`.
#[doc(hidden)]
pub trait Lists<T> {}

#[doc(hidden)]
#[derive(Debug)]
pub struct Yes;
#[doc(hidden)]
#[derive(Debug)]
pub struct No;
#[doc(hidden)]
#[derive(Debug)]
pub struct Zero<Rest>(PhantomData<Rest>);
#[doc(hidden)]
#[derive(Debug)]
pub struct One<Rest>(PhantomData<Rest>);

pub trait Answer {
    type Or<Other: Answer>: Answer;
}

impl Answer for Yes {
    type Or<Other: Answer> = Yes;
}

impl Answer for No {
    type Or<Other: Answer> = Other;
}

/// Compares two keys of one length.
pub trait Same<Key> {
    type Answer: Answer;
}

impl Same<()> for () {
    type Answer = Yes;
}

impl<A: Same<B>, B> Same<Zero<B>> for Zero<A> {
    type Answer = A::Answer;
}

impl<A: Same<B>, B> Same<One<B>> for One<A> {
    type Answer = A::Answer;
}

impl<A, B> Same<One<B>> for Zero<A> {
    type Answer = No;
}

impl<A, B> Same<Zero<B>> for One<A> {
    type Answer = No;
}

/// Searches a list of traits, written `(A, (B, ()))`, and what they imply.
pub trait Search<Key> {
    type Answer: Answer;
}

impl<Key> Search<Key> for () {
    type Answer = No;
}

impl<Key, T: OpTrait<Key: Same<Key>, Implied: Search<Key>>, Rest: Search<Key>> Search<Key> for (T, Rest) {
    type Answer = <<T::Key as Same<Key>>::Answer as Answer>::Or<
        <<T::Implied as Search<Key>>::Answer as Answer>::Or<Rest::Answer>,
    >;
}

/// Whether a trait is `T` or implies it.
#[doc(hidden)]
pub trait Finds<T> {
    type Answer;
}

impl<T: OpTrait, Listed> Finds<T> for Listed
where
    (Listed, ()): Search<T::Key>,
{
    type Answer = <(Listed, ()) as Search<T::Key>>::Answer;
}

/// Holds for a list of answers with a [`Yes`] in it.
#[doc(hidden)]
pub trait AnyYes {}

impl<Rest> AnyYes for (Yes, Rest) {}

impl<Rest: AnyYes> AnyYes for (No, Rest) {}
