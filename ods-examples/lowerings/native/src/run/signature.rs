//! What a function takes and returns, and how that is checked and passed.
//!
//! A call passes a list of words, one for each scalar of the lowered signature. A struct or an array counts as its
//! fields, and a memref as those of its descriptor.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use opdef::Type;
use opdef::num::ApFloat;
use opdef::types::{DYNAMIC, FunctionType, MemRefType};

use super::Buffer;
use crate::layout::{flatten, is_pointer, pointer_type};
use crate::scalar::{Scalar, all_ones, sign_extend};

/// An argument or a result whose type is known only at run time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Datum<'a> {
    /// An integer or an `index`. An argument may be signed or unsigned. A result is signed, but an `i1` is 0 or 1.
    Int(i128),
    /// A float, which is rounded to the type of its parameter.
    Float(f64),
    /// An `!llvm.ptr`.
    Pointer(*mut c_void),
    /// A memref.
    MemRef(Buffer<'a>),
}

/// A function's type, in scalars and memrefs of scalars.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature(pub(crate) FunctionType);

impl Signature {
    /// `None` if a type cannot be passed. `source` is the function's type before it was lowered, which says more.
    pub(crate) fn new(inputs: &[Type], results: &[Type], source: Option<FunctionType>) -> Option<Self> {
        let (inputs, results) = (flatten(inputs)?, flatten(results)?);
        if inputs.iter().chain(&results).any(|&ty| Scalar::of(ty).is_none()) {
            return None;
        }
        let [inputs, results] = [(inputs, source.map(|ty| ty.inputs())), (results, source.map(|ty| ty.results()))].map(
            |(lowered, source)| {
                source.and_then(flatten).filter(|source| lowers_to(source, &lowered)).unwrap_or(lowered)
            },
        );
        Some(Self(FunctionType::new(&inputs, &results)))
    }

    /// Whether a caller may use the type `wanted`. Sizes and strides are checked at each call.
    pub(crate) fn admits(self, wanted: FunctionType) -> bool {
        let mut inputs = self.0.inputs();
        let has_inputs = wanted.inputs().iter().all(|&ty| take(&mut inputs, ty).is_some()) && inputs.is_empty();
        let mut results = self.0.results();
        has_inputs && wanted.results().iter().all(|&ty| take(&mut results, ty).is_some()) && results.is_empty()
    }

