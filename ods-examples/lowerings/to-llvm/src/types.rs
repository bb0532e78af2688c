//! Which LLVM type stands for each type. One that has none is left as it is, and so are the ops that use it.

use std::sync::OnceLock;

use opdef::convert::TypeConverter;
use opdef::num::FloatKind;
use opdef::prelude::*;
use opdef::stack;
use opdef::types::{BaseMemRefType, MemRefType, TypeKind, VectorType};
use opdef_llvm::{ArrayType, Llvm, PointerType, StructType};

use crate::interface::{ToLlvm, joiners};

/// The converter for the builtin types, and for those of each dialect of `context` that joins in.
pub(crate) fn converter(context: &Context) -> TypeConverter {
    let mut types = TypeConverter::new().rule(builtin);
    for dialect in joiners(context) {
        types = types.rule(move |ty: Type, types| {
            let replacement = dialect.convert_type(ty, types).filter(|&replacement| replacement != ty)?;
            lowered(replacement, types)
        });
    }
    types
}

/// The LLVM type for `ty`, if there is one.
pub(crate) fn lowered(ty: Type, types: &TypeConverter) -> Option<Type> {
    if is_llvm(ty) {
        return Some(ty);
    }
    Some(stack::grow(|| types.convert(ty))).filter(|&converted| is_llvm(converted))
}

/// Adds a pattern that is tried only if every operand and result of its root has an LLVM type.
pub(crate) fn add_typed<O: TypedOp>(
    patterns: &mut Patterns,
    lower: impl Fn(O, &mut Rewriter<'_>) -> Option<()> + Send + Sync + 'static,
) {
    let guarded = move |op: O, rw: &mut Rewriter<'_>| {
        if first_without_llvm_type(rw, *op, rw.type_converter()?).is_some() {
            return None;
        }
        lower(op, rw)
    };
    patterns.add(Pattern::new(guarded).label("to_llvm"));
}

/// The first type of an operand or a result of `op` that has no LLVM type.
pub(crate) fn first_without_llvm_type(ir: &Ir, op: Op, types: &TypeConverter) -> Option<Type> {
    op.operand_types(ir).chain(op.result_types(ir)).find(|&ty| lowered(ty, types).is_none())
}

fn is_llvm(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Integer { width, .. } => width > 0 && ty.is_signless_integer(),
        TypeKind::Float(format) => !is_emulated(format),
        TypeKind::Vector { shape: [_], element, .. } => is_llvm(element),
        TypeKind::Parametric { def, .. } => def.dialect == Llvm::NAME,
        _ => false,
    }
}

/// Whether LLVM lacks the format, so that an integer has to hold its bits.
pub(crate) fn is_emulated(format: FloatKind) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    !matches!(format, BF16 | F16 | F32 | F64 | F80 | F128)
}

fn builtin(ty: Type, types: &TypeConverter) -> Option<Type> {
    match ty.kind() {
        TypeKind::Index => Some(Type::I64),
        TypeKind::Integer { width, .. } if !ty.is_signless_integer() => Some(Type::integer(width)),
        TypeKind::Float(format) if is_emulated(format) => Some(Type::integer(format.width())),
        TypeKind::Complex(part) => Some(StructType::literal(&[lowered(part, types)?; 2]).into()),
        TypeKind::Function { inputs, results } => {
            inputs.iter().chain(results).all(|&ty| lowered(ty, types).is_some()).then(|| pointer(0))
        }
        TypeKind::Vector { shape, scalable, element } => vector(shape, scalable, lowered(element, types)?),
        TypeKind::MemRef { shape, element, layout, .. } => {
            lowered(element, types)?;
            if layout.is_some() {
                ty.cast::<MemRefType>()?.strides_and_offset()?;
            }
            Some(descriptor(shape.len(), address_space(ty)?))
        }
        TypeKind::UnrankedMemRef { element, .. } => {
            lowered(element, types)?;
            address_space(ty)?;
            Some(unranked_descriptor())
        }
        _ => None,
    }
}

/// LLVM's vectors have one dimension, so the others become arrays around it.
fn vector(shape: &[i64], scalable: &[bool], element: Type) -> Option<Type> {
    let Some((&lanes, rows)) = shape.split_last() else { return Some(VectorType::new(&[1], element).into()) };
    if scalable.iter().take(rows.len()).any(|&is_scalable| is_scalable) {
        return None;
    }
    let is_scalable = scalable.get(rows.len()) == Some(&true);
    Some(nested_array(rows, VectorType::with_scalable_dims(&[lanes], &[is_scalable], element).into()))
}

pub(crate) fn nested_array(shape: &[i64], element: Type) -> Type {
    shape.iter().rev().fold(element, |element, &len| ArrayType { element, len: len.cast_unsigned() }.into())
}

/// The number of the memory space of a memref type, if it has one.
pub(crate) fn address_space(memref: Type) -> Option<u32> {
    match memref.cast::<BaseMemRefType>()?.memory_space() {
        Some(space) => space.as_i64()?.try_into().ok(),
        None => Some(0),
    }
}

pub(crate) fn pointer(address_space: u32) -> Type {
    static DEFAULT: OnceLock<Type> = OnceLock::new();
    let intern = || PointerType { address_space }.into();
    if address_space == 0 { *DEFAULT.get_or_init(intern) } else { intern() }
}

/// The struct that stands for a memref of `rank` dimensions.
pub(crate) fn descriptor(rank: usize, address_space: u32) -> Type {
    // Each access asks for it, and to intern it takes a lock that all threads share.
    static COMMON: [OnceLock<Type>; 8] = [const { OnceLock::new() }; 8];
    let intern = || {
        let pointer = pointer(address_space);
        let list = nested_array(&[rank as i64], Type::I64);
        let fields = [pointer, pointer, Type::I64, list, list];
        StructType::literal(if rank == 0 { &fields[..3] } else { &fields }).into()
    };
    match COMMON.get(rank) {
        Some(known) if address_space == 0 => *known.get_or_init(intern),
        _ => intern(),
    }
}

/// The struct that stands for an unranked memref: its rank, and the address of a [`descriptor`].
pub(crate) fn unranked_descriptor() -> Type {
    StructType::literal(&[Type::I64, pointer(0)]).into()
}
