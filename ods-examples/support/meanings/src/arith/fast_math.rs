//! What the fast-math flags do to a result.
//!
//! `nnan` and `ninf` are promises: an op that breaks one gives poison. The other flags leave a choice of results. An
//! op gives the strict one unless the machine [deviates](Machine::deviates), so a check notices a flag that a rewrite
//! has added, and does not object when a rewrite uses one that was there.

use opdef::num::ApFloat;
use opdef::prelude::*;
use opdef_arith::FastMath;
use opdef_interpret::Machine;

/// Whether no promise among `flags` rules out one of `numbers`.
pub(crate) fn admits(flags: Flags<FastMath>, numbers: &[ApFloat]) -> bool {
    let has_banned_nan = flags.contains(FastMath::Nnan) && numbers.iter().any(|number| number.is_nan());
    let has_banned_infinity = flags.contains(FastMath::Ninf) && numbers.iter().any(|number| number.is_infinite());
    !has_banned_nan && !has_banned_infinity
}

/// The result of an op that strictly gives `strict` for `operands`, under `nnan`, `ninf` and `nsz`. `None` is poison.
pub(crate) fn result(
    machine: &mut Machine<'_>,
    flags: Flags<FastMath>,
    operands: &[ApFloat],
    strict: ApFloat,
) -> Option<ApFloat> {
    if !admits(flags, operands) || !admits(flags, &[strict]) {
        return None;
    }
    let has_free_sign = flags.contains(FastMath::Nsz) && strict.is_zero();
    Some(if has_free_sign && machine.deviates() { -strict } else { strict })
}

/// `rounded`, or a neighbour of it if `flags` let the op round in another way.
pub(crate) fn approximate(machine: &mut Machine<'_>, flags: Flags<FastMath>, rounded: ApFloat) -> ApFloat {
    let liberties = [FastMath::Reassoc, FastMath::Arcp, FastMath::Contract, FastMath::Afn];
    if liberties.into_iter().any(|liberty| flags.contains(liberty)) && machine.deviates() {
        return ApFloat::from_bits(rounded.kind(), rounded.to_bits() ^ 1);
    }
    rounded
}
