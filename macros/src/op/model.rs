//! The definition of an op or a family, as the stages pass it on.

use heck::ToSnakeCase;
use opdef_format::{Arity, Kind};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, Generics, Ident, LitStr, MetaNameValue, Path, Result, Type, TypePath, Visibility};

use crate::format_data;

pub(super) struct Op {
    pub(super) attrs: Vec<Attribute>,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) generics: Generics,
    pub(super) extends: Option<Path>,
    pub(super) name: Option<LitStr>,
    pub(super) fields: Vec<Field>,
    /// Validation replaces each name of a field in them with the field's position.
    pub(super) traits: Vec<Type>,
    /// The traits as they were written, for the docs.
    pub(super) trait_names: Vec<String>,
    pub(super) interfaces: Vec<Interface>,
    pub(super) format: Option<LitStr>,
    /// Whether the format is a family's, in whose place the op may implement `Syntax`.
    pub(super) inherits_format: bool,
    /// For a format from a public family, the alias of each path in a `custom<..>`.
    pub(super) directive_aliases: Vec<(String, Type)>,
    pub(super) result_name: Option<LitStr>,
    pub(super) default_dialect: Option<LitStr>,
    /// The first mistake. Later ones often follow from it.
    pub(super) error: Option<Error>,
    /// Whether the definition or one of its families has a mistake. Further checks would only give follow-up errors.
    pub(super) is_faulty: bool,
}

impl Op {
    pub(super) fn report(&mut self, error: Error) {
        if !self.is_faulty {
            self.error = Some(error);
            self.is_faulty = true;
        }
    }

    pub(super) fn mnemonic(&self) -> String {
        if let Some(name) = &self.name {
            return name.value();
        }
        let name = self.ident.unraw().to_string();
        name.strip_suffix("Op").filter(|stem| !stem.is_empty()).unwrap_or(&name).to_snake_case()
    }

    pub(super) fn position(&self, ident: &Ident) -> Option<usize> {
        let name = ident.unraw();
        self.fields.iter().position(|field| field.ident.unraw() == name)
    }

    /// Whether the field only holds the sizes of a variadic of variadics.
    pub(super) fn holds_segments(&self, field: &Field) -> bool {
        self.fields.iter().filter_map(|other| other.segments.as_ref()).any(|segments| segments.holder == field.ident)
    }

    /// The type that `custom<path>` names in the format.
    pub(super) fn directive_type(&self, path: &str) -> Result<Type> {
        if let Some((_, alias)) = self.directive_aliases.iter().find(|(written, _)| written == path) {
            return Ok(alias.clone());
        }
        format_data::directive_type(path, self.format_span())
    }

    pub(super) fn format_span(&self) -> Span {
        self.format.as_ref().map_or_else(Span::call_site, LitStr::span)
    }
}

/// An entry of `interfaces = [..]`. Its tokens are the trait object type.
pub(super) struct Interface {
    pub(super) path: Path,
    /// For an interface from a public family, the alias of `dyn path`.
    pub(super) alias: Option<Type>,
}

impl Interface {
    /// Where errors about the interface point.
    pub(super) fn site(&self) -> Span {
        self.alias.as_ref().map_or_else(|| self.path.span(), Spanned::span)
    }
}

impl ToTokens for Interface {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let path = &self.path;
        match &self.alias {
            Some(alias) => alias.to_tokens(tokens),
            None => tokens.extend(quote_spanned!(path.span()=> dyn #path)),
        }
    }
}

pub(super) struct Field {
    pub(super) ident: Ident,
    /// The value of `#[name = ".."]`.
    pub(super) rename: Option<String>,
    pub(super) docs: Vec<Attribute>,
    /// The type as it was written, for the docs.
    pub(super) written: String,
    pub(super) shape: Shape,
    pub(super) default: Option<DefaultValue>,
    pub(super) segments: Option<Segments>,
}

/// `#[default = value]`.
pub(super) struct DefaultValue {
    pub(super) key: Path,
    pub(super) value: Expr,
    /// Whether `value` is an `Attribute` already, as the default from a public family is.
    pub(super) is_attribute: bool,
}

impl DefaultValue {
    /// An expression for the default as an `Attribute`.
    pub(super) fn attribute(&self, private: &impl ToTokens, constraint: &impl ToTokens) -> TokenStream {
        let value = &self.value;
        if self.is_attribute {
            return value.to_token_stream();
        }
        // The type of the elements of `[]` could not be inferred.
        if is_empty_list(value) {
            return quote_spanned!(value.span()=> <#constraint as #private::AttrConstraint>::DEF.empty_list());
        }
        quote_spanned!(value.span()=> #private::IntoAttr::<#constraint>::into_attr(#value))
    }
}

pub(super) fn is_empty_list(value: &Expr) -> bool {
    match value {
        Expr::Array(array) => array.elems.is_empty(),
        Expr::Group(group) => is_empty_list(&group.expr),
        _ => false,
    }
}

/// `#[segments = holder]`, on a variadic of variadics.
pub(super) struct Segments {
    pub(super) option: MetaNameValue,
    /// The attribute field that holds the size of each list.
    pub(super) holder: Ident,
}

impl Segments {
    pub(super) const USAGE: &str = "`#[segments = field]` goes on a `Variadic<Variadic<Operand<..>>>`";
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
    /// The name in formats and IR text.
    pub(super) fn name(&self) -> String {
        self.rename.clone().unwrap_or_else(|| self.ident.unraw().to_string())
    }

    pub(super) fn is_flag(&self) -> bool {
        self.shape.kind == Kind::Attr && self.shape.constraint.is_none()
    }

    /// The arity as formats and the verifier see it.
    pub(super) fn arity(&self) -> Arity {
        if self.is_flag() || self.default.is_some() { Arity::Optional } else { self.shape.arity }
    }

    /// The field's identifier with a prefix and a suffix.
    pub(super) fn derived(&self, prefix: &str, suffix: &str) -> Ident {
        Ident::new(&format!("{prefix}{}{suffix}", self.ident.unraw()), self.ident.span())
    }
}

/// The field that a parameter of a trait names, if the parameter is an identifier in lower case.
pub(super) fn field_named_by(parameter: &Type) -> Option<&Ident> {
    let Type::Path(path) = parameter else { return None };
    let ident = path.path.get_ident()?;
    let text = ident.unraw().to_string();
    if text.starts_with(char::is_uppercase) || text == "true" || text == "false" {
        return None;
    }
    Some(ident)
}
