//! Works out types from an op's type relations, for the checks, the parser and the builder alike.

use smallvec::SmallVec;

use super::{Arg, Arity, FieldDef, Kind, OpShape, TraitDef};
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

/// A set of fields, one bit each.
pub(crate) type FieldSet = u128;

/// The most fields that an op may have.
pub(crate) const MAX_FIELDS: usize = FieldSet::BITS as usize;

/// How the type of one field is found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) field: usize,
    pub(crate) source: Source,
}

/// Each variant with a position reads the type of that field, which is known by then.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    /// The one type that the field's constraint allows.
    Constraint,
    Same(usize),
    Mapped(usize, fn(Type) -> Option<Type>),
    MappedToList(usize, fn(Type) -> Option<Vec<Type>>),
}

pub(crate) const fn fields_of(fields: &[FieldDef], kind: Kind) -> FieldSet {
    let mut set = 0;
    each!(index, field in fields => if field.kind as u8 == kind as u8 { set |= 1 << index });
    set
}

/// The fields that a trait makes equal in type.
pub(super) const fn equal_fields(fields: &[FieldDef], def: &TraitDef) -> FieldSet {
    match def.relation {
        Some(Relation::SameOperandTypes) => fields_of(fields, Kind::Operand),
        Some(Relation::SameOperandAndResultTypes) => fields_of(fields, Kind::Operand) | fields_of(fields, Kind::Result),
        Some(Relation::SameTypes) => {
            let mut set = 0;
            each!(arg in def.args => if let Arg::Field(index) = *arg { set |= 1 << index });
            set
        }
        _ => 0,
    }
}

/// Whether one type is all there is to find: the number of operands is known, but not that of results.
const fn takes_one_type(field: &FieldDef) -> bool {
    field.is(Kind::Operand) || field.is(Kind::Result) && field.is_single()
}

const fn related_step(fields: &[FieldDef], traits: &[&TraitDef], known: FieldSet) -> Option<Step> {
    each!(def in traits => {
        if let [Arg::Field(from), Arg::Field(field), ..] = *def.args
            && known & 1 << from != 0
            && known & 1 << field == 0
            && (fields[from].is_single() || matches!((fields[from].arity, fields[field].arity), (Arity::Optional, Arity::Optional)))
        {
            match def.relation {
                Some(Relation::Maps(map)) if takes_one_type(&fields[field]) => {
                    return Some(Step { field, source: Source::Mapped(from, map) });
                }
                Some(Relation::MapsToList(map)) => return Some(Step { field, source: Source::MappedToList(from, map) }),
                _ => {}
            }
        }
        let equal = equal_fields(fields, def);
        if equal & known != 0 && equal & !known != 0 {
            each!(from, source in fields => if equal & known & 1 << from != 0 && source.is_single() {
                each!(field, target in fields => if equal & !known & 1 << field != 0 && takes_one_type(target) {
                    return Some(Step { field, source: Source::Same(from) });
                });
            });
        }
        if let Some(step) = related_step(fields, def.implies, known) {
            return Some(step);
        }
    });
    None
}

/// A type that follows from the `known` ones.
const fn next_step(fields: &[FieldDef], traits: &[&TraitDef], known: FieldSet) -> Option<Step> {
    if let Some(step) = related_step(fields, traits, known) {
        return Some(step);
    }
    each!(field, def in fields => if known & 1 << field == 0
        && takes_one_type(def)
        && matches!(def.type_constraint(), Some(constraint) if constraint.is_exact())
    {
        return Some(Step { field, source: Source::Constraint });
    });
    None
}

/// The fields whose types are `given`, or follow from those and from the attributes.
pub(super) const fn closure(fields: &[FieldDef], traits: &[&TraitDef], given: FieldSet) -> FieldSet {
    let (mut known, all) =
        (given | fields_of(fields, Kind::Attr), !(FieldSet::MAX << 1 << fields.len().saturating_sub(1)));
    while known & all != all
        && let Some(step) = next_step(fields, traits, known)
    {
        known |= 1 << step.field;
    }
    known
}

/// The steps that find every type that follows from the `given` ones and from the attributes, in order.
pub(crate) fn plan(fields: &[FieldDef], traits: &[&TraitDef], given: FieldSet) -> Vec<Step> {
    let mut known = given | fields_of(fields, Kind::Attr);
    std::iter::from_fn(|| next_step(fields, traits, known).inspect(|step| known |= 1 << step.field)).collect()
}

/// Whether the result types follow from the operands and attributes by type relations alone.
pub const fn results_follow(shape: &OpShape, traits: &[&TraitDef]) -> bool {
    let fields = shape.fields;
    fields.len() <= MAX_FIELDS
        && fields_of(fields, Kind::Result) & !closure(fields, traits, fields_of(fields, Kind::Operand)) == 0
}

pub(super) fn result_plan(shape: &OpShape, traits: &[&TraitDef]) -> Option<Vec<Step>> {
    results_follow(shape, traits).then(|| plan(shape.fields, traits, fields_of(shape.fields, Kind::Operand)))
}

impl Step {
    /// The types of the step's field, given the type of each earlier one. One type stands for all its values.
    pub(crate) fn apply(
        self,
        fields: &[FieldDef],
        type_of: impl Fn(usize) -> Option<Type>,
    ) -> Option<SmallVec<[Type; 2]>> {
        let ty = match self.source {
            Source::Constraint => fields[self.field].type_constraint()?.exact(),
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
