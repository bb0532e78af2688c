//! The second stage: the checks on a whole definition, with the fields and options of its families.

use std::mem;

use opdef_format::{Arity, Kind, OpFormat};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Ident, LitStr, Result, Type, parse_quote_spanned};

use super::model::{Field, Op, Segments, field_named_by};
use crate::support::{last_segment, short_private, suggestion};

/// Reports the first mistake to `op`, and removes the parts that cannot be expanded.
///
/// Returns the op's format, if it has one and the definition has no mistake.
pub(super) fn validate(op: &mut Op) -> Option<OpFormat> {
    if !op.generics.params.is_empty() {
        op.report(Error::new_spanned(&op.generics, "an op cannot be generic; share a shape through `#[op_family]`"));
    }
    check_fields(op);
    check_segment_holders(op);
    check_name(op);
    check_unit_anchors(op);
    resolve_fields_in_traits(op);
    if op.is_faulty {
        return None;
    }
    match checked_format(op, op.format.as_ref()?) {
        Ok(format) => Some(format),
        Err(error) => {
            op.report(error);
            None
        }
    }
}

fn check_fields(op: &mut Op) {
    for mut field in mem::take(&mut op.fields) {
        if op.position(&field.ident).is_some() {
            let message = format!("two fields are called `{}`; rename one", field.ident.unraw());
            op.report(Error::new(field.ident.span(), message));
            continue;
        }
        check_field_options(op, &mut field);
        op.fields.push(field);
    }
}

fn check_field_options(op: &mut Op, field: &mut Field) {
    let takes_default = field.shape.kind == Kind::Attr && !field.is_flag();
    if !takes_default && let Some(default) = field.default.take() {
        op.report(Error::new_spanned(default.key, "only an `Attr<..>` can have a default"));
    }
    let is_nested = field.shape.arity == Arity::Nested;
    if !is_nested && let Some(segments) = field.segments.take() {
        op.report(Error::new_spanned(segments.option, Segments::USAGE));
    }
    if is_nested && field.segments.is_none() {
        let message = "a variadic of variadics needs `#[segments = field]`, where `field` is an \
                       `Attr<DenseI32ArrayAttr>` that holds the size of each list";
        op.report(Error::new(field.ident.span(), message));
    }
}

fn check_segment_holders(op: &mut Op) {
    let segments = op.fields.iter().filter_map(|field| field.segments.as_ref());
    let holders: Vec<Ident> = segments.map(|segments| segments.holder.clone()).collect();
    for holder in holders {
        match op.position(&holder) {
            Some(index) if op.fields[index].shape.kind == Kind::Attr => {}
            Some(_) => op.report(Error::new(holder.span(), "name an `Attr<DenseI32ArrayAttr>` field")),
            None => op.report(unknown_field(op, &holder)),
        }
    }
}

fn check_name(op: &mut Op) {
    let Some(name) = &op.name else { return };
    let text = name.value();
    if text.is_empty() || !text.chars().all(|c| c.is_ascii_alphanumeric() || "_.$-".contains(c)) {
        op.report(Error::new(name.span(), "an op's name is made of ASCII letters, digits, `_`, `.`, `$` and `-`"));
    } else if text.contains('-') && op.format.is_some() {
        op.report(Error::new(name.span(), "only the generic form can spell a `-` in a name; drop it, or the format"));
    }
}

/// In ODS a `UnitAttr` is optional, and the group that it anchors spells it. Here that is a `Flag`.
fn check_unit_anchors(op: &mut Op) {
    let Some(format) = op.format.as_ref().map(LitStr::value) else { return };
    let is_unit_anchor = |field: &&Field| {
        let is_unit =
            field.shape.constraint.as_ref().and_then(last_segment).is_some_and(|(name, _)| name == "UnitAttr");
        is_unit && format.contains(&format!("${}^", field.name()))
    };
    if let Some(field) = op.fields.iter().find(is_unit_anchor) {
        let message = format!("`{}` anchors a group, which only a `Flag` can stand for; write `Flag`", field.name());
        op.report(Error::new_spanned(&field.shape.item, message));
    }
}

fn resolve_fields_in_traits(op: &mut Op) {
    for mut ty in mem::take(&mut op.traits) {
        let mut resolver = FieldResolver { op, error: None };
        // The free function visits only the parameters, not the trait itself.
        visit_mut::visit_type_mut(&mut resolver, &mut ty);
        match resolver.error {
            Some(error) => op.report(error),
            None => op.traits.push(ty),
        }
    }
}

/// Replaces each parameter that names a field with the field's position.
struct FieldResolver<'a> {
    op: &'a Op,
    error: Option<Error>,
}

impl VisitMut for FieldResolver<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let Some(name) = field_named_by(ty) else {
            return visit_mut::visit_type_mut(self, ty);
        };
        if let Some(index) = self.op.position(name) {
            let private = short_private(name.span());
            *ty = parse_quote_spanned!(name.span()=> #private::Field<#index>);
        } else if self.error.is_none() {
            self.error = Some(unknown_field(self.op, name));
        }
    }
}

fn checked_format(op: &Op, text: &LitStr) -> Result<OpFormat> {
    let names: Vec<String> = op.fields.iter().map(Field::name).collect();
    let fields = op.fields.iter().zip(&names).map(|(field, name)| {
        let described = opdef_format::Field::new(name, field.shape.kind, field.arity());
        if op.holds_segments(field) { described.holding_segments() } else { described }
    });
    let fields: Vec<_> = fields.collect();
    let format = OpFormat::parse(&text.value(), &fields).map_err(|error| Error::new(text.span(), error))?;
    for custom in format.directives() {
        op.directive_type(&custom.path)?;
    }
    Ok(format)
}

fn unknown_field(op: &Op, ident: &Ident) -> Error {
    let names: Vec<String> = op.fields.iter().map(|field| field.ident.unraw().to_string()).collect();
    let advice = suggestion(&ident.unraw().to_string(), names.iter().map(String::as_str));
    Error::new(ident.span(), format!("`{}` has no field `{ident}`; {advice}", op.ident))
}
