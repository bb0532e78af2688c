//! How a value of each type lies in memory and in registers.
//!
//! In registers a value is a flat list of parts. An aggregate has those of its members, in order. A vector of whole
//! 128-bit registers has those, and any other vector has one part for each lane.

use std::rc::Rc;

use cranelift_codegen::ir as clif;
use opdef::types::VectorType;
use opdef::{Ir, Type, Value, stack};
use opdef_llvm::layout::{Layout, field_offsets};
use opdef_llvm::{ArrayType, GEPOp, GepIndex, PointerType, StructType};
use rustc_hash::FxHashMap;

use crate::scalar::Scalar;

/// A larger value may lie in memory, but cannot be an operand.
pub(crate) const MAX_PARTS: usize = 4096;
pub(crate) const VECTOR_BITS: u32 = 128;

pub(crate) struct Shape {
    pub(crate) layout: Layout,
    pub(crate) kind: Kind,
    /// `None` if there would be too many.
    pub(crate) parts: Option<Vec<Part>>,
}

pub(crate) enum Kind {
    Scalar(Scalar),
    Vector(Vector),
    Array(Rc<Shape>, u64),
    Struct(Vec<Member>),
}

#[derive(Clone, Copy)]
pub(crate) struct Vector {
    pub(crate) lane: Scalar,
    pub(crate) count: u64,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) shape: Rc<Shape>,
    /// In bytes.
    pub(crate) offset: u64,
    pub(crate) first_part: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Scalar(Scalar),
    Packed(clif::Type),
}

impl Part {
    pub(crate) fn register(self) -> clif::Type {
        match self {
            Self::Scalar(scalar) => scalar.register(),
            Self::Packed(ty) => ty,
        }
    }
}

impl Vector {
    /// The type of its registers, if it fills whole ones.
    pub(crate) fn packed(self) -> Option<clif::Type> {
        let per_register = VECTOR_BITS / self.lane.width();
        if !self.lane.is_native() || !self.count.is_multiple_of(per_register.into()) {
            return None;
        }
        self.lane.register().by(per_register)
    }
}

impl Shape {
    pub(crate) fn part_count(&self) -> usize {
        self.parts.as_ref().map_or(MAX_PARTS + 1, Vec::len)
    }

    /// A field or an element of an aggregate.
    pub(crate) fn member(&self, index: u64) -> Option<Member> {
        match &self.kind {
            Kind::Struct(fields) => fields.get(index as usize).cloned(),
            Kind::Array(element, len) if index < *len => {
                let first_part = (index as usize).saturating_mul(element.part_count());
                Some(Member { shape: element.clone(), offset: index * element.layout.size, first_part })
            }
            _ => None,
        }
    }

    /// The member that `extractvalue` finds at `position`.
    pub(crate) fn nested(self: Rc<Self>, position: &[i64]) -> Option<Member> {
        position.iter().try_fold(Member { shape: self, offset: 0, first_part: 0 }, |outer, &index| {
            let inner = outer.shape.member(index as u64)?;
            let first_part = outer.first_part.saturating_add(inner.first_part);
            Some(Member { shape: inner.shape, offset: outer.offset + inner.offset, first_part })
        })
    }

    /// Visits the scalars and vectors in order, each with its offset in bytes, counted from `offset`.
    pub(crate) fn for_each_leaf(&self, offset: u64, visit: &mut dyn FnMut(u64, &Kind)) {
        if self.layout.size == 0 {
            return;
        }
        stack::grow(|| match &self.kind {
            Kind::Scalar(_) | Kind::Vector(_) => visit(offset, &self.kind),
            Kind::Struct(fields) => fields.iter().for_each(|it| it.shape.for_each_leaf(offset + it.offset, visit)),
            Kind::Array(element, len) => {
                (0..*len).for_each(|index| element.for_each_leaf(offset + index * element.layout.size, visit));
            }
        });
    }
}

/// The shapes that have been worked out so far.
#[derive(Default)]
pub(crate) struct Shapes(FxHashMap<Type, Rc<Shape>>);

/// What a `getelementptr` adds to its base: a constant, and each index that is a value times its stride.
pub(crate) struct Displacement {
    pub(crate) constant: u64,
    pub(crate) terms: Vec<(Value, u64)>,
}

impl Shapes {
    /// The shape of `ty`, or the type in it that is not supported.
    pub(crate) fn of(&mut self, ty: Type) -> Result<Rc<Shape>, Type> {
        if let Some(shape) = self.0.get(&ty) {
            return Ok(shape.clone());
        }
        let kind = stack::grow(|| self.kind_of(ty))?;
        let shape = Rc::new(Shape { layout: Layout::of(ty).ok_or(ty)?, parts: parts_of(&kind), kind });
        self.0.insert(ty, shape.clone());
        Ok(shape)
    }

