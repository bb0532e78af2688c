//! Reads a definition, and keeps going after a mistake.

use darling::FromMeta;
use heck::ToSnakeCase;
use opdef_format::Kind;
use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Error, Fields, Ident, ItemStruct, LitStr, Path, Type, Visibility, parse_quote_spanned};

use super::field::Field;
use super::private;
use crate::support::{List, first_error, options, suggestion};

#[derive(FromMeta)]
struct Options {
    name: Option<LitStr>,
    traits: List<Type>,
    interfaces: List<Path>,
    format: Option<LitStr>,
    result_name: Option<LitStr>,
    default_dialect: Option<LitStr>,
    /// Handled before the options are read. It is here so that a misspelling of it gets a hint.
    #[darling(rename = "extends")]
    _extends: Option<Path>,
}

pub(super) struct Op {
    pub(super) attrs: Vec<Attribute>,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) mnemonic: String,
    pub(super) fields: Vec<Field>,
    /// With each name of a field replaced by its position.
    pub(super) traits: Vec<Type>,
    /// The traits as they were written, for the docs.
    pub(super) trait_names: Vec<String>,
    pub(super) interfaces: Vec<Path>,
    pub(super) format: Option<LitStr>,
    pub(super) result_name: Option<LitStr>,
    pub(super) default_dialect: Option<LitStr>,
    /// The first mistake. Later ones often follow from it.
    pub(super) error: Option<Error>,
}

impl Op {
    /// `layers` are the options of the op's families, outermost first, and then its own.
    pub(super) fn parse(layers: Vec<TokenStream>, item: ItemStruct) -> Self {
        let ItemStruct { attrs, vis, ident, generics, fields, .. } = item;
        let name = ident.unraw().to_string();
        let mnemonic = name.strip_suffix("Op").filter(|stem| !stem.is_empty()).unwrap_or(&name).to_snake_case();
        let mut op = Self {
            attrs,
            vis,
            ident,
            mnemonic,
            fields: Vec::new(),
            traits: Vec::new(),
            trait_names: Vec::new(),
            interfaces: Vec::new(),
            format: None,
            result_name: None,
            default_dialect: None,
            error: None,
        };
        if !generics.params.is_empty() {
            op.report(Error::new_spanned(generics, "an op cannot be generic; share a shape through `#[op_family]`"));
        }
        op.read_fields(&fields);
        for layer in layers {
            match options(layer) {
                Ok(options) => op.apply(options),
                Err(error) => op.report(first_error(error)),
            }
        }
        op
    }

    pub(super) fn report(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    fn read_fields(&mut self, fields: &Fields) {
        for field in fields {
            let Some(ident) = field.ident.clone() else {
                return self.report(Error::new_spanned(field, "give each field a name, as in `lhs: Operand<I32>`"));
            };
            if self.position(&ident).is_some() {
                self.report(Error::new(ident.span(), format!("two fields are called `{}`; rename one", ident.unraw())));
                continue;
            }
            match Field::parse(ident, field, &mut |error| self.report(error)) {
                Ok(field) => self.fields.push(field),
                Err(error) => self.report(error),
            }
        }
        for holder in self.fields.iter().filter_map(|field| field.segments.clone()).collect::<Vec<_>>() {
            match self.position(&holder) {
                Some(index) if self.fields[index].shape.kind == Kind::Attr => {}
                Some(_) => self.report(Error::new(holder.span(), "name an `Attr<DenseI32ArrayAttr>` field")),
                None => self.report(self.unknown_field(&holder)),
            }
        }
    }

    fn apply(&mut self, options: Options) {
        if let Some(name) = options.name {
            self.mnemonic = name.value();
            if self.mnemonic.is_empty()
                || !self.mnemonic.chars().all(|c| c.is_ascii_alphanumeric() || "_.$".contains(c))
            {
                self.report(Error::new(name.span(), "an op's name is made of ASCII letters, digits, `_`, `.` and `$`"));
            }
        }
        for mut ty in options.traits.0 {
            self.trait_names.push(crate::support::spelling(&ty));
            let mut namer = FieldNamer { op: self, depth: 0, error: None };
            namer.visit_type_mut(&mut ty);
            match namer.error {
                Some(error) => self.report(error),
                None => self.traits.push(ty),
            }
        }
        self.interfaces.extend(options.interfaces.0);
        self.format = options.format.or(self.format.take());
        self.result_name = options.result_name.or(self.result_name.take());
        self.default_dialect = options.default_dialect.or(self.default_dialect.take());
    }

    pub(super) fn position(&self, ident: &Ident) -> Option<usize> {
        self.fields.iter().position(|field| field.ident.unraw() == ident.unraw())
    }

    /// Whether the field only holds the sizes of a variadic of variadics.
    pub(super) fn holds_segments(&self, field: &Field) -> bool {
        self.fields.iter().any(|other| other.segments.as_ref() == Some(&field.ident))
    }

    fn unknown_field(&self, ident: &Ident) -> Error {
        let names: Vec<String> = self.fields.iter().map(|field| field.ident.unraw().to_string()).collect();
        let advice = suggestion(&ident.unraw().to_string(), names.iter().map(String::as_str));
        Error::new(ident.span(), format!("`{}` has no field `{ident}`; {advice}", self.ident))
    }
}

/// Replaces each lower-case parameter of a trait with the position of the field that it names.
struct FieldNamer<'a> {
    op: &'a Op,
    depth: usize,
    error: Option<Error>,
}

impl VisitMut for FieldNamer<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let name = if let Type::Path(path) = ty { path.path.get_ident() } else { None };
        let is_field = |name: &&Ident| {
            let text = name.unraw().to_string();
            self.depth > 0 && !text.starts_with(char::is_uppercase) && text != "true" && text != "false"
        };
        let Some(name) = name.filter(is_field) else {
            self.depth += 1;
            visit_mut::visit_type_mut(self, ty);
            self.depth -= 1;
            return;
        };
        match self.op.position(name) {
            Some(index) => {
                let private = private(name.span());
                *ty = parse_quote_spanned!(name.span()=> #private::Field<#index>);
            }
            None => self.error = self.error.take().or(Some(self.op.unknown_field(name))),
        }
    }
}
