//! The struct that stands for a ranked memref: two pointers, an offset, and the size and stride of each dimension.
//!
//! The struct holds every number, but one that the type gives is read from the type.

use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType};
use opdef_llvm::{self as llvm, GepIndex, NoWrap};

use super::{Base, element_type};
use crate::build::{advance, aggregate, insert, member, product, sum, word};
use crate::types::{self, address_space, lowered, pointer};

pub(super) const OFFSET: i64 = 2;
pub(super) const SIZES: i64 = 3;
const STRIDES: i64 = 4;

/// A ranked memref that is being lowered, for the patterns of [`ToLlvm`](crate::ToLlvm). Its numbers are `i64`s.
#[derive(Clone, Debug)]
pub struct Descriptor {
    packed: Value,
    element: Type,
    address_space: u32,
    offset: i64,
    shape: &'static [i64],
    strides: Vec<i64>,
}

impl Descriptor {
    /// That of `memref`. `None`, with nothing created, if that is no ranked memref or has no LLVM type.
    pub fn of(rewriter: &mut Rewriter<'_>, memref: Value) -> Option<Self> {
        let ty = memref.ty(rewriter).cast::<MemRefType>()?;
        lowered(ty.into(), rewriter.type_converter()?)?;
        let (strides, offset) = ty.strides_and_offset()?;
        let address_space = address_space(ty.into())?;
        let element = element_type(rewriter, memref);
        Some(Self { packed: rewriter.converted(memref), element, address_space, offset, shape: ty.shape(), strides })
    }

    /// The LLVM type of an element.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The size of dimension `dim`.
    ///
    /// # Panics
    ///
    /// If there is no such dimension.
    pub fn size(&self, builder: &mut Builder<'_>, dim: usize) -> Mixed {
        self.number(builder, self.shape[dim], &[SIZES, dim as i64])
    }

    /// How many elements lie between two neighbours along dimension `dim`.
    ///
    /// # Panics
    ///
    /// If there is no such dimension.
    pub fn stride(&self, builder: &mut Builder<'_>, dim: usize) -> Mixed {
        self.number(builder, self.strides[dim], &[STRIDES, dim as i64])
    }

    /// The address of the element at `indices`, which are `i64`s. It is poison if that lies outside the buffer.
    ///
    /// # Panics
    ///
    /// Unless there is one index for each dimension.
    pub fn address(&self, builder: &mut Builder<'_>, indices: &[Value]) -> Value {
        let base = self.base(builder, Base::Aligned);
        let distance = self.distance(builder, indices);
        if distance == Mixed::Static(0) {
            return base;
        }
        let distance = GepIndex::Dynamic(word(builder, distance));
        let address = llvm::GEPOp::with_indices(base, self.element, &[distance]).no_wrap(NoWrap::Inbounds);
        builder.create_value(address.returning(pointer(self.address_space)))
    }

    /// How many elements after the aligned pointer the one at `indices` lies.
    pub(super) fn distance(&self, b: &mut Builder<'_>, indices: &[Value]) -> Mixed {
        assert_eq!(indices.len(), self.shape.len(), "there must be one index for each dimension");
        let mut distance = self.offset(b);
        for (dim, &index) in indices.iter().enumerate() {
            let stride = self.stride(b, dim);
            let term = product(b, index, stride);
            distance = sum(b, distance, term);
        }
        distance
    }

    fn number(&self, b: &mut Builder<'_>, typed: i64, position: &[i64]) -> Mixed {
        if typed == DYNAMIC { member(b, self.packed, position, Type::I64).into() } else { typed.into() }
    }

    pub(super) fn base(&self, b: &mut Builder<'_>, which: Base) -> Value {
        member(b, self.packed, &[which as i64], pointer(self.address_space))
    }

    pub(super) fn offset(&self, b: &mut Builder<'_>) -> Mixed {
        self.number(b, self.offset, &[OFFSET])
    }

    /// The address of the element whose indices are all zero, or where it would be.
    pub(super) fn start(&self, b: &mut Builder<'_>) -> Value {
        let base = self.base(b, Base::Aligned);
        let offset = self.offset(b);
        advance(b, base, self.element, offset)
    }

    pub(super) fn sizes(&self, b: &mut Builder<'_>) -> Vec<Mixed> {
        (0..self.shape.len()).map(|dim| self.size(b, dim)).collect()
    }

    pub(super) fn unpack(&self, b: &mut Builder<'_>) -> Fields {
        let allocated = self.base(b, Base::Allocated);
        let aligned = self.base(b, Base::Aligned);
        let offset = self.offset(b);
        let sizes = self.sizes(b);
        let strides = (0..self.shape.len()).map(|dim| self.stride(b, dim)).collect();
        Fields { allocated, aligned, layout: Layout { offset, sizes, strides } }
    }
}

/// Where the elements of a memref lie.
pub(super) struct Layout {
    pub(super) offset: Mixed,
    pub(super) sizes: Vec<Mixed>,
    pub(super) strides: Vec<Mixed>,
}

impl Layout {
    /// The layout of elements that follow each other in row-major order.
    pub(super) fn contiguous(b: &mut Builder<'_>, sizes: Vec<Mixed>) -> Self {
        let mut strides = vec![Mixed::Static(1); sizes.len()];
        for dim in (1..sizes.len()).rev() {
            strides[dim - 1] = product(b, strides[dim], sizes[dim]);
        }
        Self { offset: 0.into(), sizes, strides }
    }
}

/// How many elements a memref of `sizes` has.
pub(super) fn element_count(b: &mut Builder<'_>, sizes: &[Mixed]) -> Mixed {
    sizes.iter().fold(1.into(), |count, &size| product(b, count, size))
}

/// The descriptor of a memref at `buffer`, whose type `ty` gives all its numbers.
pub(crate) fn static_descriptor(b: &mut Builder<'_>, ty: MemRefType, buffer: Value) -> Value {
    let (strides, offset) = ty.strides_and_offset().unwrap_or_default();
    let [sizes, strides] = [ty.shape(), &strides].map(|numbers| numbers.iter().copied().map(Mixed::Static).collect());
    Fields { allocated: buffer, aligned: buffer, layout: Layout { offset: offset.into(), sizes, strides } }.pack(b)
}

/// A descriptor, field by field.
pub(super) struct Fields {
    pub(super) allocated: Value,
    pub(super) aligned: Value,
    pub(super) layout: Layout,
}

impl Fields {
    pub(super) fn pack(&self, b: &mut Builder<'_>) -> Value {
        let Layout { offset, sizes, strides } = &self.layout;
        let space = self.aligned.ty(b).cast::<llvm::PointerType>().map_or(0, |pointer| pointer.address_space);
        let offset = word(b, *offset);
        let mut packed = aggregate(b, types::descriptor(sizes.len(), space), &[self.allocated, self.aligned, offset]);
        for (list, numbers) in [(SIZES, sizes), (STRIDES, strides)] {
            for (&number, dim) in numbers.iter().zip(0..) {
                let number = word(b, number);
                packed = insert(b, packed, &[list, dim], number);
            }
        }
        packed
    }

    /// Replaces `op` with the memref that this describes.
    pub(super) fn replace(&self, rw: &mut Rewriter<'_>, op: Op) -> Option<()> {
        let packed = self.pack(rw);
        rw.replace(op, packed)
    }
}
