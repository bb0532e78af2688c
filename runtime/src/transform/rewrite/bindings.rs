//! What the code of `pattern!` calls. The bounds word the error for a field of the wrong kind.

use crate::Value;

/// A field that [`pattern!`](crate::pattern) can match against an op or a `const`: one value.
#[diagnostic::on_unimplemented(
    message = "only a single operand can be matched against an op or a `const`, and this field has type `{Self}`",
    label = "not a single operand",
    note = "write `[..]` around the tree for a variadic operand, and `Some(..)` for an optional one"
)]
#[doc(hidden)]
pub trait SingleField {
    #[doc(hidden)]
    fn value(self) -> Value;
}

#[diagnostic::do_not_recommend]
impl SingleField for Value {
    #[inline]
    fn value(self) -> Value {
        self
    }
}

/// A field that [`pattern!`](crate::pattern) can match with `Some(..)`.
#[diagnostic::on_unimplemented(
    message = "`Some(..)` matches an optional field, and this field has type `{Self}`",
    label = "not optional"
)]
#[doc(hidden)]
pub trait OptionalField<T> {
    #[doc(hidden)]
    fn option(self) -> Option<T>;
}

#[diagnostic::do_not_recommend]
impl<T> OptionalField<T> for Option<T> {
    fn option(self) -> Self {
        self
    }
}

/// A field that [`pattern!`](crate::pattern) can match with `[..]`.
#[diagnostic::on_unimplemented(
    message = "`[..]` matches a variadic field, and this field has type `{Self}`",
    label = "not variadic"
)]
#[doc(hidden)]
pub trait VariadicField<'a, T> {
    #[doc(hidden)]
    fn list(self) -> &'a [T];
}

#[diagnostic::do_not_recommend]
impl<'a, T> VariadicField<'a, T> for &'a [T] {
    fn list(self) -> Self {
        self
    }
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
