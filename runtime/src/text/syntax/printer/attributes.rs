//! Attributes.

use super::{Printer, Style};
use crate::attributes::AttrKind;
use crate::num::ApInt;
use crate::{Attribute, Str, Type};

impl Printer {
    /// An attribute, with its type if it has one.
    pub fn attribute(&mut self, attr: impl Into<Attribute>) -> &mut Self {
        self.element(attr.into().into(), Style::Full)
    }

    /// An attribute without the `: type` at its end.
    pub fn attribute_without_type(&mut self, attr: impl Into<Attribute>) -> &mut Self {
        self.element(attr.into().into(), Style::WithoutType)
    }

    /// `name = value`, or only the name if the value is `unit`.
    pub fn named_attribute(&mut self, name: impl AsRef<[u8]>, value: Attribute) -> &mut Self {
        self.keyword_or_string(name);
        if value == Attribute::unit() { self } else { self.text(" = ").attribute(value) }
    }

    /// `{name = value, flag}`, in the order given.
    pub fn dictionary(&mut self, entries: impl IntoIterator<Item = (Str, Attribute)>) -> &mut Self {
        self.text("{").list(entries, |p, (name, value)| p.named_attribute(name, value)).text("}")
    }

    /// An integer of type `ty`, without the type.
    pub(super) fn integer_of(&mut self, ty: Type, value: &ApInt) -> &mut Self {
        match (ty.is_unsigned_integer(), value.to_i64()) {
            (false, Some(small)) | (true, Some(small @ 0..)) => self.integer(small),
            (false, None) => self.display(value),
            (true, _) => self.display(value.to_big_unsigned()),
        }
    }

    pub(super) fn boolean(&mut self, value: bool) -> &mut Self {
        self.text(if value { "true" } else { "false" })
    }

    pub(super) fn expand_attribute(&mut self, attr: Attribute, style: Style) -> &mut Self {
        let start = self.out.len();
        match attr.kind() {
            AttrKind::Integer { ty, value } if ty == Type::I1 => return self.boolean(!value.is_zero()),
            AttrKind::Parametric { def, params } if style == Style::Stripped && self.parameters(def, params) => {
                return self;
            }
            AttrKind::Parametric { def, .. } if def.spells_self_type => return self.attribute_body(attr),
            _ if self.thresholds.elides(attr) => self.text("dense_resource<__elided__>"),
            _ => self.attribute_body(attr),
        };
        let Some(ty) = attr.ty().filter(|&ty| ty != Type::NONE && style != Style::WithoutType) else { return self };
        let is_default = match attr.kind() {
            AttrKind::Integer { .. } => ty == Type::I64,
            // Without its type, a float in hexadecimal would be read as an integer.
            AttrKind::Float(_) => ty == Type::F64 && !self.out[start..].starts_with(b"0x"),
            _ => false,
        };
        if is_default && style == Style::WithoutDefaultType { self } else { self.text(" : ").ty(ty) }
    }

    fn attribute_body(&mut self, attr: Attribute) -> &mut Self {
        match attr.kind() {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Integer { ty, value } => self.integer_of(ty, value),
            AttrKind::Float(value) => self.float(value),
            AttrKind::String { value, .. } => self.string(value),
            AttrKind::Type(ty) => self.ty(ty),
            AttrKind::Array(attrs) => {
                self.text("[").list(attrs, |p, &attr| p.element(attr.into(), Style::WithoutDefaultType)).text("]")
            }
            AttrKind::Dictionary(entries) => self.dictionary(entries.iter().copied()),
            AttrKind::SymbolRef { root, nested } => {
                nested.iter().fold(self.symbol_name(root), |p, name| p.text("::").symbol_name(name))
            }
            AttrKind::AffineMap(map) => self.text("affine_map<").affine_map(map).text(">"),
            AttrKind::IntegerSet(set) => self.text("affine_set<").integer_set(set).text(">"),
            AttrKind::StridedLayout { strides, offset } => {
                self.text("strided<[").list(strides, |p, &stride| p.size(stride)).text("]");
                if offset == 0 { self.text(">") } else { self.text(", offset: ").size(offset).text(">") }
            }
            AttrKind::DenseArray(array) => {
                self.text("array<").ty(array.element()).text(if array.is_empty() { "" } else { ": " });
                self.dense_array_elements(array).text(">")
            }
            AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. } => {
                self.text("dense<").dense_elements(attr.cast().expect("these kinds are dense"), true).text(">")
            }
            AttrKind::SparseElements { indices, .. } if indices.is_empty() => self.text("sparse<>"),
            AttrKind::SparseElements { indices, values, .. } => {
                self.text("sparse<").dense_elements(indices, false).text(", ").dense_elements(values, true).text(">")
            }
            AttrKind::DenseResource { resource, .. } => {
                if self.names.seen_resources.insert(resource) {
                    self.names.resources.push(resource);
                }
                self.text("dense_resource<").keyword_or_string(resource.name()).text(">")
            }
            AttrKind::Distinct { id, referenced } => {
                let next = self.names.distinct.len();
                let number = *self.names.distinct.entry(id).or_insert(next);
                self.text("distinct[").integer(number).text("]<");
                if referenced == Attribute::unit() { self.text(">") } else { self.attribute(referenced).text(">") }
            }
            AttrKind::Location(location) => self.text("loc(").expand_location(location).text(")"),
            AttrKind::Opaque { dialect, data, .. } => self.dialect_symbol("#", &dialect, |p| _ = p.bytes(data.bytes())),
            AttrKind::Parametric { def, params } => self.parametric("#", def, params),
        }
    }
}
