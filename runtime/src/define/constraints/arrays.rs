//! Constraints on arrays, dense arrays and constants of shaped types.

use std::fmt;
use std::marker::PhantomData;

use super::attrs::{all_of, class, such_that, typed};
use super::declare::{attr_constraints, base_constraints, constraint_type};
use super::{
    AnyI, AnyInteger, AnyTypeOf, AttrClass, AttrConstraint, AttrConstraintDef, AttrForm, AttrSyntax, DictionaryAttr,
    F32, F32Attr, F64, F64Attr, I, I8Attr, I16Attr, I32Attr, I64Attr, Index, LocationAttr, ShapedOf, Stores, StrAttr,
    TypeConstraint,
};
use crate::attributes::{
    AffineMapAttr, ArrayAttr, AttrKind, BoolAttr, DenseArray, DenseBoolArrayAttr, DenseElementsAttr, DenseI32ArrayAttr,
    DenseI64ArrayAttr, DenseLayout, ElementsAttr, FlatSymbolRefAttr, SymbolRefAttr, TypeAttr,
};
use crate::{AttrView, Attribute, Type};

/// The elements of an array attribute, each read as `C` reads it.
pub struct ArrayOf<C>(&'static [Attribute], PhantomData<fn() -> C>);

impl<C: AttrConstraint> ArrayOf<C> {
    /// The elements as attributes.
    pub fn attrs(self) -> &'static [Attribute] {
        self.0
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        self.0.len()
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The element at `index`.
    pub fn get(self, index: usize) -> Option<C::Value> {
        C::read(*self.0.get(index)?)
    }

    /// The elements in order.
    pub fn iter(self) -> <Self as IntoIterator>::IntoIter {
        self.0.iter().map(|&attr| C::read(attr).unwrap_or_else(C::placeholder))
    }
}

impl<C: AttrConstraint> IntoIterator for ArrayOf<C> {
    type Item = C::Value;
    type IntoIter = std::iter::Map<std::slice::Iter<'static, Attribute>, fn(&Attribute) -> C::Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<C> Clone for ArrayOf<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for ArrayOf<C> {}

impl<C> Default for ArrayOf<C> {
    fn default() -> Self {
        Self(&[], PhantomData)
    }
}

impl<C> fmt::Debug for ArrayOf<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

constraint_type! {
    /// An array whose elements all meet `C`: ODS's `TypedArrayAttrBase`.
    ArrayAttrOf<C>[]
}

impl<C: AttrConstraint> AttrConstraint for ArrayAttrOf<C> {
    type Value = ArrayOf<C>;
    const DEF: &'static AttrConstraintDef =
        &AttrConstraintDef::new(AttrForm::Elements(C::DEF)).described_by(&|| format!("array of {}", C::DEF.summary()));

    fn read(attr: Attribute) -> Option<ArrayOf<C>> {
        attr.cast().map(|array: ArrayAttr| ArrayOf(array.elements(), PhantomData))
    }

    fn placeholder() -> ArrayOf<C> {
        ArrayOf::default()
    }
}

impl<C> Stores<Attribute> for ArrayAttrOf<C> {
    fn store(value: Attribute) -> Attribute {
        value
    }
}

impl<T, C: Stores<T>> Stores<Vec<T>> for ArrayAttrOf<C> {
    fn store(values: Vec<T>) -> Attribute {
        Attribute::array(&values.into_iter().map(C::store).collect::<Vec<_>>())
    }
}

impl<T: Clone, C: Stores<T>> Stores<&[T]> for ArrayAttrOf<C> {
    fn store(values: &[T]) -> Attribute {
        Self::store(values.to_vec())
    }
}

impl<T, C: Stores<T>, const N: usize> Stores<[T; N]> for ArrayAttrOf<C> {
    fn store(values: [T; N]) -> Attribute {
        Attribute::array(&values.map(C::store))
    }
}

impl<C> Stores<ArrayOf<C>> for ArrayAttrOf<C> {
    fn store(values: ArrayOf<C>) -> Attribute {
        Attribute::array(values.0)
    }
}

macro_rules! typed_arrays {
    ($($name:ident of $element:ident $summary:literal,)*) => {
        attr_constraints! {$(
            #[doc = concat!("An array whose elements all meet [`", stringify!($element), "`].")]
            $name -> ArrayAttrOf<$element> = ArrayAttrOf::<$element>::DEF.described($summary);
        )*}
    };
}

typed_arrays! {
    AffineMapArrayAttr of AffineMapAttr "AffineMap array attribute",
    BoolArrayAttr of BoolAttr "1-bit boolean array attribute",
    DictArrayAttr of DictionaryAttr "Array of dictionary attributes",
    F32ArrayAttr of F32Attr "32-bit float array attribute",
    F64ArrayAttr of F64Attr "64-bit float array attribute",
    FlatSymbolRefArrayAttr of FlatSymbolRefAttr "flat symbol ref array attribute",
    I32ArrayAttr of I32Attr "32-bit integer array attribute",
    I64ArrayAttr of I64Attr "64-bit integer array attribute",
    IndexListArrayAttr of I64ArrayAttr "Array of 64-bit integer array attributes",
    LocationArrayAttr of LocationAttr "location array attribute",
    StrArrayAttr of StrAttr "string array attribute",
    SymbolRefArrayAttr of SymbolRefAttr "symbol ref array attribute",
    TypeArrayAttr of TypeAttr "type array attribute",
}

/// Makes the view of a list a constraint that reads a slice, and stores slices, arrays and vectors.
macro_rules! slices {
    ($($view:ident.$get:ident() -> $element:ty = $def:expr;)*) => {$(
        base_constraints! {
            $view = $def, read &'static [$element] = |attr| attr.cast().map($view::$get), or &[],
                store $view = Attribute::from, store &[$element] = $view::new,
                store Vec<$element> = |values: Vec<_>| $view::new(&values),
                store &Vec<$element> = |values: &Vec<_>| $view::new(values);
        }

        impl<const N: usize> Stores<[$element; N]> for $view {
            fn store(values: [$element; N]) -> Attribute {
                $view::new(&values).into()
            }
        }
    )*};
}

/// The descriptor of the dense arrays of an exact type.
macro_rules! dense_array {
    ($element:ty, $text:literal) => {
        dense_array!(
            $element,
            $text,
            all_of(&[
                &class(AttrClass::DENSE_ARRAY),
                &such_that(&|attr| dense(attr).is_some_and(|array| <$element>::DEF.accepts(array.element()))),
            ])
        )
    };
    ($element:ty, $text:literal, $def:expr) => {
        $def.described(concat!($text, " dense array attribute")).spelled(AttrSyntax::DenseArray(<$element>::DEF))
    };
}

slices! {
    ArrayAttr.elements() -> Attribute = class(AttrClass::ARRAY).described("array attribute");
    DenseBoolArrayAttr.values() -> bool = dense_array!(I<1>, "i1");
    DenseI32ArrayAttr.values() -> i32 = dense_array!(I<32>, "i32", class(AttrClass::DENSE_I32_ARRAY));
    DenseI64ArrayAttr.values() -> i64 = dense_array!(I<64>, "i64", class(AttrClass::DENSE_I64_ARRAY));
}

pub(crate) fn dense(attr: Attribute) -> Option<DenseArray<'static>> {
    if let AttrKind::DenseArray(array) = attr.kind() { Some(array) } else { None }
}

/// The element at `index`, as an attribute.
pub(super) fn dense_element(array: DenseArray<'_>, index: usize) -> Option<Attribute> {
    Some(match array {
        DenseArray::Bool(values) => Attribute::bool(*values.get(index)?),
        DenseArray::I32(values) => Attribute::integer(Type::I32, (*values.get(index)?).into()),
        DenseArray::I64(values) => Attribute::integer(Type::I64, *values.get(index)?),
        DenseArray::Other { element, data, .. } => {
            let layout = DenseLayout::of(element)?;
            layout.read(data.chunks_exact(layout.scalar_bytes()).nth(index)?)
        }
    })
}

/// Declares constraints on dense arrays that are stored as bytes, which accessors copy into a vector.
macro_rules! packed_arrays {
    ($($name:ident $ty:ty, $text:literal, $scalar:ident, $element:ty;)*) => {$(
        constraint_type! {
            #[doc = concat!("`array<", $text, ": ..>`")]
            $name<>[]
        }

        base_constraints! {
            $name = dense_array!($ty, $text),
                read Vec<$element> = |attr| {
                    let array = dense(attr)?;
                    (0..array.len()).map(|index| $scalar::read(dense_element(array, index)?)).collect()
                },
                or Vec::new(),
                store &[$element] = |values: &[$element]| {
                    let data: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
                    let element = <$ty>::DEF.exact().unwrap_or(Type::I8);
                    Attribute::dense_array(DenseArray::Other { element, len: values.len(), data: &data })
                },
                store Vec<$element> = |values: Vec<_>| <$name as Stores<&[$element]>>::store(&values);
        }

        impl<const N: usize> Stores<[$element; N]> for $name {
            fn store(values: [$element; N]) -> Attribute {
                Self::store(&values[..])
            }
        }
    )*};
}

packed_arrays! {
    DenseI8ArrayAttr I<8>, "i8", I8Attr, i8;
    DenseI16ArrayAttr I<16>, "i16", I16Attr, i16;
    DenseF32ArrayAttr F32, "f32", F32Attr, f32;
    DenseF64ArrayAttr F64, "f64", F64Attr, f64;
}

base_constraints! {
    ElementsAttr = class(AttrClass::ELEMENTS).described("constant vector/tensor attribute"),
        read ElementsAttr = Attribute::cast, or AttrView::placeholder(),
        store ElementsAttr = Attribute::from, store DenseElementsAttr = Attribute::from;
    DenseElementsAttr = class(AttrClass::DENSE_NUMBERS.or(AttrClass::DENSE_STRINGS)).described("dense elements attribute"),
        read DenseElementsAttr = Attribute::cast, or AttrView::placeholder(),
        store DenseElementsAttr = Attribute::from;
}

attr_constraints! {
    /// `dense<..>` of numbers whose type meets `E`.
    ElementsAttrOf<E: TypeConstraint> -> DenseElementsAttr =
        all_of(&[&class(AttrClass::DENSE_NUMBERS), &typed::<ShapedOf<E>>()])
            .described_by(&|| format!("{} elements attribute", E::DEF.summary()));
    /// `dense<..>` of integers of any type.
    AnyIntElementsAttr -> DenseElementsAttr =
        ElementsAttrOf::<AnyTypeOf<AnyInteger, Index>>::DEF.described("integer elements attribute");
    /// `dense<..>` of strings.
    StringElementsAttr -> DenseElementsAttr = class(AttrClass::DENSE_STRINGS).described("string elements attribute");
}

/// `dense<..>` of `index`.
pub type IndexElementsAttr = ElementsAttrOf<Index>;
/// `dense<..>` of `i32`.
pub type I32ElementsAttr = ElementsAttrOf<I<32>>;
/// `dense<..>` of `i64`.
pub type I64ElementsAttr = ElementsAttrOf<I<64>>;
/// `dense<..>` of `f64`.
pub type F64ElementsAttr = ElementsAttrOf<F64>;
/// `dense<..>` of integers of `N` bits and any signedness.
pub type IntElementsAttrOf<const N: u32> = ElementsAttrOf<AnyI<N>>;
