//! How `affine.parallel` combines what its iterations yield.

use opdef::Type;
use opdef::num::{ApFloat, ApInt, FloatKind};
use opdef_arith::AtomicRmwKind::{self, *};
use opdef_interpret::{Datum, Fault, Machine, Outcome};

use crate::combine::combine;

/// One result of the loop, as far as it has been computed.
pub(super) struct Reduction {
    kind: AtomicRmwKind,
    ty: Type,
    value: Datum,
    count: u64,
}

impl Reduction {
    pub(super) fn new(kind: AtomicRmwKind, ty: Type, machine: &mut Machine<'_>) -> Outcome<Self> {
        let value = match (ty.float_kind(), ty.int_width()) {
            _ if kind == Assign => machine.poison(ty)?,
            (Some(format), _) => float_identity(kind, format).into(),
            (_, Some(width)) => integer_identity(kind, width).into(),
            _ => return Err(Fault::unsupported(format_args!("values of type '{ty}' cannot be reduced"))),
        };
        Ok(Self { kind, ty, value, count: 0 })
    }

    pub(super) fn include(&mut self, next: &Datum, machine: &mut Machine<'_>) -> Outcome<()> {
        self.count += 1;
        self.value = combine(self.kind, &self.value, next, machine)?;
        Ok(())
    }

    pub(super) fn finish(self, machine: &mut Machine<'_>) -> Outcome<Datum> {
        if self.kind == Assign && self.count != 1 { machine.poison(self.ty) } else { Ok(self.value) }
    }
}

fn integer_identity(kind: AtomicRmwKind, width: u32) -> ApInt {
    match kind {
        Muli => ApInt::one(width),
        Andi | Minu => ApInt::all_ones(width),
        Maxs => ApInt::signed_min(width),
        Mins => ApInt::signed_max(width),
        _ => ApInt::zero(width),
    }
}

fn float_identity(kind: AtomicRmwKind, format: FloatKind) -> ApFloat {
    let number = |value| ApFloat::from_f64(format, value);
    let extreme = |infinity, further: fn(ApFloat, ApFloat) -> ApFloat| {
        if format.has_infinity() {
            return number(infinity);
        }
        // Only formats of at most 8 bits lack infinities.
        let all = (0..1 << format.width()).map(|bits| ApFloat::from_bits(format, bits));
        all.filter(|value| !value.is_nan()).fold(number(1.0), further)
    };
    match kind {
        Mulf => number(1.0),
        Maxnumf | Minnumf if number(f64::NAN).is_nan() => number(f64::NAN),
        Maximumf | Maxnumf => extreme(f64::NEG_INFINITY, ApFloat::minimum),
        Minimumf | Minnumf => extreme(f64::INFINITY, ApFloat::maximum),
        _ => number(0.0),
    }
}
