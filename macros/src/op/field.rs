//! The fields of a definition.

use opdef_format::{Arity, Kind};
use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, ExprLit, GenericArgument, Ident, Lit, Meta, PathArguments, Result, Type, TypePath};

use super::private;
use crate::support::{spelling, suggestion};

const KINDS: [&str; 8] = ["Operand", "OpResult", "Attr", "Flag", "Region", "Successor", "Option", "Variadic"];
const OPTIONS: [&str; 3] = ["name", "default", "segments"];

pub(super) struct Field {
    pub(super) ident: Ident,
    /// The name in formats and IR text.
    pub(super) name: String,
    pub(super) docs: Vec<Attribute>,
    /// The type as it was written, for the docs.
    pub(super) written: String,
    pub(super) shape: Shape,
    pub(super) default: Option<Expr>,
    /// For a variadic of variadics, the attribute field that holds its sizes.
    pub(super) segments: Option<Ident>,
}

/// What the type of a field says.
pub(super) struct Shape {
    pub(super) kind: Kind,
    /// As written, so a default does not make it optional.
    pub(super) arity: Arity,
    pub(super) constraint: Option<Type>,
    /// The type inside any `Option` or `Variadic`.
    pub(super) item: TypePath,
    /// The `Variadic` around it, if there is one.
    pub(super) wrapper: Option<TypePath>,
}

impl Field {
    pub(super) fn parse(ident: Ident, field: &syn::Field, report: &mut impl FnMut(Error)) -> Result<Self> {
        let name = ident.unraw().to_string();
        let mut parsed = Self {
            ident,
            name,
            docs: Vec::new(),
            written: spelling(&field.ty),
            shape: Shape::parse(&field.ty)?,
            default: None,
            segments: None,
        };
        for attr in &field.attrs {
            parsed.apply(attr).unwrap_or_else(&mut *report);
        }
        if parsed.shape.arity == Arity::Nested && parsed.segments.is_none() {
            let message = "a variadic of variadics needs `#[segments = field]`, where `field` is an \
                           `Attr<DenseI32ArrayAttr>` that holds the size of each list";
            report(Error::new(parsed.ident.span(), message));
        }
        Ok(parsed)
    }

    fn apply(&mut self, attr: &Attribute) -> Result<()> {
        let key = attr.path().get_ident().map(Ident::to_string).unwrap_or_default();
        if key == "doc" {
            self.docs.push(attr.clone());
            return Ok(());
        }
        if !OPTIONS.contains(&key.as_str()) {
            let message = format!("a field of an op takes no `#[{key}]`; {}", suggestion(&key, OPTIONS));
            return Err(Error::new(attr.path().span(), message));
        }
        let Meta::NameValue(option) = &attr.meta else {
            return Err(Error::new_spanned(&attr.meta, format!("write `#[{key} = ..]`")));
        };
        match (key.as_str(), &option.value) {
            ("name", Expr::Lit(ExprLit { lit: Lit::Str(name), .. })) => self.name = name.value(),
            ("name", value) => return Err(Error::new_spanned(value, "write the name in quotes")),
            ("default", value) if self.shape.kind == Kind::Attr && !self.is_flag() => {
                self.default = Some(value.clone())
            }
            ("default", _) => return Err(Error::new_spanned(&option.path, "only an `Attr<..>` can have a default")),
            (_, Expr::Path(path)) if self.shape.arity == Arity::Nested => {
                self.segments = Some(path.path.require_ident()?.clone());
            }
            _ => {
                let message = "`#[segments = field]` goes on a `Variadic<Variadic<Operand<..>>>`";
                return Err(Error::new_spanned(option, message));
            }
        }
        Ok(())
    }

    pub(super) fn is_flag(&self) -> bool {
        self.shape.kind == Kind::Attr && self.shape.constraint.is_none()
    }

    /// The arity as formats and the verifier see it.
    pub(super) fn arity(&self) -> Arity {
        if self.is_flag() || self.default.is_some() { Arity::Optional } else { self.shape.arity }
    }

