//! `#[derive(Directive)]`.

use darling::FromMeta;
use opdef_format::{Arity, DirectiveFormat, Field, Kind, Start};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Ident, LitStr, Result, Type};

use crate::format_data;
use crate::support::{first_error, helper_options, last_segment, private};

#[derive(FromMeta)]
struct Options {
    format: LitStr,
}

/// A field of the struct, which is one argument of the directive.
struct Argument<'a> {
    ident: &'a Ident,
    name: String,
    ty: &'a Type,
    kind: Kind,
    arity: Arity,
}

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let arguments = arguments(input)?;
    let Options { format: text } = helper_options(&input.attrs, "directive").map_err(first_error)?;
    let span = text.span();
    let fields: Vec<_> = arguments.iter().map(|it| Field::new(&it.name, it.kind, it.arity)).collect();
    let directive = DirectiveFormat::parse(&text.value(), &fields).map_err(|error| Error::new(span, error))?;

    let private = private(Span::call_site());
    let format = directive.format();
    let mut uses = Vec::new();
    for custom in format.directives() {
        let ty = format_data::directive_type(&custom.path, span)?;
        let def = format_data::directive(&crate::support::private(span), Some(&ty), custom, span);
        let usage = format_data::usage(&private, &format.usage(custom));
        uses.push(quote!((#def, #usage)));
    }
    let overlaps = format_data::overlaps(&private, format.overlaps());
    let starts = format_data::starts(&private, directive.starts().iter().map(Start::borrowed));
    let open_ends = format_data::starts(&private, directive.open_ends().iter().map(Start::borrowed));
    let names = arguments.iter().map(|argument| &argument.name);
    let idents = arguments.iter().map(|argument| argument.ident);
    let shapes = arguments.iter().map(shape);
    let ident = &input.ident;
    Ok(quote! {
        #[automatically_derived]
        impl #private::AnyDirective for #ident {
            const DEF: #private::DirectiveDef = {
                // The fields only describe the arguments, so nothing else reads them.
                let _ = |__this: &Self| { #(let _ = &__this.#idents;)* };
                #private::DirectiveDef::of_format(&[#(#shapes),*], &#private::FormatBody {
                    text: #text,
                    names: &[#(#names),*],
                    uses: &[#(#uses),*],
                    overlaps: &#overlaps,
                    starts: #starts,
                    open_ends: #open_ends,
                })
            };
        }
    })
}

fn arguments(input: &DeriveInput) -> Result<Vec<Argument<'_>>> {
    let usage = || Error::new(input.ident.span(), "a directive is a struct with a named field for each argument");
    let Data::Struct(data) = &input.data else { return Err(usage()) };
    if let Some(parameter) = input.generics.params.first() {
        return Err(Error::new_spanned(
            parameter,
            "a directive with a format cannot be generic; remove this parameter",
        ));
    }
    let mut arguments = Vec::new();
    for field in &data.fields {
        let ident = field.ident.as_ref().ok_or_else(usage)?;
        let (kind, arity) = kind_and_arity(&field.ty);
        arguments.push(Argument { ident, name: ident.unraw().to_string(), ty: &field.ty, kind, arity });
    }
    Ok(arguments)
}

/// What the spelling of a type says. [`shape`] checks that against its meaning.
fn kind_and_arity(ty: &Type) -> (Kind, Arity) {
    let Some((word, inner)) = last_segment(ty) else { return (Kind::Attr, Arity::Single) };
    match (word.as_str(), inner.map(kind_and_arity)) {
        ("Option", Some((kind, _))) => (kind, Arity::Optional),
        ("Vec", Some((kind, Arity::Variadic))) => (kind, Arity::Nested),
        ("Vec", Some((kind, _))) => (kind, Arity::Variadic),
        ("OperandNames", _) => (Kind::Operand, Arity::Variadic),
        ("OperandName", _) => (Kind::Operand, Arity::Single),
        ("Type", _) => (Kind::Result, Arity::Single),
        ("Region", _) => (Kind::Region, Arity::Single),
        ("Block", _) => (Kind::Successor, Arity::Single),
        ("bool", _) => (Kind::Attr, Arity::Optional),
        _ => (Kind::Attr, Arity::Single),
    }
}

fn shape(Argument { ty, kind, arity, .. }: &Argument<'_>) -> TokenStream {
    let private = private(ty.span());
    let kind = format_ident!("{kind:?}");
    let arity = format_ident!("{arity:?}");
    quote_spanned!(ty.span()=> const { <#ty as #private::Param>::SHAPE.spelled_as(#private::Kind::#kind, #private::Arity::#arity) })
}