    fn kind_of(&mut self, ty: Type) -> Result<Kind, Type> {
        if let Some(array) = ty.cast::<ArrayType>() {
            return Ok(Kind::Array(self.of(array.element)?, array.len));
        }
        if let Some(vector) = ty.cast::<VectorType>() {
            let &[count] = vector.shape() else { return Err(ty) };
            return Ok(Kind::Vector(Vector { lane: Scalar::of(vector.element()).ok_or(ty)?, count: count as u64 }));
        }
        let Some(record) = ty.cast::<StructType>() else { return Scalar::of(ty).map(Kind::Scalar).ok_or(ty) };
        let mut fields = Vec::new();
        let mut first_part = 0;
        for (&field, offset) in record.fields.iter().zip(field_offsets(&record).ok_or(ty)?) {
            let shape = self.of(field)?;
            let part_count = shape.part_count();
            fields.push(Member { shape, offset, first_part });
            first_part += part_count;
        }
        Ok(Kind::Struct(fields))
    }

    pub(crate) fn displacement(&mut self, ir: &Ir, op: GEPOp) -> Result<Displacement, Type> {
        let ty = op.elem_type(ir);
        let mut shape = self.of(ty)?;
        let mut displacement = Displacement { constant: 0, terms: Vec::new() };
        for (position, index) in op.indices(ir).enumerate() {
            let (member, stride) = match (&shape.kind, index) {
                _ if position == 0 => (shape.clone(), shape.layout.size),
                (Kind::Array(element, _), _) => (element.clone(), element.layout.size),
                (Kind::Vector(vector), _) => (shape.clone(), vector.lane.register().bytes().into()),
                (Kind::Struct(_), GepIndex::Constant(field)) => {
                    let field = shape.member(field as u64).ok_or(ty)?;
                    displacement.constant = displacement.constant.wrapping_add(field.offset);
                    (field.shape, 0)
                }
                _ => return Err(ty),
            };
            match index {
                GepIndex::Dynamic(value) => displacement.terms.push((value, stride)),
                GepIndex::Constant(count) => {
                    displacement.constant = displacement.constant.wrapping_add(stride.wrapping_mul(count as u64));
                }
            }
            shape = member;
        }
        Ok(displacement)
    }
}

fn parts_of(kind: &Kind) -> Option<Vec<Part>> {
    let repeat = |parts: &[Part], count: u64| {
        let fits = count.saturating_mul(parts.len() as u64) <= MAX_PARTS as u64;
        fits.then(|| parts.repeat(count as usize))
    };
    match kind {
        Kind::Scalar(scalar) => Some(vec![Part::Scalar(*scalar)]),
        Kind::Vector(vector) => match vector.packed() {
            Some(ty) => repeat(&[Part::Packed(ty)], vector.count / u64::from(ty.lane_count())),
            None => repeat(&[Part::Scalar(vector.lane)], vector.count),
        },
        Kind::Array(element, len) => repeat(element.parts.as_ref()?, *len),
        Kind::Struct(fields) if fields.iter().map(|field| field.shape.part_count()).sum::<usize>() > MAX_PARTS => None,
        Kind::Struct(fields) => {
            Some(fields.iter().flat_map(|field| field.shape.parts.iter().flatten()).copied().collect())
        }
    }
}

pub(crate) fn pointer_type() -> Type {
    PointerType::DEFAULT.into()
}

/// Whether `ty` is an ordinary pointer. On x86, the address spaces from 256 up have other sizes or bases.
pub(crate) fn is_pointer(ty: Type) -> bool {
    ty == pointer_type() || ty.cast::<PointerType>().is_some_and(|pointer| pointer.address_space < 256)
}

/// `types` with each struct and array replaced by its members, unless that makes too many.
pub(crate) fn flatten(types: &[Type]) -> Option<Vec<Type>> {
    let mut flat = Vec::new();
    let mut pending: Vec<Type> = types.iter().rev().copied().collect();
    for _ in 0..4 * MAX_PARTS {
        let Some(ty) = pending.pop() else { return Some(flat) };
        if let Some(record) = ty.cast::<StructType>() {
            pending.extend(record.fields.iter().rev());
        } else if let Some(array) = ty.cast::<ArrayType>() {
            let len = usize::try_from(array.len).ok().filter(|&len| len <= MAX_PARTS)?;
            pending.extend(std::iter::repeat_n(array.element, len));
        } else {
            flat.push(ty);
        }
    }
    None
}
