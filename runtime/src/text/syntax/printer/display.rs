//! `Display` and `Debug` for what the printer knows: MLIR's text, without aliases.

use std::fmt;

use super::Printer;
use crate::affine::{AffineExpr, AffineMap, IntegerSet};
use crate::{Attribute, Location, Type};

macro_rules! display_with {
    ($($ty:ty: $method:ident,)*) => {$(
        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut printer = Printer::new();
                printer.$method(*self);
                f.pad(&printer.finish())
            }
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

display_with! {
    Type: ty,
    Attribute: attribute,
    Location: attribute,
    AffineExpr: affine_expr,
    AffineMap: affine_map,
    IntegerSet: integer_set,
}

/// Displays items with commas between.
pub(crate) struct Commas<'a, T>(pub(crate) &'a [T]);

impl<T: fmt::Display> fmt::Display for Commas<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
    }
}
