//! The meanings of the `scf` dialect.

use opdef_interpret::Meanings;

pub(crate) fn add(_: &mut Meanings) {}
