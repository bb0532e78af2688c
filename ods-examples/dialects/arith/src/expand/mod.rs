//! Writing the ops that few targets have in terms of simpler ones.

mod bits;
mod division;
mod extrema;
mod narrow;
mod scaling;
mod widen;

use opdef::convert::{Conversion, Target};
use opdef::num::FloatKind;
use opdef::prelude::*;

use crate::elements::format;
use crate::{ExtFOp, RoundingMode, TruncFOp};

/// Replaces divisions that round up or down, minima and maxima, scaled conversions and `arith.truncf` with a rounding
/// mode by simpler ops.
///
/// An op on a tensor of dynamic shape stays if its expansion needs a constant.
#[derive(Debug, Pass)]
#[pass(name = "arith-expand")]
#[non_exhaustive]
pub struct ArithExpand {
    /// Also expands conversions to and from `bf16`.
    pub include_bf16: bool,
    /// Also expands conversions to and from `f8E8M0FNU`.
    pub include_f8e8m0: bool,
    /// Also expands conversions to and from `f4E2M1FN`.
    pub include_f4e2m1: bool,
}

impl Run for ArithExpand {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<()> {
        let formats = [
            (FloatKind::BF16, self.include_bf16),
            (FloatKind::F8E8M0FNU, self.include_f8e8m0),
            (FloatKind::F4E2M1FN, self.include_f4e2m1),
        ];
        let mut patterns = float_conversion_patterns(move |format| formats.contains(&(format, true)));
        division::add(&mut patterns);
        extrema::add(&mut patterns);
        Conversion::new(&Target::new(), &patterns).fold(false).partial(ir, op)
    }
}

/// Patterns that convert floats with integer arithmetic: to and from each format narrower than `f32` that `is_emulated`,
/// and with any rounding mode but the default. They also take scaled conversions apart.
pub fn float_conversion_patterns(is_emulated: impl Fn(FloatKind) -> bool + Copy + Send + Sync + 'static) -> Patterns {
    let extend = move |op: ExtFOp, rw: &mut Rewriter<'_>| {
        let from = format(rw, op.input(rw))?;
        let to = format(rw, op.out(rw))?;
        if !is_emulated(from) && !is_emulated(to) {
            return None;
        }
        widen::expand(op, rw)
    };
    let truncate = move |op: TruncFOp, rw: &mut Rewriter<'_>| {
        let from = format(rw, op.input(rw))?;
        let to = format(rw, op.out(rw))?;
        let mode = op.rounding_mode(rw).unwrap_or(RoundingMode::ToNearestEven);
        if mode == RoundingMode::ToNearestEven && !is_emulated(from) && !is_emulated(to) {
            return None;
        }
        narrow::expand(op, mode, rw)
    };
    let mut patterns = Patterns::new();
    patterns.add(Pattern::new(extend).label("expand_extf")).add(Pattern::new(truncate).label("expand_truncf"));
    patterns.add(scaling::expand_scaling_extf).add(scaling::expand_scaling_truncf);
    patterns
}
