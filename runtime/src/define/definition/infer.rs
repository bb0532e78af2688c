//! Infers types from an op's type relations, for the checks, the parser and the builder alike.
//!
//! Inference is a fixed-point iteration over the set of fields whose types are known. The set starts with the
//! attributes and the given fields. Each step adds fields that a relation derives from a known field or, failing that,
//! a field whose constraint allows exactly one type or has a default.
//!
//! - The set only grows, so there is at most one step for each field.
//! - A plan lists its steps in dependency order: each step reads only given fields and the fields of earlier steps.
//! - `left_unknown` and `plan` share `next_found`, so the checks and the plans agree on which types can be inferred.

use smallvec::SmallVec;

use super::field_sets::{FieldSet, MAX_FIELDS, Outline};
use super::hooks::Inference;
use super::{Arg, Arity, Constraint, FieldDef, Kind, OpShape, TraitDef};
use crate::{Ir, Op, Result, Type};

/// How a trait ties the types of an op's fields together. Types that follow need not be spelled or given.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Relation {
    /// All operands have one type.
    SameOperandTypes,
    /// All operands and results have one type.
    SameOperandAndResultTypes,
    /// The fields that the trait names have one type.
    SameTypes,
    /// The type of the second field that the trait names follows from that of the first.
    Maps(fn(Type) -> Option<Type>),
    /// The types of the second field that the trait names, a variadic one, follow from the type of the first.
    MapsToList(fn(Type) -> Option<Vec<Type>>),
}

/// How the type of one field is found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeDerivation {
    pub(crate) field: usize,
    pub(crate) source: Source,
}

/// Where a type comes from. A `usize` is the index of a field whose type is known before this step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    /// The one type that the field's constraint allows, or its default.
    Constraint,
    Same(usize),
    Mapped(usize, fn(Type) -> Option<Type>),
    MappedToList(usize, fn(Type) -> Option<Vec<Type>>),
}

/// The fields that a trait makes equal in type.
pub(super) const fn equal_fields(shape: &Outline<'_>, def: &TraitDef) -> FieldSet {
    match def.relation {
        Some(Relation::SameOperandTypes) => shape.sets.of_kind[Kind::Operand as usize],
        Some(Relation::SameOperandAndResultTypes) => shape.sets.typed,
        Some(Relation::SameTypes) => {
            let mut set = 0;
            each!(arg in def.args => if let Arg::Field(index) = *arg { set |= 1 << index });
            set
        }
        _ => 0,
    }
}

/// Fields whose types all come from one source.
type Found = Option<(FieldSet, Source)>;

const fn related_by(shape: &Outline<'_>, def: &TraitDef, known: FieldSet) -> Found {
    let Outline { fields, sets } = shape;
    if let [Arg::Field(from), Arg::Field(field), ..] = *def.args
        && known & 1 << from != 0
        && known & 1 << field == 0
        && matches!((fields[from].arity, fields[field].arity), (Arity::Single, _) | (Arity::Optional, Arity::Optional))
    {
        match def.relation {
            Some(Relation::Maps(map)) if sets.of_one_type & 1 << field != 0 => {
                return Some((1 << field, Source::Mapped(from, map)));
            }
            Some(Relation::MapsToList(map)) => return Some((1 << field, Source::MappedToList(from, map))),
            _ => {}
        }
    }
    let equal = equal_fields(shape, def);
    let sources = equal & known & sets.single;
    let targets = equal & !known & sets.of_one_type;
    if sources == 0 || targets == 0 { None } else { Some((targets, Source::Same(sources.trailing_zeros() as usize))) }
}

const fn related(shape: &Outline<'_>, traits: &[&TraitDef], known: FieldSet) -> Found {
    each!(def in traits => if def.closure.has_relations {
        if let TraitDef { relation: Some(_), .. } = def {
            first_of!(related_by(shape, def, known));
        }
        if let [_, ..] = def.implies {
            first_of!(related(shape, def.implies, known));
        }
    });
    None
}

