//! What the `tensor` and `memref` dialects share: the shapes of ops, sizes that may be dynamic, slices and reshapes.

#![forbid(unsafe_code)]

pub mod dim;
pub mod families;
mod reassociation;
pub mod reshape;
pub mod sizes;
mod slice;

pub use reassociation::Reassociation;
pub use slice::{Slice, SliceMismatch, check_rank_reduced, dropped_dims};

/// Declares transforms from a shaped type to its element type, for [`TypesMatchWith`](opdef::traits::TypesMatchWith).
/// They differ in how the verifier words a mismatch.
///
/// ```
/// use opdef::prelude::*;
///
/// opdef_shaped::element_rules! {
///     Loaded = "result is an element of the source";
/// }
/// assert_eq!(Loaded::apply(opdef::types::RankedTensorType::new(&[4], Type::F32).into()), Some(Type::F32));
/// ```
#[macro_export]
macro_rules! element_rules {
    ($($name:ident = $summary:literal;)*) => {$(
        #[doc = concat!("The rule that the ", $summary, ".")]
        #[derive(Debug)]
        pub struct $name;

        impl ::opdef::traits::TypeTransform for $name {
            const SUMMARY: &'static str = $summary;

            fn apply(ty: ::opdef::Type) -> Option<::opdef::Type> {
                ty.cast().map(::opdef::types::ShapedType::element)
            }
        }
    )*};
}
