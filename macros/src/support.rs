//! What every macro needs: the path of the runtime, option lists and doc comments.

use darling::FromMeta;
use darling::ast::NestedMeta;
use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parse;
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, GenericArgument, Ident, Meta, PathArguments, Token, Type};

/// The path of `opdef::__private`, under the name that the user's manifest gives the crate.
///
/// Generated code reaches everything through it. Errors about that code point at `span`.
pub(crate) fn private(span: Span) -> TokenStream {
    thread_local! {
        static NAME: String = match crate_name("opdef") {
            Ok(FoundCrate::Name(name)) => name,
            Ok(FoundCrate::Itself) | Err(_) => "opdef".to_owned(),
        };
    }
    let name = NAME.with(|name| Ident::new(name, span));
    quote::quote_spanned!(span=> ::#name::__private)
}

/// The short name of `opdef::__private` among an op's impls. Long paths are a good part of their compile time.
pub(crate) fn short_private(span: Span) -> Ident {
    Ident::new("__opdef", span)
}

/// A call to one of the runtime's `at_..` functions, which stops the build at `span` if `__mistake` is about that site.
pub(crate) fn raise(private: &impl ToTokens, span: Span, site: &str, index: Option<usize>) -> TokenStream {
    let mistake = Ident::new("__mistake", Span::call_site().located_at(span));
    let site = Ident::new(site, span);
    quote::quote_spanned!(span=> #private::#site(#mistake, #index);)
}

/// The item with its own name for each `Self`, since its options end up in statics, where `Self` means nothing.
///
/// A generic item stays as it is. Its options end up in an `impl`.
pub(crate) fn without_self(item: DeriveInput) -> syn::Result<DeriveInput> {
    fn renamed(tokens: TokenStream, name: &Ident) -> TokenStream {
        let rename = |token| match token {
            TokenTree::Ident(word) if word == "Self" => respanned(name, word.span()).into(),
            TokenTree::Group(group) => {
                let mut copy = Group::new(group.delimiter(), renamed(group.stream(), name));
                copy.set_span(group.span());
                copy.into()
            }
            other => other,
        };
        tokens.into_iter().map(rename).collect()
    }
    if item.generics.params.is_empty() { syn::parse2(renamed(item.to_token_stream(), &item.ident)) } else { Ok(item) }
}

/// Reads the options of an attribute, such as `name = "add", traits = [Pure]`.
pub(crate) fn options<T: FromMeta>(tokens: TokenStream) -> darling::Result<T> {
    T::from_list(&NestedMeta::parse_meta_list(lists_as_calls(tokens))?)
}

/// Reads the options of every helper attribute called `name`, as one list.
pub(crate) fn helper_options<T: FromMeta>(attrs: &[Attribute], name: &str) -> darling::Result<T> {
    let mut items = Vec::new();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident(name)) {
        items.extend(NestedMeta::parse_meta_list(lists_as_calls(attr.meta.require_list()?.tokens.clone()))?);
    }
    T::from_list(&items)
}

/// Turns `key = [..]` into `key(..)`: a list of types is no expression, so darling would refuse it.
fn lists_as_calls(tokens: TokenStream) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in tokens {
        match (output.last(), token) {
            (Some(TokenTree::Punct(sign)), TokenTree::Group(list))
                if sign.as_char() == '=' && list.delimiter() == Delimiter::Bracket =>
            {
                let mut call = Group::new(Delimiter::Parenthesis, list.stream());
                call.set_span(list.span());
                output.pop();
                output.push(call.into());
            }
            (_, token) => output.push(token),
        }
    }
    output.into_iter().collect()
}

/// The value of an option written `key = [A, B]`.
pub(crate) struct List<T>(pub(crate) Vec<T>);

