//! Arithmetic on the float formats that LLVM lacks, such as `f8E4M3FN`.
//!
//! The op is done on `f64`s, which have so many more bits that rounding twice does no harm.

use opdef::num::{ApFloat, FloatKind};
use opdef::prelude::*;
use opdef_arith::{
    BitcastOp, ConstantOp, ExtFOp, MulFOp, SIToFPOp, ScalingExtFOp, ScalingTruncFOp, SelectOp, TruncFOp, UIToFPOp,
};
use opdef_math::IsNormalOp;

use crate::elementwise::has_emulated_floats;
use crate::types::{first_without_llvm_type, is_emulated};

/// The ops whose own patterns know every format.
const EXEMPT: [OpName; 6] =
    [BitcastOp::NAME, SelectOp::NAME, ExtFOp::NAME, TruncFOp::NAME, ScalingExtFOp::NAME, ScalingTruncFOp::NAME];

pub(crate) fn add(patterns: &mut Patterns, includes_math: bool) {
    let pattern = Pattern::for_trait::<Elementwise, _>(move |op, rw| {
        let dialect = op.name(rw).dialect();
        if dialect == "arith" || includes_math && dialect == "math" { widen(op, rw) } else { None }
    });
    patterns.add(pattern.benefit(0).label("emulate_floats"));
}

fn emulated_format(ty: Type) -> Option<FloatKind> {
    ty.element_type_or_self().float_kind().filter(|&format| is_emulated(format))
}

fn widen(op: Op, rw: &mut Rewriter<'_>) -> Option<()> {
    if !has_emulated_floats(rw, op)
        || EXEMPT.contains(&op.name(rw))
        || first_without_llvm_type(rw, op, rw.type_converter()?).is_some()
    {
        return None;
    }
    let wide_format = wide_format(rw, op)?;
    let wide = |ty: Type| if emulated_format(ty).is_some() { ty.with_element_type(wide_format) } else { ty };

    let mut operands = op.operands(rw).to_vec();
    for operand in &mut operands {
        let ty = operand.ty(rw);
        let Some(format) = emulated_format(ty) else { continue };
        *operand = rw.create_value(ExtFOp::build(*operand).returning(wide(ty)));
        if op.is::<IsNormalOp>(rw) {
            *operand = align_least_normal(rw, *operand, format);
        }
    }
    let mut state = OpState::like(rw, op);
    state.set_operands(operands).set_result_types(op.result_types(rw).map(wide));
    let mut results = rw.create_from(state).results(rw).to_vec();
    for (result, ty) in results.iter_mut().zip(op.result_types(rw).collect::<Vec<_>>()) {
        if emulated_format(ty).is_some() {
            *result = rw.create_value(TruncFOp::build(*result).returning(ty));
        }
    }
    rw.replace(op, results)
}

/// The float type to compute in. For a conversion from an integer it must be exact wherever the result is finite.
fn wide_format(ir: &Ir, op: Op) -> Option<Type> {
    if !op.is::<SIToFPOp>(ir) && !op.is::<UIToFPOp>(ir) {
        return Some(Type::F64);
    }
    let width = op.operand_types(ir).next()?.element_type_or_self().int_width()?;
    let finite_bits = width.min(emulated_format(op.result_types(ir).next()?)?.max_exponent() as u32 + 1);
    [FloatKind::F64, FloatKind::F128].into_iter().find(|wide| finite_bits <= wide.precision()).map(Type::float)
}

/// Scales `f64`s so that they are normal exactly where they were in `format`.
fn align_least_normal(b: &mut Builder<'_>, wide: Value, format: FloatKind) -> Value {
    if !format.has_zero() {
        return wide;
    }
    let least = ApFloat::from_bits(format, 1 << (format.precision() - 1)).to_f64();
    let factor = Attribute::float(Type::F64, f64::MIN_POSITIVE / least);
    let lanes = wide.ty(b).cast().and_then(|shape| DenseElementsAttr::splat(shape, factor));
    b.create_value(MulFOp::build(wide, ConstantOp::build(lanes.map_or(factor, Attribute::from))))
}
