//! The meanings of the `affine` dialect.

use opdef_interpret::Meanings;

pub(crate) fn add(_: &mut Meanings) {}
