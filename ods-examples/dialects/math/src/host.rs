//! Folding with the math library of the host, which has functions for `f32` and `f64` only.

use opdef::num::{ApFloat, FloatKind};

/// Applies whichever of two functions suits the format of `operands`.
pub(crate) fn apply<const N: usize>(
    operands: [ApFloat; N],
    single: impl Fn([f32; N]) -> f32,
    double: impl Fn([f64; N]) -> f64,
) -> Option<ApFloat> {
    let kind = operands.first()?.kind();
    let bits = match kind {
        FloatKind::F32 => single(operands.map(|operand| f32::from_bits(operand.to_bits() as u32))).to_bits().into(),
        FloatKind::F64 => double(operands.map(|operand| f64::from_bits(operand.to_bits() as u64))).to_bits().into(),
        _ => return None,
    };
    Some(ApFloat::from_bits(kind, bits))
}

/// Gives each op of one operand a folder, from a function for `f32`, one for `f64`, and a test of the operand.
macro_rules! fold_on_host {
    ($($op:ident: $single:path, $double:path $(, if $is_in_domain:path)?;)*) => {$(
        impl Fold for $op {
            fn fold(self, ir: &Ir) -> Option<Folded> {
                opdef_arith::fold::unary(ir, *self, |operand: opdef::num::ApFloat| {
                    $(if !$is_in_domain(operand) {
                        return None;
                    })?
                    $crate::host::apply([operand], |[x]| $single(x), |[x]| $double(x))
                })
            }
        }
    )*};
}

pub(crate) use fold_on_host;