    /// An item of the constraint's trait, such that an error about it points at the constraint.
    pub(super) fn constraint_item(&self, item: &str) -> Option<TokenStream> {
        let constraint = self.shape.constraint.as_ref()?;
        let owner = match self.shape.kind {
            Kind::Attr => "AttrConstraint",
            Kind::Region => "RegionConstraint",
            _ => "TypeConstraint",
        };
        let span = constraint.span();
        let (private, owner, item) = (private(span), Ident::new(owner, span), Ident::new(item, span));
        Some(quote_spanned!(span=> <#constraint as #private::#owner>::#item))
    }

    /// The field's identifier with a prefix and a suffix.
    pub(super) fn derived(&self, prefix: &str, suffix: &str) -> Ident {
        Ident::new(&format!("{prefix}{}{suffix}", self.ident.unraw()), self.ident.span())
    }
}

impl Shape {
    fn parse(ty: &Type) -> Result<Self> {
        let expected = || Error::new_spanned(ty, format!("this is not a kind of field; {}", suggestion("", KINDS)));
        let path = match ty {
            Type::Group(group) => return Self::parse(&group.elem),
            Type::Path(path) => path,
            _ => return Err(expected()),
        };
        let last = path.path.segments.last().ok_or_else(expected)?;
        let word = last.ident.to_string();
        let argument = match &last.arguments {
            PathArguments::None => None,
            PathArguments::AngleBracketed(list)
                if let (1, Some(GenericArgument::Type(argument))) = (list.args.len(), list.args.first()) =>
            {
                Some(argument)
            }
            other => return Err(Error::new_spanned(other, format!("`{word}` takes one type"))),
        };
        let kind = match (word.as_str(), argument) {
            ("Operand", Some(_)) => Kind::Operand,
            ("OpResult", Some(_)) => Kind::Result,
            ("Attr", Some(_)) | ("Flag", None) => Kind::Attr,
            ("Region", _) => Kind::Region,
            ("Successor", None) => Kind::Successor,
            ("Option" | "Variadic", Some(inner)) => return Self::parse(inner)?.wrapped(path, word == "Option"),
            ("Flag" | "Successor", Some(extra)) => {
                return Err(Error::new_spanned(extra, format!("`{word}` takes no constraint; remove it")));
            }
            (_, None) if KINDS.contains(&word.as_str()) => {
                let example = match word.as_str() {
                    "Attr" => "AnyAttr",
                    "Option" | "Variadic" => "Operand<AnyType>",
                    _ => "AnyType",
                };
                return Err(Error::new_spanned(ty, format!("`{word}` needs a parameter, as in `{word}<{example}>`")));
            }
            _ => {
                let message = format!("`{word}` is not a kind of field; {}", suggestion(&word, KINDS));
                return Err(Error::new(last.ident.span(), message));
            }
        };
        Ok(Self { kind, arity: Arity::Single, constraint: argument.cloned(), item: path.clone(), wrapper: None })
    }

    fn wrapped(self, outer: &TypePath, is_optional: bool) -> Result<Self> {
        let refuse = |message| Err(Error::new_spanned(outer, message));
        let arity = match (self.kind, self.arity, is_optional) {
            (Kind::Attr, ..) if self.constraint.is_none() => {
                return refuse("a `Flag` is optional already; write `Flag`");
            }
            (Kind::Attr, _, false) => return refuse("an attribute cannot be variadic; use `Attr<ArrayAttrOf<..>>`"),
            (_, Arity::Single, true) => Arity::Optional,
            (_, Arity::Single, false) => Arity::Variadic,
            (Kind::Operand, Arity::Variadic, false) => Arity::Nested,
            _ => return refuse("the only nesting is `Variadic<Variadic<Operand<..>>>`; remove one layer"),
        };
        Ok(Self { arity, wrapper: (!is_optional).then(|| outer.clone()), ..self })
    }
}
