//! Computing with constant operands, element by element.

use opdef::attributes::{AttrKind, DenseElementsAttr};
use opdef::num::{ApFloat, ApInt, FloatKind, Rounding};
use opdef::prelude::*;
use opdef::types::{IntegerType, ShapedType};
use opdef_ub::is_poison;

/// Wider integers are not folded. A result could take minutes to print, and have too many digits to read back.
const MAX_WIDTH: u32 = 1 << 16;

/// An element of a constant, as a computation takes or returns it: an [`ApInt`] or an [`ApFloat`].
pub trait Number: Sized {
    /// Reads the `bits` of an element of type `ty`. `None` if `Self` cannot hold elements of that type.
    fn from_bits(ty: Type, bits: ApInt) -> Option<Self>;

    /// The bits to store in the result.
    fn into_bits(self) -> ApInt;
}

impl Number for ApInt {
    fn from_bits(_: Type, bits: ApInt) -> Option<Self> {
        Some(bits)
    }

    fn into_bits(self) -> ApInt {
        self
    }
}

impl Number for ApFloat {
    fn from_bits(ty: Type, bits: ApInt) -> Option<Self> {
        Some(Self::from_int_bits(ty.float_kind()?, &bits))
    }

    fn into_bits(self) -> ApInt {
        self.to_int_bits()
    }
}

/// The bits of a constant.
enum Bits {
    /// Of a scalar, or of every element.
    Same(ApInt),
    Each(Vec<ApInt>),
}

impl Bits {
    fn of(constant: Attribute) -> Option<Self> {
        match constant.kind() {
            AttrKind::Integer { value, .. } => Some(Self::Same(value.clone())),
            AttrKind::Float(value) => Some(Self::Same(value.to_int_bits())),
            _ => match constant.cast::<ElementsAttr>()?.to_dense()? {
                splat if splat.is_splat() => splat.stored_bits().next().map(Self::Same),
                dense => Some(Self::Each(dense.stored_bits().collect())),
            },
        }
    }

    fn get(&self, index: usize) -> Option<ApInt> {
        match self {
            Self::Same(bits) => Some(bits.clone()),
            Self::Each(all) => all.get(index).cloned(),
        }
    }

    fn len(&self) -> Option<usize> {
        if let Self::Each(all) = self { Some(all.len()) } else { None }
    }
}

/// The constant of `result`'s type that `compute` makes from the corresponding elements of `operands`.
///
/// A scalar or splat operand supplies the same element at every position. Every other operand must have the shape of
/// `result`.
///
/// Returns `None` if an operand is poison or is not constant, if `compute` returns `None` for any element, or if the
/// result's integers are wider than 65,536 bits.
pub fn elementwise<const N: usize, A: Number, R: Number>(
    ir: &Ir,
    operands: [Value; N],
    result: Value,
    compute: impl Fn([A; N]) -> Option<R>,
) -> Option<Attribute> {
    let constants = all(operands.map(|operand| operand.constant(ir)))?;
    let inputs = all(constants.map(Bits::of))?;
    let element_types = operands.map(|operand| operand.ty(ir).element_type_or_self());
    let at = |index| {
        let numbers = std::array::from_fn(|n| A::from_bits(element_types[n], inputs[n].get(index)?));
        compute(all(numbers)?).map(R::into_bits)
    };
    let ty = result.ty(ir);
    if ty.element_type_or_self().cast::<IntegerType>().is_some_and(|integer| integer.width() > MAX_WIDTH) {
        return None;
    }
    match (ty.cast::<ShapedType>(), ty.float_kind()) {
        (Some(shaped), _) => {
            let bits: Option<Vec<_>> = (0..inputs.iter().find_map(Bits::len).unwrap_or(1)).map(at).collect();
            DenseElementsAttr::from_bits(shaped, &bits?).map(Into::into)
        }
        (None, Some(kind)) => Some(FloatAttr::new(ApFloat::from_int_bits(kind, &at(0)?)).into()),
        (None, None) => Some(IntegerAttr::new(ty, at(0)?).into()),
    }
}

fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("each was checked")))
}

/// The poison attribute of the first of `operands` that is a poison constant.
pub fn poison(ir: &Ir, operands: &[Value]) -> Option<Attribute> {
    operands.iter().filter_map(|operand| operand.constant(ir)).find(|&constant| is_poison(constant))
}

/// The constant value of the result of `op` at `index`: poison if any operand is poison, and otherwise what
/// [`elementwise`] computes from the first `N` operands.
///
/// Use it for an op with several results, or with more than two operands.
pub fn result<const N: usize, A: Number, R: Number>(
    ir: &Ir,
    op: Op,
    index: usize,
    compute: impl Fn([A; N]) -> Option<R>,
) -> Option<Attribute> {
    let operands = op.operands(ir);
    poison(ir, operands).or_else(|| elementwise(ir, *operands.first_chunk()?, *op.results(ir).get(index)?, compute))
}

/// Folds an op with one operand and one result, whose element types may differ. Poison folds to poison.
pub fn unary<A: Number, R: Number>(ir: &Ir, op: Op, compute: impl Fn(A) -> Option<R>) -> Option<Folded> {
    result(ir, op, 0, |[a]| compute(a)).map(Folded::from)
}

/// Folds an op with two integer or `index` operands and one result. Poison folds to poison.
pub fn integers(ir: &Ir, op: Op, compute: impl Fn(&ApInt, &ApInt) -> Option<ApInt>) -> Option<Folded> {
    result(ir, op, 0, |[a, b]| compute(&a, &b)).map(Folded::from)
}

/// Folds an op with two float operands and one result, all of one format. Poison folds to poison.
///
/// The op is not folded if its format has nothing to round the result to, as with `0 / 0` where there is no NaN. To
/// find that out, `compute` may also be called with the operands widened to `f128`.
pub fn floats(ir: &Ir, op: Op, compute: impl Fn(ApFloat, ApFloat) -> ApFloat) -> Option<Folded> {
    let widen = |number: ApFloat| number.convert(FloatKind::F128, Rounding::NearestEven).0;
    let checked = |[a, b]: [ApFloat; 2]| {
        let has_result = a.kind().has_infinity() || compute(widen(a), widen(b)).can_round_to(a.kind());
        has_result.then(|| compute(a, b))
    };
    result(ir, op, 0, checked).map(Folded::from)
}
