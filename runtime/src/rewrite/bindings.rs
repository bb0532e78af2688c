//! What the code of `pattern!` calls. The bounds word the error for a field of the wrong kind.

use crate::Value;

/// A field that holds one value.
#[diagnostic::on_unimplemented(
    message = "only a single operand can be matched against an op or a `const`, and this field is a `{Self}`",
    label = "not a single operand",
    note = "write `[..]` around the tree for a variadic operand, and `Some(..)` for an optional one"
)]
pub trait Single: Into<Value> {}

impl Single for Value {}

/// The value of an operand.
#[inline]
pub fn operand(field: impl Single) -> Value {
    field.into()
}

/// A field that may be absent.
#[diagnostic::on_unimplemented(
    message = "`Some(..)` matches an optional field, and this field is a `{Self}`",
    label = "not optional"
)]
pub trait Optional {
    /// What it holds when it is there.
    type Item;

    /// The field itself.
    fn into_option(self) -> Option<Self::Item>;
}

impl<T> Optional for Option<T> {
    type Item = T;

    fn into_option(self) -> Self {
        self
    }
}

/// What an optional field holds.
#[inline]
pub fn present<F: Optional>(field: F) -> Option<F::Item> {
    field.into_option()
}

/// A field that holds a list.
#[diagnostic::on_unimplemented(
    message = "`[..]` matches a variadic field, and this field is a `{Self}`",
    label = "not variadic"
)]
pub trait List {}

impl<T> List for &[T] {}

/// The list of a variadic field.
#[inline]
pub fn variadic<F: List>(field: F) -> F {
    field
}

/// A field that gets a name. `keep` copies a list of values out of the IR, which the replacement changes.
#[derive(Debug)]
pub struct Bound<T>(pub T);

impl Bound<&[Value]> {
    /// A copy of the list.
    pub fn keep(self) -> Vec<Value> {
        self.0.to_vec()
    }
}

/// `keep` for everything else. An inherent method goes first.
pub trait KeepAsItIs<T> {
    /// The field itself.
    fn keep(self) -> T;
}

impl<T> KeepAsItIs<T> for Bound<T> {
    fn keep(self) -> T {
        self.0
    }
}
