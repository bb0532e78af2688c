//! Makes the names in a `pub` family resolve where the family stands, wherever its members are.
//!
//! A `macro_rules!` has no hygiene for the names of items, and a private import cannot be re-exported. So the family
//! declares an alias for each type that it names and a function for each default, and lists them in a hidden module.
//! The module has the name of the family's macro, so the path in `extends = ..` leads to both.
//!
//! Aliases are numbered. [`export`] and [`import`] agree on the numbers because they walk the same definitions with
//! [`visit_names`].

use opdef_format::Kind;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprUnary, Ident, Path, PathArguments, Type, TypePath, parse_quote, parse_quote_spanned};

use super::model::{DefaultValue, Field, Op, field_named_by, is_empty_list};
use crate::support::{private, respanned};

/// The aliases for the names in the definitions of a family and its ancestors.
pub(super) fn export(definitions: &mut [Op], family: &Ident) -> TokenStream {
    let mut exporter = Exporter { family, items: Vec::new() };
    for definition in definitions {
        visit_names(definition, &mut exporter);
    }
    let items = &exporter.items;
    let outer = (0..items.len()).map(|index| outer_name(family, index));
    let inner = (0..items.len()).map(|index| inner_name(index, Span::call_site()));
    quote! {
        #(
            #[doc(hidden)]
            #[allow(dead_code, nonstandard_style, unreachable_pub)]
            #items
        )*

        #[doc(hidden)]
        #[allow(nonstandard_style, unreachable_pub, unused_imports)]
        pub mod #family {
            #(pub use super::#outer as #inner;)*
        }
    }
}

/// Replaces the names in the definitions that came from `family` with its aliases.
pub(super) fn import(definitions: &mut [Op], family: &Path) {
    let mut importer = Importer { family, count: 0 };
    for definition in definitions {
        visit_names(definition, &mut importer);
    }
}

/// The name of an alias beside the family, where the family's imports are in scope.
fn outer_name(family: &Ident, index: usize) -> Ident {
    format_ident!("__{}_{}", family, index, span = Span::call_site())
}

/// The name of an alias in the family's module.
fn inner_name(index: usize, span: Span) -> Ident {
    format_ident!("Alias{}", index, span = span)
}

/// Gets each part of a definition that needs name resolution, and may return a replacement for it.
trait NameVisitor {
    /// A type that is generic over `parameters`.
    fn visit_type(&mut self, ty: &dyn ToTokens, parameters: &[Ident]) -> Option<TypePath>;

    /// The default of an attribute.
    fn visit_default(&mut self, default: &DefaultValue, constraint: &Type) -> Option<Expr>;
}

struct Exporter<'a> {
    family: &'a Ident,
    items: Vec<TokenStream>,
}

impl NameVisitor for Exporter<'_> {
    fn visit_type(&mut self, ty: &dyn ToTokens, parameters: &[Ident]) -> Option<TypePath> {
        let name = outer_name(self.family, self.items.len());
        self.items.push(quote!(pub type #name<#(#parameters),*> = #ty;));
        None
    }

    fn visit_default(&mut self, default: &DefaultValue, constraint: &Type) -> Option<Expr> {
        let name = outer_name(self.family, self.items.len());
        let private = private(default.value.span());
        let attribute = default.attribute(&private, constraint);
        self.items.push(quote!(pub fn #name() -> #private::Attribute { #attribute }));
        None
    }
}

struct Importer<'a> {
    family: &'a Path,
    count: usize,
}

impl Importer<'_> {
    /// The path of the next alias. Errors about it point at the member's `extends`.
    fn next_alias(&mut self) -> Path {
        let mut path = self.family.clone();
        path.segments.push(inner_name(self.count, self.family.span()).into());
        self.count += 1;
        path
    }
}

impl NameVisitor for Importer<'_> {
    fn visit_type(&mut self, _: &dyn ToTokens, parameters: &[Ident]) -> Option<TypePath> {
        let alias = self.next_alias();
        if parameters.is_empty() {
            return Some(parse_quote!(#alias));
        }
        let span = self.family.span();
        let parameters = parameters.iter().map(|parameter| respanned(parameter, span));
        Some(parse_quote_spanned!(span=> #alias<#(#parameters),*>))
    }

    fn visit_default(&mut self, _: &DefaultValue, _: &Type) -> Option<Expr> {
        let alias = self.next_alias();
        Some(parse_quote_spanned!(self.family.span()=> #alias()))
    }
}

fn visit_names(definition: &mut Op, visitor: &mut impl NameVisitor) {
    for ty in &mut definition.traits {
        let mut fields = FieldCollector(Vec::new());
        visit_mut::visit_type_mut(&mut fields, ty);
        if let Some(alias) = visitor.visit_type(ty, &fields.0) {
            *ty = Type::Path(alias);
        }
    }
    for interface in &mut definition.interfaces {
        if let Some(alias) = visitor.visit_type(interface, &[]) {
            interface.alias = Some(Type::Path(alias));
        }
    }
    for field in &mut definition.fields {
        visit_field(field, visitor);
    }
    let format = definition.format.as_ref().map(|text| text.value()).unwrap_or_default();
    for path in opdef_format::directive_paths(&format) {
        // Validation reports a path that is not a type.
        let Ok(ty) = definition.directive_type(path) else { continue };
        if let Some(alias) = visitor.visit_type(&ty, &[]) {
            definition.directive_aliases.push((path.to_owned(), Type::Path(alias)));
        }
    }
}

fn visit_field(field: &mut Field, visitor: &mut impl NameVisitor) {
    let shape = &mut field.shape;
    // The expansion gives a parameter to each kind of field that has a constraint, except `Region`.
    let is_generic = shape.constraint.is_some() && shape.kind != Kind::Region;
    visit_field_kind(&mut shape.item, is_generic, visitor);
    if let Some(wrapper) = &mut shape.wrapper {
        visit_field_kind(wrapper, true, visitor);
    }
    let Some(constraint) = &mut shape.constraint else { return };
    if let Some(alias) = visitor.visit_type(constraint, &[]) {
        *constraint = Type::Path(alias);
    }
    // A literal names nothing, and stays a literal so that it is checked at compile time.
    if let Some(default) = &mut field.default
        && !is_literal(&default.value)
        && let Some(call) = visitor.visit_default(default, constraint)
    {
        default.value = call;
        default.is_attribute = true;
    }
}

/// Visits a path such as `Operand` or `Variadic`, without the parameter that it was written with.
fn visit_field_kind(kind: &mut TypePath, is_generic: bool, visitor: &mut impl NameVisitor) {
    let mut bare = kind.clone();
    if let Some(last) = bare.path.segments.last_mut() {
        last.arguments = PathArguments::None;
    }
    let alias = if is_generic {
        visitor.visit_type(&quote!(#bare<__Inner>), &[format_ident!("__Inner")])
    } else {
        visitor.visit_type(&bare, &[])
    };
    if let Some(alias) = alias {
        *kind = alias;
    }
}

fn is_literal(value: &Expr) -> bool {
    match value {
        Expr::Lit(_) => true,
        Expr::Unary(ExprUnary { expr, .. }) => is_literal(expr),
        Expr::Group(group) => is_literal(&group.expr),
        _ => is_empty_list(value),
    }
}

/// Lists the fields that the parameters of a trait name, each once.
struct FieldCollector(Vec<Ident>);

impl VisitMut for FieldCollector {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match field_named_by(ty) {
            Some(field) if self.0.contains(field) => {}
            Some(field) => self.0.push(field.clone()),
            None => visit_mut::visit_type_mut(self, ty),
        }
    }
}
