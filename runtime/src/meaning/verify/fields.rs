//! Whether what an op holds meets the constraints of its fields.
//!
//! Fields are checked in a fixed order: attributes, operands, results, and then regions. The first occurrence of a
//! variable in that order binds it, so the order decides which value a diagnostic blames.

use super::counts::verify_sizes;
use crate::constraints::matching::{Bindings, Mismatch};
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
    /// Whether the regions may share variables with the other fields. If not, they are checked after some traits.
    includes_regions: bool,
}

/// The operand fields, or the result fields.
struct Values {
    fields: Vec<(usize, &'static FieldDef, &'static TypeConstraintDef)>,
    /// Whether each field has one value, whatever the op holds, and no variable.
    is_simple: bool,
}

impl Fields {
    pub(super) fn new(name: OpName) -> Self {
        let attrs = || name.fields().iter().filter(|field| field.is(Kind::Attr));
        let required = attrs().enumerate().filter(|(_, field)| field.is_single() && !field.is_flag);
        let mut required: Vec<usize> = required.map(|(index, _)| index).collect();
        required.sort_by_key(|&index| name.property_names()[index]);
        let constrains_arguments =
            |field: &FieldDef| matches!(field.constraint, Constraint::Region(region) if region.arguments().is_some());
        Self {
            required,
            attrs: attrs().filter_map(FieldDef::attr_constraint).collect(),
            operands: Values::new(name, Kind::Operand),
            results: Values::new(name, Kind::Result),
            includes_regions: name.fields().iter().any(constrains_arguments),
        }
    }

    /// The check of the regions, if [`verify`](Self::verify) leaves one.
    pub(super) fn region_check(&self, name: OpName) -> Option<&'static Verifier> {
        if self.includes_regions || !name.fields().iter().any(|field| field.is(Kind::Region)) {
            return None;
        }
        Some(&|ir, op| verify_regions(ir, op, &mut Bindings::default()))
    }

    #[inline]
    pub(super) fn verify(&self, ir: &Ir, op: Op) -> Result<()> {
        let bindings = &mut Bindings::default();
        if !self.attrs.is_empty() {
            self.verify_attrs(ir, op, bindings)?;
        }
        self.operands.verify(ir, op, op.operands(ir), bindings)?;
        self.results.verify(ir, op, op.results(ir), bindings)?;
        if self.includes_regions { verify_regions(ir, op, bindings) } else { Ok(()) }
    }

    fn verify_attrs(&self, ir: &Ir, op: Op, bindings: &mut Bindings) -> Result<()> {
        let properties = op.properties(ir);
        let name_of = |index: usize| op.name(ir).property_names()[index];
        // ODS reports a missing attribute before a wrong one, and IRDL whichever comes first.
        if let Some(&index) = self.required.iter().find(|&&index| properties[index].is_none())
            && !op.name(ir).def().is_like_irdl
        {
            return Err(op.error(ir, format_args!("requires attribute '{}'", name_of(index))));
        }
        for (index, (constraint, attr)) in self.attrs.iter().zip(properties).enumerate() {
            let Some(attr) = *attr else {
                if self.required.contains(&index) {
                    let name = name_of(index);
                    return Err(op.error(ir, format_args!("attribute \"{name}\" is expected but not provided")));
                }
                continue;
            };
            if let Err(mismatch) = constraint.check(attr, bindings) {
                let name = name_of(index);
                let noun = if constraint.native.is_some() { "property" } else { "attribute" };
                let message = format!("{noun} '{name}' failed to satisfy constraint: {}", constraint.summary());
                return Err(error(ir, op, mismatch, message));
            }
        }
        Ok(())
    }
}

impl Values {
    fn new(name: OpName, kind: Kind) -> Self {
        let fields = name.fields().iter().enumerate().filter(|(_, field)| field.is(kind));
        let fields: Vec<_> = fields.filter_map(|(at, field)| Some((at, field, field.type_constraint()?))).collect();
        let group = name.layout().group(kind);
        let has_variables = fields.iter().any(|(.., constraint)| constraint.has_variables);
        Self { fields, is_simple: group.flexible == 0 && group.segments.is_none() && !has_variables }
    }

    #[inline]
    fn verify(&self, ir: &Ir, op: Op, values: &[Value], bindings: &mut Bindings) -> Result<()> {
        let accepts =
            |(&(.., constraint), value): (&(_, _, &TypeConstraintDef), &Value)| constraint.accepts(value.ty(ir));
        if self.is_simple && self.fields.iter().zip(values).all(accepts) {
            return Ok(());
        }
        self.verify_by_field(ir, op, values, bindings)
    }

    fn verify_by_field(&self, ir: &Ir, op: Op, values: &[Value], bindings: &mut Bindings) -> Result<()> {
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
            for position in range {
                let ty = values[position].ty(ir);
                if let Err(mismatch) = constraint.check(ty, bindings) {
                    let is_list = matches!(field.arity, Arity::Variadic | Arity::Nested);
                    let variadic = if is_list { "variadic of " } else { "" };
                    let summary = constraint.summary();
                    let message = format!("{noun} #{position} must be {variadic}{summary}, but got '{ty}'");
                    return Err(error(ir, op, mismatch, message));
                }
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

fn verify_regions(ir: &Ir, op: Op, bindings: &mut Bindings) -> Result<()> {
    for (index, field) in op.name(ir).fields().iter().enumerate() {
        let Constraint::Region(constraint) = field.constraint else { continue };
        for &region in op.field_regions(ir, index) {
            if let Err(mismatch) = constraint.check(ir, region, bindings) {
                let index = region.index(ir);
                let name = field.name;
                let summary = constraint.summary();
                let message = format!("region #{index} ('{name}') failed to verify constraint: {summary}");
                return Err(error(ir, op, mismatch, message));
            }
        }
    }
    Ok(())
}

/// The error for a `mismatch`, of which `message` is ODS's account.
#[cold]
fn error(ir: &Ir, op: Op, mismatch: Mismatch, message: String) -> Diagnostic {
    if op.name(ir).def().is_like_irdl {
        return op.plain_error(ir, mismatch.message);
    }
    op.error(ir, if mismatch.is_of_variable { mismatch.message } else { message })
}
