//! Tensors and vectors as values.

use std::sync::Arc;

use opdef::attributes::{ArrayAttr, DenseElementsAttr, ElementsAttr};
use opdef::num::ApFloat;
use opdef::types::{ShapedType, VectorType};
use opdef::{Attribute, Type, Value};

use crate::{Datum, Fault, Machine, Outcome};

/// The shape and the elements of a tensor or a vector. [`Machine::tensor`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tensor {
    shape: Arc<[i64]>,
    elements: Arc<Vec<Datum>>,
}

impl Tensor {
    /// `elements` are in row-major order, and as many as `shape` holds.
    pub(crate) fn new(shape: &[i64], elements: Vec<Datum>) -> Self {
        Self { shape: shape.into(), elements: Arc::new(elements) }
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// The elements in row-major order.
    pub fn elements(&self) -> &[Datum] {
        &self.elements
    }

    /// The element at `index`.
    ///
    /// # Errors
    ///
    /// Undefined behaviour, if the index is out of bounds.
    pub fn get(&self, index: &[i64]) -> Outcome<&Datum> {
        Ok(&self.elements[self.position(index)?])
    }

    /// Replaces the element at `index`. Clones of the tensor keep the old one.
    ///
    /// # Errors
    ///
    /// Undefined behaviour, if the index is out of bounds.
    pub fn set(&mut self, index: &[i64], element: Datum) -> Outcome<()> {
        let position = self.position(index)?;
        Arc::make_mut(&mut self.elements)[position] = element;
        Ok(())
    }

    /// The same elements in another shape.
    ///
    /// # Errors
    ///
    /// Undefined behaviour, if that shape holds another number of elements.
    pub fn reshape(&self, shape: &[i64]) -> Outcome<Self> {
        if element_count(shape)? != self.elements.len() as u64 {
            return Err(Fault::undefined(format_args!("the shape {:?} cannot become {shape:?}", self.shape)));
        }
        Ok(Self { shape: shape.into(), elements: Arc::clone(&self.elements) })
    }

    fn position(&self, index: &[i64]) -> Outcome<usize> {
        check_bounds(index, &self.shape)?;
        Ok(index.iter().zip(self.shape()).fold(0, |position, (&at, &size)| position * size as usize + at as usize))
    }
}

pub(crate) fn check_bounds(index: &[i64], shape: &[i64]) -> Outcome<()> {
    if index.len() == shape.len() && index.iter().zip(shape).all(|(at, &size)| (0..size).contains(at)) {
        return Ok(());
    }
    Err(Fault::undefined(format_args!("the index {index:?} is out of bounds for the shape {shape:?}")))
}

/// The number of elements in `shape`, saturating. A negative size is undefined behaviour.
pub(crate) fn element_count(shape: &[i64]) -> Outcome<u64> {
    shape.iter().try_fold(1_u64, |count, &size| match u64::try_from(size) {
        Ok(size) => Ok(count.saturating_mul(size)),
        Err(_) => Err(Fault::undefined(format_args!("the size {size} is negative"))),
    })
}

/// Every index of `shape`, in row-major order.
///
/// ```
/// assert!(opdef_interpret::indices(&[2, 1]).eq([[0, 0], [1, 0]]));
/// ```
pub fn indices(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let first = shape.iter().all(|&size| size > 0).then(|| vec![0; shape.len()]);
    std::iter::successors(first, move |index| {
        let carried = index.iter().zip(shape).rposition(|(at, size)| at + 1 < *size)?;
        let mut next = index.clone();
        next[carried] += 1;
        next[carried + 1..].fill(0);
        Some(next)
    })
}

impl Machine<'_> {
    /// A tensor or vector whose elements `element` computes from their indices, in row-major order.
    ///
    /// # Errors
    ///
    /// If a size is negative, the tensor exceeds a limit, or `element` fails.
    pub fn tensor(
        &mut self,
        shape: &[i64],
        mut element: impl FnMut(&mut Self, &[i64]) -> Outcome<Datum>,
    ) -> Outcome<Tensor> {
        let count = element_count(shape)?;
        let mut reserved = 0;
        let mut elements = Vec::new();
        self.check_room(count)?;
        self.take_steps(count)?;
        for index in indices(shape) {
            let datum = element(self, &index)?;
            reserved += crate::typing::weight(&datum);
            self.check_room(reserved)?;
            elements.push(datum);
        }
        Ok(Tensor::new(shape, elements))
    }

