//! How the arguments and the results of a function are passed.

use opdef::convert::TypeConverter;
use opdef::prelude::*;
use opdef::types::{FunctionType, TypeKind};
use opdef_llvm::{FuncType, StructType};

use crate::build::{insert, member, poison};
use crate::types::{address_space, lowered, pointer};

/// An argument of a function.
pub(super) struct Parameter {
    /// Its LLVM type.
    pub(super) ty: Type,
    /// For a memref, the position and the type of each field of the descriptor.
    fields: Vec<(Vec<i64>, Type)>,
}

impl Parameter {
    fn new(original: Type, types: &TypeConverter) -> Option<Self> {
        let ty = lowered(original, types)?;
        let fields = match original.kind() {
            TypeKind::MemRef { shape, .. } => {
                let pointer = pointer(address_space(original)?);
                let lists = [3, 4].into_iter().flat_map(|list| (0..shape.len() as i64).map(move |dim| vec![list, dim]));
                let head = [(vec![0], pointer), (vec![1], pointer), (vec![2], Type::I64)];
                head.into_iter().chain(lists.map(|position| (position, Type::I64))).collect()
            }
            TypeKind::UnrankedMemRef { .. } => vec![(vec![0], Type::I64), (vec![1], pointer(0))],
            _ => Vec::new(),
        };
        Some(Self { ty, fields })
    }

    pub(super) fn is_memref(&self) -> bool {
        !self.fields.is_empty()
    }

    /// The types of the LLVM arguments that pass it.
    pub(super) fn part_types(&self) -> impl Iterator<Item = Type> {
        let whole = self.fields.is_empty().then_some(self.ty);
        self.fields.iter().map(|&(_, ty)| ty).chain(whole)
    }

    /// Appends the LLVM arguments that pass `value` to `parts`.
    pub(super) fn take_apart(&self, b: &mut Builder<'_>, value: Value, parts: &mut Vec<Value>) {
        if !self.is_memref() {
            parts.push(value);
        }
        parts.extend(self.fields.iter().map(|(position, ty)| member(b, value, position, *ty)));
    }

    /// The value that the next of `parts` pass.
    pub(super) fn put_together(&self, b: &mut Builder<'_>, parts: &mut impl Iterator<Item = Value>) -> Value {
        if !self.is_memref() {
            return parts.next().expect("there is a part for each of `part_types`");
        }
        let start = poison(b, self.ty);
        self.fields.iter().zip(parts).fold(start, |so_far, ((position, _), part)| insert(b, so_far, position, part))
    }
}

/// A signature whose types all have LLVM types.
pub(super) struct Signature {
    pub(super) parameters: Vec<Parameter>,
    /// The LLVM type of each result.
    pub(super) results: Vec<Type>,
}

impl Signature {
    pub(super) fn new(inputs: &[Type], results: &[Type], types: &TypeConverter) -> Option<Self> {
        Some(Self {
            parameters: inputs.iter().map(|&ty| Parameter::new(ty, types)).collect::<Option<_>>()?,
            results: results.iter().map(|&ty| lowered(ty, types)).collect::<Option<_>>()?,
        })
    }

    pub(super) fn of(ty: FunctionType, types: &TypeConverter) -> Option<Self> {
        Self::new(ty.inputs(), ty.results(), types)
    }

    /// The type of what an LLVM function returns.
    pub(super) fn returned(&self) -> Option<Type> {
        packed_type(&self.results)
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
            let attrs = if parameter.is_memref() { Dictionary::empty().into() } else { attrs };
            spread.extend(parameter.part_types().map(|_| attrs));
        }
        Some(Attribute::array(&spread))
    }

    /// The `res_attrs` for LLVM, from those of `op`. What is said of one result does not hold for a struct.
    pub(super) fn result_attrs(&self, ir: &Ir, op: Op) -> Option<Attribute> {
        op.attr(ir, "res_attrs").filter(|_| matches!(self.results[..], [only] if !only.is::<StructType>()))
    }
}

/// The one type that holds `results`.
pub(super) fn packed_type(results: &[Type]) -> Option<Type> {
    match results {
        [] => None,
        &[only] => Some(only),
        _ => Some(StructType::literal(results).into()),
    }
}
