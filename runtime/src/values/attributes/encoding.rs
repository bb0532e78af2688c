//! The interface through which an attribute checks the tensor type that has it as its encoding.

use crate::{Attribute, Type, interface};

/// An attribute that suits only some tensors, as the `#my.tiled<2>` of `tensor<8x8xf32, #my.tiled<2>>`.
///
/// The parser and the verifier both ask it.
#[interface(attr)]
pub trait TensorEncoding {
    /// Checks a tensor type that has this encoding.
    ///
    /// # Errors
    ///
    /// With what is wrong.
    fn verify_encoding(&self, shape: &[i64], element: Type) -> Result<(), String>;
}

/// Why `encoding` does not suit a tensor, if it does not.
pub(crate) fn encoding_fault(encoding: Attribute, shape: &[i64], element: Type) -> Option<String> {
    encoding.interface::<dyn TensorEncoding>()?.verify_encoding(shape, element).err()
}
