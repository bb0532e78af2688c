//! The meanings of the `memref` dialect.

use opdef_interpret::Meanings;

pub(crate) fn add(_: &mut Meanings) {}
