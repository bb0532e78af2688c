//! Which types LLVM IR has.

use opdef::num::FloatKind;
use opdef::prelude::*;
use opdef::types::{TypeKind, VectorType};

use super::{
    ArrayType, FuncType, LabelType, MetadataType, PointerType, PpcFp128Type, StructKind, StructType, TargetExtType,
    TokenType, VoidType, is,
};
use crate::Llvm;

/// Whether LLVM IR has `ty`, and every type inside it.
pub fn is_compatible(ty: Type) -> bool {
    let all = |types: &[Type]| opdef::stack::grow(|| types.iter().copied().all(is_compatible));
    if let Some(vector) = ty.cast::<VectorType>() {
        vector.rank() == 1 && is_compatible(vector.element())
    } else if let Some(array) = ty.cast::<ArrayType>() {
        all(&[array.element])
    } else if let Some(record) = ty.cast::<StructType>() {
        all(&record.fields)
    } else if let Some(function) = ty.cast::<FuncType>() {
        all(&[function.result]) && all(&function.inputs)
    } else if let Some(target) = ty.cast::<TargetExtType>() {
        all(&target.types)
    } else {
        is_compatible_outer(ty)
    }
}

/// Like [`is_compatible`], without a look inside.
pub(crate) fn is_compatible_outer(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Parametric { def, .. } => def.dialect == Llvm::NAME,
        TypeKind::Vector { shape, .. } => shape.len() == 1,
        _ => ty.is_signless_integer() || is_float(ty),
    }
}

pub(crate) fn is_float(ty: Type) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.float_kind(), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || is::<PpcFp128Type>(ty)
}

pub(crate) fn is_vector(ty: Type) -> bool {
    let TypeKind::Vector { shape: [_], element, .. } = ty.kind() else { return false };
    element.is_signless_integer() || is_float(element) || is::<PointerType>(element)
}

pub(crate) fn is_scalable(ty: Type) -> bool {
    ty.cast::<VectorType>().is_some_and(VectorType::is_scalable)
}

/// Whether memory can hold a value of type `ty`.
pub(crate) fn is_loadable(ty: Type) -> bool {
    let has_no_size = is::<VoidType>(ty)
        || is::<FuncType>(ty)
        || is::<TokenType>(ty)
        || is::<MetadataType>(ty)
        || is::<LabelType>(ty)
        || ty.cast::<StructType>().is_some_and(|record| record.kind == StructKind::Opaque)
        || ty.cast::<TargetExtType>().is_some_and(|target| !target.fits_in_memory());
    is_compatible_outer(ty) && !has_no_size
}
