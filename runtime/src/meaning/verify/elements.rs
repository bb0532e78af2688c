//! The check that the types and attributes of an op are well formed and of registered dialects, so that they read back.
//!
//! Each is judged once, when it is interned, and its [`Summary`](crate::values::intern::Summary) says which dialects it needs.
//! Only one that the context does not cover is looked into here.

use rustc_hash::FxHashSet;

use crate::attributes::{AttrKind, Element};
use crate::parametric::ParametricDef;
use crate::types::TypeKind;
use crate::values::intern::MAX_NESTING;
use crate::{Attribute, Context, Ir, Op, Result};

/// Checks the results, attributes and block arguments of `op`. Its operands are checked where they are defined.
#[inline]
pub(super) fn verify(ir: &Ir, op: Op) -> Result<()> {
    if ir.context().dialect_set().covers_all() { Ok(()) } else { verify_each(ir, op) }
}

#[inline(never)]
fn verify_each(ir: &Ir, op: Op) -> Result<()> {
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let types = op.result_types(ir).chain(blocks.flat_map(|block| block.argument_types(ir)));
    let discardable = op.discardable_attrs(ir).entries().iter().map(|&(_, attr)| attr);
    let attrs = op.properties(ir).iter().flatten().copied().chain(discardable);
    for element in types.map(Element::Type).chain(attrs.map(Element::Attribute)) {
        if !ir.context().dialect_set().covers(element.summary().dialects) {
            verify_in_full(ir, op, element)?;
        }
    }
    Ok(())
}

#[cold]
fn verify_in_full(ir: &Ir, op: Op, element: Element) -> Result<()> {
    if usize::from(element.summary_as_part().depth) > MAX_NESTING {
        return Err(op.error(ir, format_args!("has types or attributes that nest past {MAX_NESTING} levels")));
    }
    let context = ir.context();
    let mut worklist = vec![element];
    let mut seen = FxHashSet::default();
    while let Some(element) = worklist.pop() {
        if let Some(fault) = fault(context, element) {
            let noun = if matches!(element, Element::Type(_)) { "type" } else { "attribute" };
            return Err(op.error(ir, format_args!("has an invalid {noun} {}: {fault}", describe(element))));
        }
        element.for_each_child(|child| {
            if !context.dialect_set().covers(child.summary().dialects) && seen.insert(child) {
                worklist.push(child);
            }
        });
    }
    Ok(())
}

/// What is wrong with `element` itself, apart from what is in it.
fn fault(context: &Context, element: Element) -> Option<String> {
    let of_parametric = |def: &ParametricDef, params: &[Attribute], registered: Option<&ParametricDef>| {
        if registered != Some(def) {
            return Some(not_registered(def.dialect));
        }
        def.fault(params)
    };
    let of_opaque = |dialect: &str| (!context.allows_unregistered_dialects()).then(|| not_registered(dialect));
    match element {
        Element::Type(ty) => match ty.kind() {
            TypeKind::Parametric { def, params } => {
                of_parametric(def, params, context.type_def(def.dialect, def.mnemonic))
            }
            TypeKind::Opaque { dialect, .. } => of_opaque(&dialect),
            kind => kind.fault(),
        },
        Element::Attribute(attr) => match attr.kind() {
            AttrKind::Parametric { def, params } => {
                of_parametric(def, params, context.attr_def(def.dialect, def.mnemonic))
            }
            AttrKind::Opaque { dialect, .. } => of_opaque(&dialect),
            kind => kind.fault(),
        },
        Element::Location(_) => None,
    }
}

pub(super) fn not_registered(dialect: &str) -> String {
    format!("the context does not have it; add the dialect '{dialect}' with `Context::register`")
}

/// A dialect's printer may not cope with invalid parameters, so such an element is only named.
fn describe(element: Element) -> String {
    match element {
        Element::Type(ty) => match ty.kind() {
            TypeKind::Parametric { def, .. } => format!("'!{def:?}'"),
            _ => format!("'{ty}'"),
        },
        Element::Attribute(attr) => match attr.kind() {
            AttrKind::Parametric { def, .. } => format!("'#{def:?}'"),
            _ => format!("'{attr}'"),
        },
        Element::Location(location) => format!("'{location}'"),
    }
}