    /// Poison of type `ty`. If the shape is static, it is known and only the elements are poison.
    ///
    /// # Errors
    ///
    /// If the value exceeds a limit.
    pub fn poison(&mut self, ty: Type) -> Outcome<Datum> {
        match value_shape(ty) {
            Some(shape) => Ok(self.tensor(shape, |_, _| Ok(Datum::Poison))?.into()),
            None => Ok(Datum::Poison),
        }
    }

    /// The value of a constant: an integer, a float, a tensor, or else [`Datum::Attribute`].
    ///
    /// # Errors
    ///
    /// If the elements of a tensor are not at hand, or exceed a limit.
    pub fn constant(&mut self, constant: Attribute) -> Outcome<Datum> {
        let Some(elements) = constant.cast::<ElementsAttr>() else { return Ok(Datum::scalar(constant)) };
        let (Some(dense), Some(shape)) = (elements.to_dense(), elements.ty().ranked_shape()) else {
            return Err(Fault::unsupported("the elements of its constant are not at hand"));
        };
        if is_scalable(*elements.ty()) {
            return Err(Fault::unsupported("the size of a scalable vector is not known"));
        }
        let stored = stored_data(dense);
        // A splat stores one element for all.
        let mut rest = stored.iter().cycle().cloned();
        Ok(self.tensor(shape, |_, _| Ok(rest.next().unwrap_or(Datum::Poison)))?.into())
    }

    /// Applies `scalar` to what `operands` hold, or to each position of those that are tensors or vectors.
    ///
    /// `scalar` gets poison as it gets any other element. Its result is the op's, or an element of that.
    ///
    /// # Errors
    ///
    /// Undefined behaviour if the shapes differ, and whatever `scalar` returns.
    pub fn elementwise<const N: usize>(
        &mut self,
        operands: [Value; N],
        mut scalar: impl FnMut(&mut Self, [&Datum; N]) -> Outcome<Datum>,
    ) -> Outcome<Datum> {
        let data = self.get_all(&operands)?;
        self.map_elements(std::array::from_fn(|position| &data[position]), &mut scalar)
    }

    fn map_elements<const N: usize>(
        &mut self,
        data: [&Datum; N],
        scalar: &mut impl FnMut(&mut Self, [&Datum; N]) -> Outcome<Datum>,
    ) -> Outcome<Datum> {
        let mut shapes = data.iter().filter_map(|datum| match datum {
            Datum::Tensor(tensor) => Some(tensor.shape()),
            _ => None,
        });
        let Some(shape) = shapes.next() else { return scalar(self, data) };
        if let Some(other) = shapes.find(|&other| other != shape) {
            return Err(Fault::undefined(format_args!("the shapes {shape:?} and {other:?} differ")));
        }
        let mut position = 0;
        let mapped = self.tensor(shape, |machine, _| {
            let elements = data.map(|datum| match datum {
                Datum::Tensor(tensor) => &tensor.elements[position],
                _ => datum,
            });
            position += 1;
            machine.map_elements(elements, scalar)
        });
        Ok(mapped?.into())
    }
}

pub(crate) fn is_scalable(ty: Type) -> bool {
    ty.cast::<VectorType>().is_some_and(VectorType::is_scalable)
}

/// The shape of a tensor or vector type, if that is static.
fn value_shape(ty: Type) -> Option<&'static [i64]> {
    if ty.is::<opdef::types::BaseMemRefType>() || is_scalable(ty) {
        return None;
    }
    ty.cast::<ShapedType>().filter(|shaped| shaped.has_static_shape()).map(ShapedType::shape)
}

/// The elements that `dense` stores. Plain numbers are read as bits, since an attribute for each would be interned.
fn stored_data(dense: DenseElementsAttr) -> Vec<Datum> {
    let element = dense.ty().element();
    if let Some(kind) = element.float_kind() {
        return dense.stored_bits().map(|bits| ApFloat::from_int_bits(kind, &bits).into()).collect();
    }
    if element.is_int_or_index() {
        return dense.stored_bits().map(Datum::from).collect();
    }
    let datum = |element: Attribute| match element.cast::<ArrayAttr>() {
        Some(parts) => Datum::Tuple(parts.elements().iter().copied().map(Datum::scalar).collect()),
        None => Datum::scalar(element),
    };
    dense.stored_elements().map(datum).collect()
}