    /// The words of the arguments, with room after them for those of the results to be written over them.
    pub(super) fn encode(self, arguments: &[Datum<'_>]) -> Result<Vec<u128>, String> {
        let mut words = Vec::new();
        let mut inputs = self.0.inputs();
        for (position, argument) in arguments.iter().enumerate() {
            let Some(&ty) = inputs.first() else {
                return Err(format!("expected {position} arguments, but got {}", arguments.len()));
            };
            if encode(argument, &mut inputs, &mut words).is_none() {
                return Err(format!("argument #{position} is {}, which does not fit '{ty}'", describe(argument)));
            }
        }
        if let Some(missing) = inputs.first() {
            return Err(format!("argument #{} of type '{missing}' is missing", arguments.len()));
        }
        let result_words = self.0.results().iter().map(|&ty| lowered(ty).len()).sum();
        words.resize(words.len().max(result_words), 0);
        Ok(words)
    }

    pub(super) fn decode<'a>(self, mut words: &[u128]) -> Vec<Datum<'a>> {
        let decode_next = |&ty: &Type| {
            let (own, rest) = words.split_at(lowered(ty).len());
            words = rest;
            decode(ty, own)
        };
        self.0.results().iter().map(decode_next).collect()
    }
}

/// The scalars that `ty` is passed as.
fn lowered(ty: Type) -> Vec<Type> {
    let Some(memref) = ty.cast::<MemRefType>() else { return vec![machine_type(ty)] };
    let mut fields = vec![pointer_type(); 2];
    fields.resize(3 + 2 * memref.rank(), Type::I64);
    fields
}

/// `ty` without the distinctions that lowering drops.
fn machine_type(ty: Type) -> Type {
    match ty.int_width() {
        Some(width) => Type::integer(width),
        None if ty.is_index() => Type::I64,
        None if is_pointer(ty) => pointer_type(),
        None => ty,
    }
}

fn lowers_to(source: &[Type], scalars: &[Type]) -> bool {
    let is_known = |memref: MemRefType| element_size(memref).is_some() && memref.strides_and_offset().is_some();
    source.iter().filter_map(|ty| ty.cast()).all(is_known)
        && source.iter().flat_map(|&ty| lowered(ty)).eq(scalars.iter().map(|&ty| machine_type(ty)))
}

fn element_size(memref: MemRefType) -> Option<isize> {
    Some(Scalar::of(machine_type(memref.element()))?.register().bytes() as isize)
}

/// Removes the types at the start of `types` that stand for a `wanted`: one like it, or the fields of its descriptor.
fn take(types: &mut &[Type], wanted: Type) -> Option<()> {
    let (&first, rest) = types.split_first()?;
    if let (Some(have), Some(wanted)) = (first.cast::<MemRefType>(), wanted.cast::<MemRefType>()) {
        *types = rest;
        let is_alike = have.rank() == wanted.rank() && machine_type(have.element()) == machine_type(wanted.element());
        return if is_alike { Some(()) } else { None };
    }
    let wanted = lowered(wanted);
    let (fields, rest) = types.split_at_checked(wanted.len())?;
    *types = rest;
    if fields.iter().map(|&ty| machine_type(ty)).eq(wanted) { Some(()) } else { None }
}

fn encode(argument: &Datum<'_>, inputs: &mut &[Type], words: &mut Vec<u128>) -> Option<()> {
    let ty = inputs[0];
    let word = match *argument {
        Datum::MemRef(ref buffer) => {
            take(inputs, dynamic_memref(buffer.element(), buffer.sizes().len())?)?;
            return encode_buffer(buffer, ty.cast(), words);
        }
        Datum::Int(value) => {
            let width = machine_type(ty).int_width()?;
            let bits = value.cast_unsigned() & all_ones(width);
            Some(bits).filter(|&bits| bits.cast_signed() == value || sign_extend(width, bits) == value)?
        }
        Datum::Float(value) => ApFloat::from_f64(ty.float_kind()?, value).to_bits(),
        Datum::Pointer(address) if is_pointer(ty) => address.expose_provenance() as u128,
        Datum::Pointer(_) => return None,
    };
    *inputs = &inputs[1..];
    words.push(word);
    Some(())
}

/// The type of any memref with this element type and rank.
pub(super) fn dynamic_memref(element: Type, rank: usize) -> Option<Type> {
    let is_scalar = Scalar::of(machine_type(element)).is_some();
    is_scalar.then(|| MemRefType::new(&vec![DYNAMIC; rank], element).into())
}

/// `memref` is the type of the parameter, if that is still known.
fn encode_buffer(buffer: &Buffer<'_>, memref: Option<MemRefType>, words: &mut Vec<u128>) -> Option<()> {
    let mut offset = 0;
    let mut aligned = buffer.data();
    let mut strides = buffer.strides().to_vec();
    if let Some(memref) = memref {
        let (wanted_strides, wanted_offset) = memref.strides_and_offset()?;
        let is_empty = buffer.sizes().contains(&0);
        // The strides of a memref without a layout follow from its sizes, even where its type does not state them.
        let mut row_major = 1i64;
        for (dimension, &size) in buffer.sizes().iter().enumerate().rev() {
            let stride = if memref.layout().is_none() { row_major } else { wanted_strides[dimension] };
            let has_size = [DYNAMIC, size].contains(&memref.shape()[dimension]);
            let has_stride = [DYNAMIC, strides[dimension]].contains(&stride) || size == 1 || is_empty;
            if size < 0 || !has_size || !has_stride {
                return None;
            }
            if stride != DYNAMIC {
                strides[dimension] = stride;
            }
            row_major = row_major.checked_mul(size)?;
        }
        if wanted_offset != DYNAMIC {
            offset = wanted_offset;
            aligned = aligned.wrapping_byte_offset((offset as isize).wrapping_mul(-element_size(memref)?));
        }
    }
    words.extend([buffer.allocation(), aligned].map(|address| address.expose_provenance() as u128));
    words.extend(
        [offset].iter().chain(buffer.sizes()).chain(&strides).map(|&number| u128::from(number.cast_unsigned())),
    );
    Some(())
}

/// The bits of a word above its scalar are left over from the arguments.
fn decode<'a>(ty: Type, words: &[u128]) -> Datum<'a> {
    let address = |word: u128| with_exposed_provenance_mut::<c_void>(word as usize);
    if let Some(memref) = ty.cast::<MemRefType>() {
        let numbers: Vec<i64> = words[3..].iter().map(|&word| word as i64).collect();
        let (sizes, strides) = numbers.split_at(memref.rank());
        let offset = (words[2] as isize).wrapping_mul(element_size(memref).unwrap_or_default());
        let data = address(words[1]).wrapping_byte_offset(offset);
        let mut buffer = Buffer::from_raw_parts(data, memref.element(), sizes, strides);
        buffer.allocation = address(words[0]);
        return Datum::MemRef(buffer);
    }
    match (ty.float_kind(), machine_type(ty).int_width()) {
        (Some(kind), _) => Datum::Float(ApFloat::from_bits(kind, words[0] & all_ones(kind.width())).to_f64()),
        (_, Some(1)) => Datum::Int((words[0] & 1).cast_signed()),
        (_, Some(width)) => Datum::Int(sign_extend(width, words[0])),
        _ => Datum::Pointer(address(words[0])),
    }
}

fn describe(argument: &Datum<'_>) -> String {
    match argument {
        Datum::Int(value) => format!("the integer {value}"),
        Datum::Float(_) => "a float".to_owned(),
        Datum::Pointer(_) => "a pointer".to_owned(),
        Datum::MemRef(it) => {
            format!("a buffer of {} with sizes {:?} and strides {:?}", it.element(), it.sizes(), it.strides())
        }
    }
}
