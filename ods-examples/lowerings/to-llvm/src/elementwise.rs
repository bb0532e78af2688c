//! Lowering ops that work on scalars and, lane by lane, on vectors.
//!
//! A lowering is written for a scalar or a vector of one dimension. A vector of more is an array of such rows.

use opdef::prelude::*;
use opdef::stack;
use opdef::types::VectorType;
use opdef_arith as arith;
use opdef_llvm as llvm;

use crate::build::{insert, member, poison, word};
use crate::types::{add_typed, is_emulated};

/// Makes the results of the given types from the operands.
type Compute<'a, const N: usize, const M: usize> = dyn Fn(&mut Builder<'_>, [Value; N], [Type; M]) -> [Value; M] + 'a;

/// Lowers an `O` of `N` operands to the one value that `compute` makes of them, which has the given type.
pub(crate) fn add<O: TypedOp, const N: usize>(
    patterns: &mut Patterns,
    compute: impl Fn(&mut Builder<'_>, O, [Value; N], Type) -> Value + Send + Sync + 'static,
) {
    add_typed(patterns, move |op: O, rw| {
        lower_arithmetic(rw, *op, &|b, operands, [ty]| [compute(b, op, operands, ty)])
    });
}

/// Lowers an `O` of `N` operands to an `L` of the same operands and flags.
pub(crate) fn add_twin<O: TypedOp, L: TypedOp, const N: usize>(patterns: &mut Patterns) {
    add(patterns, |b, op: O, operands: [Value; N], ty| create_with_flags(b, L::NAME, *op, &operands, ty));
}

/// Like [`add`], for a computation on scalars only.
pub(crate) fn add_scalar<O: TypedOp, const N: usize>(
    patterns: &mut Patterns,
    compute: impl Fn(&mut Builder<'_>, O, [Value; N]) -> Value + Send + Sync + 'static,
) {
    add_typed(patterns, move |op: O, rw| {
        if op.result_types(rw).filter_map(Type::cast).any(VectorType::is_scalable) {
            return None;
        }
        lower_arithmetic(rw, *op, &|b, rows, [ty]| [for_each_lane(b, rows, ty, &|b, lanes| compute(b, op, lanes))])
    });
}

/// Whether an operand or a result of `op` has floats that are held in integers.
pub(crate) fn has_emulated_floats(ir: &Ir, op: Op) -> bool {
    let types = op.operand_types(ir).chain(op.result_types(ir));
    types.filter_map(|ty| ty.element_type_or_self().float_kind()).any(is_emulated)
}

/// Like [`lower`], unless the op computes with floats that LLVM lacks.
pub(crate) fn lower_arithmetic<const N: usize, const M: usize>(
    rw: &mut Rewriter<'_>,
    op: Op,
    compute: &Compute<'_, N, M>,
) -> Option<()> {
    if has_emulated_floats(rw, op) {
        return None;
    }
    lower(rw, op, compute)
}

/// Replaces `op` with what `compute` makes of its operands, or of each row of them.
pub(crate) fn lower<const N: usize, const M: usize>(
    rw: &mut Rewriter<'_>,
    op: Op,
    compute: &Compute<'_, N, M>,
) -> Option<()> {
    let operands = <[Value; N]>::try_from(op.operands(rw)).ok()?;
    let types = <[Value; M]>::try_from(op.results(rw)).ok()?.map(|result| rw.convert_type(result.ty(rw)));
    let operands = operands.map(|operand| rw.converted(operand));
    let results = for_each_row(rw, operands, types, compute);
    rw.replace(op, results)
}

fn for_each_row<const N: usize, const M: usize>(
    b: &mut Builder<'_>,
    operands: [Value; N],
    types: [Type; M],
    compute: &Compute<'_, N, M>,
) -> [Value; M] {
    let Some(array) = types[0].cast::<llvm::ArrayType>() else { return compute(b, operands, types) };
    let row_type = |ty: Type| ty.cast::<llvm::ArrayType>().map_or(ty, |array| array.element);
    let mut results = types.map(|ty| poison(b, ty));
    for index in 0..array.len.cast_signed() {
        let rows = operands.map(|operand| member(b, operand, &[index], row_type(operand.ty(b))));
        let rows = stack::grow(|| for_each_row(b, rows, types.map(row_type), compute));
        for (result, row) in results.iter_mut().zip(rows) {
            *result = insert(b, *result, &[index], row);
        }
    }
    results
}

fn for_each_lane<const N: usize>(
    b: &mut Builder<'_>,
    operands: [Value; N],
    ty: Type,
    compute: &dyn Fn(&mut Builder<'_>, [Value; N]) -> Value,
) -> Value {
    let Some(vector) = ty.cast::<VectorType>() else { return compute(b, operands) };
    let mut result = poison(b, ty);
    for index in 0..vector.shape()[0] {
        let index = word(b, index);
        let lanes = operands.map(|operand| b.create_value(llvm::ExtractElementOp::build(operand, index)));
        let lane = compute(b, lanes);
        result = b.create_value(llvm::InsertElementOp::build(result, lane, index));
    }
    result
}

/// Creates the `llvm` op `name`, with the flags that `source` has. It must have a field for each of them.
pub(crate) fn create_with_flags(b: &mut Builder<'_>, name: OpName, source: Op, operands: &[Value], ty: Type) -> Value {
    let mut state = OpState::new(name, b.location());
    state.add_operands(operands.iter().copied()).add_result_types([ty]);
    for &property in source.properties(b).iter().flatten() {
        if let Some(flags) = arith::Overflow::read(property) {
            if !flags.is_empty() {
                state.set_attr("overflowFlags", llvm::Overflow::store(overflow(flags)));
            }
        } else if let Some(flags) = arith::FastMath::read(property) {
            if !flags.is_empty() {
                state.set_attr("fastmathFlags", llvm::FastMath::store(fast_math(flags)));
            }
        } else if property == Attribute::unit() {
            state.set_attr("isExact", property);
        }
    }
    b.create_from(state).results(b)[0]
}

fn translate<A: Enum + Copy, B: Enum + Copy>(flags: Flags<A>, pairs: &[(A, B)]) -> Flags<B> {
    let present = pairs.iter().filter(|&&(flag, _)| flags.contains(flag));
    present.fold(Flags::default(), |all, &(_, flag)| all | flag)
}

fn overflow(flags: Flags<arith::Overflow>) -> Flags<llvm::Overflow> {
    translate(flags, &[(arith::Overflow::Nsw, llvm::Overflow::Nsw), (arith::Overflow::Nuw, llvm::Overflow::Nuw)])
}

pub(crate) fn fast_math(flags: Flags<arith::FastMath>) -> Flags<llvm::FastMath> {
    use arith::FastMath as From;
    use llvm::FastMath as To;
    let pairs = [
        (From::Reassoc, To::Reassoc),
        (From::Nnan, To::Nnan),
        (From::Ninf, To::Ninf),
        (From::Nsz, To::Nsz),
        (From::Arcp, To::Arcp),
        (From::Contract, To::Contract),
        (From::Afn, To::Afn),
    ];
    translate(flags, &pairs)
}