impl<T: Parse> FromMeta for List<T> {
    fn from_meta(item: &Meta) -> darling::Result<Self> {
        let Meta::List(list) = item else {
            let key = item.path().to_token_stream();
            return Err(darling::Error::custom(format!("write a list: `{key} = [..]`")).with_span(item));
        };
        Ok(Self(list.parse_args_with(Punctuated::<T, Token![,]>::parse_terminated)?.into_iter().collect()))
    }

    fn from_none() -> Option<Self> {
        Some(Self(Vec::new()))
    }
}

/// An expression for the text of the doc comments among `attrs`, one line each.
pub(crate) fn docs(attrs: &[Attribute]) -> TokenStream {
    let lines = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
        _ => None,
    });
    quote!(::core::concat!(#(#lines, "\n"),*))
}

/// The end of a message about an unknown name: the nearest known one, or all of them.
pub(crate) fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    if let Some(nearest) = opdef_format::nearest(name, known.clone()) {
        return format!("did you mean `{nearest}`?");
    }
    let known: Vec<String> = known.into_iter().map(|name| format!("`{name}`")).collect();
    if known.is_empty() { "there is none".to_owned() } else { format!("choose among {}", known.join(", ")) }
}

/// The value of an option as it is written. Darling's own reading would look inside a string literal.
pub(crate) struct Verbatim(pub(crate) syn::Expr);

impl FromMeta for Verbatim {
    fn from_meta(item: &Meta) -> darling::Result<Self> {
        Ok(Self(item.require_name_value()?.value.clone()))
    }
}

impl ToTokens for Verbatim {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// The first of darling's errors, since the others often follow from it.
pub(crate) fn first_error(errors: darling::Error) -> syn::Error {
    errors
        .flatten()
        .into_iter()
        .next()
        .map_or_else(|| syn::Error::new(Span::call_site(), "invalid options"), Into::into)
}

/// A type or a path as one would write it.
pub(crate) fn spelling(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(' ', "").replace(',', ", ")
}

/// The types as one: `(A, (B, ()))`.
pub(crate) fn type_list(types: &[impl ToTokens]) -> TokenStream {
    types.iter().rfold(quote!(()), |rest, ty| quote!((#ty, #rest)))
}

/// The name of the type without its path, and its first parameter.
pub(crate) fn last_segment(ty: &Type) -> Option<(String, Option<&Type>)> {
    let last = match ty {
        Type::Group(group) => return last_segment(&group.elem),
        Type::Path(path) => path.path.segments.last()?,
        _ => return None,
    };
    let parameter = match &last.arguments {
        PathArguments::AngleBracketed(list) if let Some(GenericArgument::Type(inner)) = list.args.first() => {
            Some(inner)
        }
        _ => None,
    };
    Some((last.ident.to_string(), parameter))
}

/// The slice of models through which `implementor` has the listed `interfaces`, and the standard ones that it implements.
/// `subject` is `ty`, `attr` or `dialect`.
pub(crate) fn models(interfaces: &[syn::Path], implementor: &Ident, subject: &TokenStream) -> TokenStream {
    let private = private(Span::call_site());
    let models = interfaces.iter().map(|interface| {
        let span = syn::spanned::Spanned::span(interface);
        model(&quote::quote_spanned!(span=> dyn #interface), implementor, span)
    });
    quote!(const {
        #[allow(unused_imports)]
        use #private::NoInterface as _;
        #private::models_of!(#private::Probe<#implementor>, [#(#models),*], #subject)
    })
}

/// The model through which `implementor` has the interface with the trait object type `object`.
pub(crate) fn model(object: &impl ToTokens, implementor: &Ident, span: Span) -> TokenStream {
    let private = private(span);
    let implementor = respanned(implementor, span);
    quote::quote_spanned!(span=> <#object as #private::HasModel<#implementor>>::MODEL)
}

/// The same name, such that errors about it point at `span`.
pub(crate) fn respanned(ident: &Ident, span: Span) -> Ident {
    let mut ident = ident.clone();
    ident.set_span(span);
    ident
}
