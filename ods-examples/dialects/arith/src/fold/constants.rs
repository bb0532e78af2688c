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

    /// Like [`from_bits`](Self::from_bits), for a type of up to 64 bits.
    #[inline]
    fn from_word(ty: Type, word: u64) -> Option<Self> {
        Self::from_bits(ty, ApInt::from_i64(ty.storage_width()?, word.cast_signed()))
    }

    /// Like [`into_bits`](Self::into_bits), for a number of up to 64 bits.
    #[inline]
    fn into_word(self) -> u64 {
        self.into_bits().low_u64()
    }
}

impl Number for ApInt {
    #[inline]
    fn from_bits(_: Type, bits: ApInt) -> Option<Self> {
        Some(bits)
    }

    #[inline]
    fn into_bits(self) -> ApInt {
        self
    }
}

impl Number for ApFloat {
    #[inline]
    fn from_bits(ty: Type, bits: ApInt) -> Option<Self> {
        Some(Self::from_int_bits(ty.float_kind()?, &bits))
    }

    #[inline]
    fn into_bits(self) -> ApInt {
        self.to_int_bits()
    }

    #[inline(always)]
    fn from_word(ty: Type, word: u64) -> Option<Self> {
        Some(Self::from_bits(ty.float_kind()?, word.into()))
    }

    #[inline]
    fn into_word(self) -> u64 {
        self.to_bits() as u64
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
    compute: impl Fn([A; N]) -> Option<R> + Sync,
) -> Option<Attribute> {
    let constants = try_from_fn::<_, N>(|n| operands[n].constant(ir))?;
    let ty = result.ty(ir);
    if ty.element_type_or_self().cast::<IntegerType>().is_some_and(|integer| integer.width() > MAX_WIDTH) {
        return None;
    }
    let types = operands.map(|operand| operand.ty(ir).element_type_or_self());
    if let Some(shaped) = ty.cast::<ShapedType>().filter(|shaped| shaped.element().storage_width() <= Some(u64::BITS))
        && let Some(dense) = try_from_fn::<_, N>(|n| constants[n].cast::<DenseElementsAttr>())
        && let Some(words) = try_from_fn::<_, N>(|n| dense[n].words())
        && dense.iter().all(|dense| dense.ty().shape() == shaped.shape())
    {
        let len = dense.iter().find(|dense| !dense.is_splat()).map_or(1, |dense| dense.len() as usize);
        let word_at = |index| Some(compute(try_from_fn(|n| A::from_word(types[n], words[n](index)))?)?.into_word());
        return DenseElementsAttr::from_words(shaped, len, ir.context().is_threading_enabled(), word_at)
            .map(Into::into);
    }

    let inputs = try_from_fn::<_, N>(|n| Bits::of(constants[n]))?;
    let bits_at = |index| compute(try_from_fn(|n| A::from_bits(types[n], inputs[n].get(index)?))?).map(R::into_bits);
    match (ty.cast::<ShapedType>(), ty.float_kind()) {
        (Some(shaped), _) => {
            let bits: Option<Vec<_>> = (0..inputs.iter().find_map(Bits::len).unwrap_or(1)).map(bits_at).collect();
            DenseElementsAttr::from_bits(shaped, &bits?).map(Into::into)
        }
        (None, Some(kind)) => Some(FloatAttr::new(ApFloat::from_int_bits(kind, &bits_at(0)?)).into()),
        (None, None) => Some(IntegerAttr::new(ty, bits_at(0)?).into()),
    }
}

/// The array of the items, if there is one at each index.
#[inline(always)]
fn try_from_fn<T, const N: usize>(item: impl Fn(usize) -> Option<T>) -> Option<[T; N]> {
    let mut items = [const { None }; N];
    for (index, place) in items.iter_mut().enumerate() {
        *place = Some(item(index)?);
    }
    Some(items.map(|item| item.expect("each was set")))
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
    compute: impl Fn([A; N]) -> Option<R> + Sync,
) -> Option<Attribute> {
    let operands = op.operands(ir);
    // Most ops end here.
    if operands.iter().all(|operand| operand.constant(ir).is_none()) {
        return None;
    }
    poison(ir, operands).or_else(|| elementwise(ir, *operands.first_chunk()?, *op.results(ir).get(index)?, compute))
}

/// Folds an op with one operand and one result, whose element types may differ. Poison folds to poison.
pub fn unary<A: Number, R: Number>(ir: &Ir, op: Op, compute: impl Fn(A) -> Option<R> + Sync) -> Option<Folded> {
    result(ir, op, 0, |[a]| compute(a)).map(Folded::from)
}

/// Folds an op with two integer or `index` operands and one result. Poison folds to poison.
pub fn integers(ir: &Ir, op: Op, compute: impl Fn(&ApInt, &ApInt) -> Option<ApInt> + Sync) -> Option<Folded> {
    result(ir, op, 0, |[a, b]| compute(&a, &b)).map(Folded::from)
}

/// Folds an op with two float operands and one result, all of one format. Poison folds to poison.
///
/// The op is not folded if its format has nothing to round the result to, as with `0 / 0` where there is no NaN. To
/// find that out, `compute` may also be called with the operands widened to `f128`.
pub fn floats(ir: &Ir, op: Op, compute: impl Fn(ApFloat, ApFloat) -> ApFloat + Sync) -> Option<Folded> {
    let widen = |number: ApFloat| number.convert(FloatKind::F128, Rounding::NearestEven).0;
    let has_result = |a: ApFloat, b| compute(widen(a), widen(b)).can_round_to(a.kind());
    let checked = |[a, b]: [ApFloat; 2]| {
        if a.kind().has_infinity() || has_result(a, b) { Some(compute(a, b)) } else { None }
    };
    result(ir, op, 0, checked).map(Folded::from)
}
