//! How the arguments and the results of a function are passed.

use opdef::convert::TypeConverter;
use opdef::prelude::*;
use opdef::types::{DYNAMIC, MemRefType, TypeKind};
use opdef_llvm::{FuncType, StructType};

use super::convention::Convention;
use crate::build::{insert, member, poison};
use crate::memref::static_descriptor;
use crate::types::{address_space, lowered, pointer};

/// An argument or a result of a function.
pub(super) struct Parameter {
    /// Its LLVM type.
    pub(super) ty: Type,
    passing: Passing,
}

enum Passing {
    Whole,
    /// The position and the type of each field of a descriptor.
    Fields(Vec<(Vec<i64>, Type)>),
    /// A memref of the first type, as a pointer of the second.
    Bare(MemRefType, Type),
}

impl Parameter {
    fn argument(original: Type, convention: Convention, types: &TypeConverter) -> Option<Self> {
        let passing = match original.kind() {
            _ if convention == Convention::BarePointers => return Self::result(original, convention, types),
            TypeKind::MemRef { shape, .. } => {
                let pointer = pointer(address_space(original)?);
                let lists = [3, 4].into_iter().flat_map(|list| (0..shape.len() as i64).map(move |dim| vec![list, dim]));
                let head = [(vec![0], pointer), (vec![1], pointer), (vec![2], Type::I64)];
                Passing::Fields(head.into_iter().chain(lists.map(|position| (position, Type::I64))).collect())
            }
            TypeKind::UnrankedMemRef { .. } => Passing::Fields(vec![(vec![0], Type::I64), (vec![1], pointer(0))]),
            _ => Passing::Whole,
        };
        Some(Self { ty: lowered(original, types)?, passing })
    }

    /// One that is passed as a single value.
    fn result(original: Type, convention: Convention, types: &TypeConverter) -> Option<Self> {
        let ty = lowered(original, types)?;
        let Some(space) = address_space(original).filter(|_| convention == Convention::BarePointers) else {
            return Some(Self { ty, passing: Passing::Whole });
        };
        let memref = original.cast::<MemRefType>()?;
        let (strides, offset) = memref.strides_and_offset()?;
        if [memref.shape(), &strides, &[offset]].concat().contains(&DYNAMIC) {
            return None;
        }
        Some(Self { ty, passing: Passing::Bare(memref, pointer(space)) })
    }

    /// Whether it is passed as the fields of a descriptor.
    pub(super) fn is_spread(&self) -> bool {
        matches!(self.passing, Passing::Fields(_))
    }

    /// The types of the LLVM values that pass it.
    pub(super) fn part_types(&self) -> Vec<Type> {
        match &self.passing {
            Passing::Whole => vec![self.ty],
            Passing::Fields(fields) => fields.iter().map(|&(_, ty)| ty).collect(),
            Passing::Bare(_, pointer) => vec![*pointer],
        }
    }

    /// Appends the LLVM values that pass `value` to `parts`.
    pub(super) fn take_apart(&self, b: &mut Builder<'_>, value: Value, parts: &mut Vec<Value>) {
        match &self.passing {
            Passing::Whole => parts.push(value),
            Passing::Fields(fields) => {
                parts.extend(fields.iter().map(|(position, ty)| member(b, value, position, *ty)))
            }
            Passing::Bare(_, pointer) => parts.push(member(b, value, &[1], *pointer)),
        }
    }

    /// The value that `parts` pass, of which there is one for each of its [`part_types`](Self::part_types).
    pub(super) fn put_together(&self, b: &mut Builder<'_>, parts: &[Value]) -> Value {
        match &self.passing {
            Passing::Whole => parts[0],
            Passing::Fields(fields) => {
                let start = poison(b, self.ty);
                fields.iter().zip(parts).fold(start, |so_far, ((position, _), &part)| insert(b, so_far, position, part))
            }
            Passing::Bare(memref, _) => static_descriptor(b, *memref, parts[0]),
        }
    }
}

/// A signature whose types all have LLVM types.
pub(super) struct Signature {
    pub(super) parameters: Vec<Parameter>,
    pub(super) results: Vec<Parameter>,
}

impl Signature {
    pub(super) fn new(
        inputs: &[Type],
        results: &[Type],
        convention: Convention,
        types: &TypeConverter,
    ) -> Option<Self> {
        Some(Self {
            parameters: inputs.iter().map(|&ty| Parameter::argument(ty, convention, types)).collect::<Option<_>>()?,
            results: results.iter().map(|&ty| Parameter::result(ty, convention, types)).collect::<Option<_>>()?,
        })
    }

    /// The type of what an LLVM function returns.
    pub(super) fn returned(&self) -> Option<Type> {
        let results: Vec<Type> = self.results.iter().flat_map(Parameter::part_types).collect();
        match results[..] {
            [] => None,
            [only] => Some(only),
            _ => Some(StructType::literal(&results).into()),
        }
    }

    pub(super) fn function_type(&self) -> FuncType {
        let inputs: Vec<Type> = self.parameters.iter().flat_map(Parameter::part_types).collect();
        FuncType::new(&inputs, self.returned())
    }

    /// The `arg_attrs` for LLVM, from those of `op`. What is said of a memref does not hold for its fields.
    pub(super) fn argument_attrs(&self, ir: &Ir, op: Op) -> Option<Attribute> {
        let given = op.attr(ir, "arg_attrs")?.cast::<ArrayAttr>()?.elements();
        let mut spread = Vec::new();
        for (parameter, &attrs) in self.parameters.iter().zip(given) {
            let attrs = if parameter.is_spread() { Dictionary::empty().into() } else { attrs };
            spread.extend(parameter.part_types().iter().map(|_| attrs));
        }
        Some(Attribute::array(&spread))
    }

    /// The `res_attrs` for LLVM, from those of `op`. What is said of one result does not hold for a struct.
    pub(super) fn result_attrs(&self, ir: &Ir, op: Op) -> Option<Attribute> {
        op.attr(ir, "res_attrs").filter(|_| self.returned().is_some_and(|ty| !ty.is::<StructType>()))
    }
}
