//! Structs, with and without a name.
//!
//! Types are immutable, so a struct that mentions itself does so through a [`StructKind::Reference`], which holds
//! only the name.

use std::cell::RefCell;

use opdef::attributes::ArrayAttr;
use opdef::parametric::Parametric;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

use super::syntax::{parse_nested, print_nested};
use super::{ArrayType, can_be_member};

/// Values of several types, one after the other: `!llvm.struct<(i32, ptr)>`, or with a name
/// `!llvm.struct<"node", packed (i32, ptr)>`.
#[derive(Clone, Debug, PartialEq, Eq, Type)]
#[type_def(summary = "LLVM structure type", parse = parse, print = print, verify = verify)]
pub struct StructType {
    /// The type of each field.
    pub fields: Vec<Type>,
    /// The name, which sets it apart from other structs with the same fields.
    pub name: Option<Str>,
    /// How the fields are laid out, or why they are not listed.
    pub kind: StructKind,
}

/// How the fields of a [`StructType`] are laid out, or why they are not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum StructKind {
    /// Each field is aligned.
    Padded,
    /// There is no padding.
    Packed,
    /// The fields are unknown.
    Opaque,
    /// This stands for the struct of the same name that it is nested in.
    Reference,
}

impl StructType {
    /// The struct without a name that has these fields, each of them aligned.
    pub fn literal(fields: &[Type]) -> Self {
        Self { fields: fields.to_vec(), name: None, kind: StructKind::Padded }
    }

    /// Whether its fields are listed.
    pub fn has_body(&self) -> bool {
        matches!(self.kind, StructKind::Padded | StructKind::Packed)
    }
}

/// Takes constant time, where a cast would copy every field.
pub(super) fn field_type(ty: Type, index: u64) -> Option<Type> {
    let fields: ArrayAttr = ty.params_of(<StructType as Parametric>::DEF)?.first()?.cast()?;
    fields.elements().get(usize::try_from(index).ok()?)?.cast()
}

fn verify(ty: &StructType) -> Result<(), String> {
    if !ty.has_body() && (ty.name.is_none() || !ty.fields.is_empty()) {
        return Err("a struct without a body must have a name and no fields".into());
    }
    match ty.fields.iter().find(|&&field| !can_be_member(field)) {
        Some(field) => Err(format!("invalid LLVM structure element type: '{field}'")),
        None => Ok(()),
    }
}

thread_local! {
    /// The names of the structs whose fields this thread is reading.
    static ENCLOSING: RefCell<Vec<Str>> = const { RefCell::new(Vec::new()) };
}

fn parse(p: &mut Parser<'_>) -> Result<StructType> {
    p.expect("<")?;
    let name = p.eat_string();
    let is_enclosing = name.is_some_and(|name| ENCLOSING.with_borrow(|names| names.contains(&name)));
    let start = p.location();
    if name.is_some() {
        if p.eat(">") {
            if !is_enclosing {
                return Err(p.error_at(start, "struct without a body only allowed in a recursive struct"));
            }
            return Ok(StructType { fields: Vec::new(), name, kind: StructKind::Reference });
        }
        p.expect(",")?;
    }

    let start = p.location();
    if p.eat("opaque") {
        if name.is_none() {
            return Err(p.error_at(start, "only identified structs can be opaque"));
        }
        p.expect(">")?;
        let ty = StructType { fields: Vec::new(), name, kind: StructKind::Opaque };
        return define(p, ty).ok_or_else(|| p.error_at(start, "redeclaring defined struct as opaque"));
    }
    if is_enclosing {
        return Err(p.error_at(start, "identifier already used for an enclosing struct"));
    }

    let kind = if p.eat("packed") { StructKind::Packed } else { StructKind::Padded };
    p.expect("(")?;
    let start = p.location();
    ENCLOSING.with_borrow_mut(|names| names.extend(name));
    let fields = if p.at(")") { Ok(Vec::new()) } else { p.collect(Delimiter::None, parse_nested) };
    if name.is_some() {
        ENCLOSING.with_borrow_mut(Vec::pop);
    }
    let fields = fields?;
    p.expect(")")?;
    p.expect(">")?;
    let ty = define(p, StructType { fields, name, kind });
    ty.ok_or_else(|| p.error_at(start, "identified type already used with a different body"))
}

/// `ty`, unless the text has given its name to another struct.
fn define(p: &Parser<'_>, ty: StructType) -> Option<StructType> {
    let Some(name) = ty.name else { return Some(ty) };
    // How a field that has a name is spelled depends on what encloses it, so only its name counts.
    let fields: Vec<_> = ty.fields.iter().map(|&field| outline(field)).collect();
    let body = Type::from(StructType { fields, name: None, kind: ty.kind }).into();
    (p.define_once(reference(name).into(), body) == body).then_some(ty)
}

fn reference(name: Str) -> Type {
    StructType { fields: Vec::new(), name: Some(name), kind: StructKind::Reference }.into()
}

/// `ty`, with a reference in place of each struct in it that has a name.
fn outline(ty: Type) -> Type {
    opdef::stack::grow(|| match (ty.cast(), ty.cast()) {
        (Some(StructType { name: Some(name), .. }), _) => reference(name),
        (Some(StructType { fields, name, kind }), _) => {
            StructType { fields: fields.into_iter().map(outline).collect(), name, kind }.into()
        }
        (_, Some(ArrayType { element, len })) => ArrayType { element: outline(element), len }.into(),
        _ => ty,
    })
}

fn print(ty: &StructType, p: &mut Printer) {
    p.text("<");
    if let Some(name) = ty.name {
        p.string(name).text(if ty.kind == StructKind::Reference { "" } else { ", " });
    }
    match ty.kind {
        StructKind::Reference => p.text(">"),
        StructKind::Opaque => p.text("opaque>"),
        StructKind::Packed => p.text("packed (").list(ty.fields.iter().copied(), print_nested).text(")>"),
        StructKind::Padded => p.text("(").list(ty.fields.iter().copied(), print_nested).text(")>"),
    };
}