/// One step of the iteration: fields whose types follow from the `known` fields, or `None` at the fixed point.
const fn next_found(shape: &Outline<'_>, traits: &[&TraitDef], known: FieldSet) -> Found {
    first_of!(related(shape, traits, known));
    let open = shape.sets.of_one_type & !known;
    each!(index, field in shape.fields => if open & 1 << index != 0
        && matches!(field.constraint, Constraint::Type(constraint) if constraint.is_exact() || constraint.default.is_some())
    {
        return Some((1 << index, Source::Constraint));
    });
    None
}

/// The operands and results whose types are not `given`, and do not follow from those and from the attributes.
pub(super) const fn left_unknown(shape: &Outline<'_>, traits: &[&TraitDef], given: FieldSet) -> FieldSet {
    let mut known = given | shape.sets.of_kind[Kind::Attr as usize];
    while shape.sets.typed & !known != 0
        && let Some((found, _)) = next_found(shape, traits, known)
    {
        known |= found;
    }
    shape.sets.typed & !known
}

/// The steps that find every type that follows from the `given` ones and from the attributes, in order.
pub(crate) fn plan(shape: &OpShape, traits: &[&TraitDef], given: FieldSet) -> Vec<TypeDerivation> {
    let mut known = given | shape.sets.of_kind[Kind::Attr as usize];
    let mut steps = Vec::new();
    while let Some((found, source)) = next_found(&shape.outline(), traits, known) {
        let field = found.trailing_zeros() as usize;
        known |= 1 << field;
        steps.push(TypeDerivation { field, source });
    }
    steps
}

/// Whether the result types follow from the operands and attributes by type relations alone.
const fn results_follow(shape: &OpShape, traits: &[&TraitDef]) -> bool {
    shape.fields.len() <= MAX_FIELDS
        && left_unknown(&shape.outline(), traits, shape.sets.of_kind[Kind::Operand as usize]) == 0
}

/// Whether the result types follow, by type relations or by the op's own hook.
pub const fn infers_results(shape: &OpShape, traits: &[&TraitDef], hook: Option<Inference>) -> bool {
    hook.is_some() || results_follow(shape, traits)
}

pub(super) fn result_plan(shape: &OpShape, traits: &[&TraitDef]) -> Option<Vec<TypeDerivation>> {
    if !results_follow(shape, traits) {
        return None;
    }
    Some(plan(shape, traits, shape.sets.of_kind[Kind::Operand as usize]))
}

impl TypeDerivation {
    /// The types of the step's field, given the type of each earlier one. One type stands for all its values.
    pub(crate) fn apply(
        self,
        fields: &[FieldDef],
        type_of: impl Fn(usize) -> Option<Type>,
    ) -> Option<SmallVec<[Type; 2]>> {
        let ty = match self.source {
            Source::Constraint => {
                let constraint = fields[self.field].type_constraint()?;
                constraint.exact().or_else(|| constraint.default.map(|make| make()))
            }
            Source::Same(from) => type_of(from),
            Source::Mapped(from, map) => map(type_of(from)?),
            Source::MappedToList(from, map) => return map(type_of(from)?).map(SmallVec::from_vec),
        };
        Some(std::iter::once(ty?).collect())
    }
}

/// The result types that the definition of `op` implies. It may have no results yet.
pub(crate) fn infer_result_types(ir: &Ir, op: Op) -> Result<SmallVec<[Type; 2]>> {
    let name = op.name(ir);
    if let Some(inference) = name.def().hooks.inference {
        return (inference.infer)(ir, op).map(SmallVec::from_vec).map_err(|error| error.or_at(op.location(ir)));
    }
    let failure = || op.error(ir, "failed to infer returned types");
    let mut found = SmallVec::<[(usize, SmallVec<[Type; 2]>); 2]>::new();
    for step in name.layout().result_plan.as_ref().ok_or_else(failure)? {
        let type_of = |field| match found.iter().find(|(other, _)| *other == field) {
            Some((_, types)) => types.first().copied(),
            None => op.field_types(ir, field).next(),
        };
        let types = step.apply(name.fields(), type_of).ok_or_else(failure)?;
        found.push((step.field, types));
    }
    found.sort_unstable_by_key(|&(field, _)| field);
    Ok(found.into_iter().flat_map(|(_, types)| types).collect())
}
