//! The meanings of the `tensor` dialect.

use opdef_interpret::Meanings;

pub(crate) fn add(_: &mut Meanings) {}
