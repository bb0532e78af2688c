//! Whether what an op holds meets the constraints of its fields.

use super::counts::verify_sizes;
use crate::constraints::{AttrConstraintDef, TypeConstraintDef};
use crate::definition::{Arity, Constraint, FieldDef, Kind, Verifier};
use crate::{Diagnostic, Ir, Op, OpName, Result, Value};

pub(super) struct Fields {
    /// The positions of the properties that must be set, in the order of their names.
    required: Vec<usize>,
    /// By the position of the property.
    attrs: Vec<&'static AttrConstraintDef>,
    operands: Values,
    results: Values,
}

/// The operand fields, or the result fields.
struct Values {
    fields: Vec<(usize, &'static FieldDef, &'static TypeConstraintDef)>,
    /// Whether each field has one value, whatever the op holds.
    is_fixed: bool,
}

impl Fields {
    pub(super) fn new(name: OpName) -> Self {
        let attrs = || name.fields().iter().filter(|field| field.is(Kind::Attr));
        let required = attrs().enumerate().filter(|(_, field)| field.is_single() && !field.is_flag);
        let mut required: Vec<usize> = required.map(|(index, _)| index).collect();
        required.sort_by_key(|&index| name.property_names()[index]);
        Self {
            required,
            attrs: attrs().filter_map(FieldDef::attr_constraint).collect(),
            operands: Values::new(name, Kind::Operand),
            results: Values::new(name, Kind::Result),
        }
    }

    /// The check of the regions, for an op that constrains one.
    pub(super) fn region_check(name: OpName) -> Option<&'static Verifier> {
        name.fields().iter().any(|field| matches!(field.constraint, Constraint::Region(_))).then_some(&verify_regions)
    }

    #[inline]
    pub(super) fn verify(&self, ir: &Ir, op: Op) -> Result<()> {
        if !self.attrs.is_empty() {
            self.verify_attrs(ir, op)?;
        }
        self.operands.verify(ir, op, op.operands(ir))?;
        self.results.verify(ir, op, op.results(ir))
    }

    fn verify_attrs(&self, ir: &Ir, op: Op) -> Result<()> {
        let properties = op.properties(ir);
        let name_of = |index: usize| op.name(ir).property_names()[index];
        if let Some(&index) = self.required.iter().find(|&&index| properties[index].is_none()) {
            return Err(op.error(ir, format_args!("requires attribute '{}'", name_of(index))));
        }
        for (index, (constraint, attr)) in self.attrs.iter().zip(properties).enumerate() {
            if attr.is_some_and(|attr| !constraint.accepts(attr)) {
                let name = name_of(index);
                let summary = constraint.summary();
                let noun = if constraint.native.is_some() { "property" } else { "attribute" };
                return Err(op.error(ir, format_args!("{noun} '{name}' failed to satisfy constraint: {summary}")));
            }
        }
        Ok(())
    }
}

impl Values {
    fn new(name: OpName, kind: Kind) -> Self {
        let fields = name.fields().iter().enumerate().filter(|(_, field)| field.is(kind));
        let fields = fields.filter_map(|(index, field)| Some((index, field, field.type_constraint()?))).collect();
        let group = name.layout().group(kind);
        Self { fields, is_fixed: group.flexible == 0 && group.segments.is_none() }
    }

    #[inline]
    fn verify(&self, ir: &Ir, op: Op, values: &[Value]) -> Result<()> {
        let accepts =
            |(&(.., constraint), value): (&(_, _, &TypeConstraintDef), &Value)| constraint.accepts(value.ty(ir));
        if self.is_fixed && self.fields.iter().zip(values).all(accepts) {
            return Ok(());
        }
        self.verify_by_field(ir, op, values)
    }

    fn verify_by_field(&self, ir: &Ir, op: Op, values: &[Value]) -> Result<()> {
        let mut end = 0;
        for &(index, field, constraint) in &self.fields {
            let range = op.field_range(ir, index);
            let start = range.start;
            let len = range.len();
            let noun = field.kind.noun();
            let expected = match field.arity {
                Arity::Optional if len > 1 => Some("0 or 1 element"),
                Arity::Single if len != 1 => Some("1 element"),
                _ => None,
            };
            if let Some(expected) = expected {
                let message = format!("{noun} group starting at #{start} requires {expected}, but found {len}");
                return Err(op.error(ir, message));
            }
            if let Some(sizes) = field.segments {
                verify_sizes(ir, op, op.name(ir).fields()[sizes].name, op.field_attr(ir, sizes), field.name, len)?;
            }
            end = range.end;
            if let Some(position) = range.into_iter().find(|&position| !constraint.accepts(values[position].ty(ir))) {
                return Err(type_error(ir, op, field, constraint, position, values[position]));
            }
        }
        match self.fields.first() {
            Some((_, field, _)) if end != values.len() => {
                let count = values.len();
                let noun = field.kind.noun();
                Err(op.error(ir, format_args!("has {count} {noun}s, which do not make variadic groups of one size")))
            }
            _ => Ok(()),
        }
    }
}

#[cold]
fn type_error(
    ir: &Ir,
    op: Op,
    field: &FieldDef,
    constraint: &TypeConstraintDef,
    index: usize,
    value: Value,
) -> Diagnostic {
    let variadic = if matches!(field.arity, Arity::Single | Arity::Optional) { "" } else { "variadic of " };
    let noun = field.kind.noun();
    let summary = constraint.summary();
    let ty = value.ty(ir);
    op.error(ir, format_args!("{noun} #{index} must be {variadic}{summary}, but got '{ty}'"))
}

fn verify_regions(ir: &Ir, op: Op) -> Result<()> {
    for (index, field) in op.name(ir).fields().iter().enumerate() {
        if let Constraint::Region(constraint) = field.constraint
            && let Some(region) = op.field_regions(ir, index).iter().find(|&&region| !constraint.accepts(ir, region))
        {
            let index = region.index(ir);
            let name = field.name;
            let summary = constraint.summary();
            return Err(op.error(ir, format_args!("region #{index} ('{name}') failed to verify constraint: {summary}")));
        }
    }
    Ok(())
}
