//! MLIR's text form.

/// Reads MLIR text.
pub struct Parser<'a>(std::marker::PhantomData<&'a ()>);

/// Writes MLIR text.
pub struct Printer;

macro_rules! display {
    ($($ty:ty: $get:expr,)*) => {$(
        impl std::fmt::Display for $ty {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{:?}", $get(*self))
            }
        }
        impl std::fmt::Debug for $ty {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{self}")
            }
        }
    )*};
}
display! {
    crate::Type: crate::Type::kind,
    crate::Attribute: crate::Attribute::kind,
    crate::Location: crate::Location::kind,
    crate::num::ApFloat: crate::num::ApFloat::to_f64,
    crate::affine::AffineExpr: crate::affine::AffineExpr::kind,
    crate::affine::AffineMap: crate::affine::AffineMap::results,
    crate::affine::IntegerSet: crate::affine::IntegerSet::constraints,
}
