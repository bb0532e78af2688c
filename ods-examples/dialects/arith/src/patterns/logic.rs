//! Bitwise logic.

use opdef::prelude::*;

use crate::{AndIOp, CmpIOp, ExtSIOp, ExtUIOp, OrIOp, XOrIOp};

/// Declares patterns that do the logic on the narrow values, if both operands are extended alike.
macro_rules! before_extension {
    ($($name:ident: $op:ident,)*) => {
        pattern! {$(
            pub(super) fn $name(ir) {
                $op { lhs: ExtUIOp { input: x }, rhs: ExtUIOp { input: y } } if x.ty(ir) == y.ty(ir)
                    => ExtUIOp::build($op::build(x, y)),
                $op { lhs: ExtSIOp { input: x }, rhs: ExtSIOp { input: y } } if x.ty(ir) == y.ty(ir)
                    => ExtSIOp::build($op::build(x, y)),
            }
        )*}
    };
}

before_extension! {
    and_before_extension: AndIOp,
    or_before_extension: OrIOp,
    xor_before_extension: XOrIOp,
}

pattern! {
    /// The negation of a comparison is the opposite comparison.
    pub(super) fn invert_comparison(ir) {
        XOrIOp { lhs: CmpIOp { predicate, lhs, rhs }, rhs: const bool(true) }
            => CmpIOp::build(predicate.inverted(), lhs, rhs),
    }
}
