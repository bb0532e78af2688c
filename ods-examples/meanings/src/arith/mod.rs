//! The meanings of the `arith` dialect.

use opdef_interpret::Meanings;

pub(crate) fn add(_: &mut Meanings) {}
