//! Op families: a shape that is written once, and that each member `extends`.
//!
//! One macro cannot read the input of another, so a family becomes a `macro_rules!` of the same name. A member
//! calls it, and it passes both definitions on to [`merge`].

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Fields, FieldsNamed, ItemStruct, braced, parse_quote};

use super::parse::Op;
use crate::support::private;

/// Takes `extends = path` out of a list of options.
fn split_off_family(options: &TokenStream) -> Option<(TokenStream, TokenStream)> {
    let tokens: Vec<TokenTree> = options.clone().into_iter().collect();
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(sign) if sign.as_char() == ',');
    let (mut family, mut rest) = (None, TokenStream::new());
    for option in tokens.split_inclusive(is_comma) {
        match option {
            [TokenTree::Ident(key), TokenTree::Punct(sign), value @ ..]
                if key == "extends" && sign.as_char() == '=' =>
            {
                family = Some(value.iter().filter(|token| !is_comma(token)).cloned().collect());
            }
            _ => rest.extend(option.iter().cloned()),
        }
    }
    Some((family?, rest))
}

/// The call to a member's family, if it has one.
pub(super) fn forward(options: &TokenStream, item: &TokenStream) -> Option<TokenStream> {
    let (family, options) = split_off_family(options)?;
    Some(quote!(#family! { { #options } { #item } }))
}

/// Expands `#[op_family]`.
pub(crate) fn declare(options: TokenStream, item: TokenStream) -> TokenStream {
    let ItemStruct { attrs, ident, vis, .. } = match syn::parse2(item.clone()) {
        Ok(item) => item,
        Err(error) => return Error::new(error.span(), "`#[op_family]` goes on a struct").to_compile_error(),
    };
    let private = private(Span::call_site());
    let (next, options) = split_off_family(&options).unwrap_or_else(|| (quote!(#private::merge_family), options));
    let is_shared = !matches!(vis, syn::Visibility::Inherited);
    let export = is_shared.then(|| quote!(#[allow(unused_imports)] pub(crate) use #ident;));
    quote! {
        #(#attrs)*
        macro_rules! #ident {
            ($($members:tt)*) => { #next! { { #options } { #item } $($members)* } };
        }
        #export
    }
}

/// Expands pairs of options and structs: the families, outermost first, and then the op.
pub(crate) fn merge(input: TokenStream) -> TokenStream {
    let layers = |input: ParseStream<'_>| {
        let mut layers = Vec::new();
        while !input.is_empty() {
            let (options, item);
            braced!(options in input);
            braced!(item in input);
            layers.push((options.parse::<TokenStream>()?, item.parse::<ItemStruct>()?));
        }
        Ok(layers)
    };
    let (options, mut items): (Vec<_>, Vec<_>) = match layers.parse2(input) {
        Ok(layers) => layers.into_iter().unzip(),
        Err(error) => return Error::new(error.span(), "`#[op]` goes on a struct").to_compile_error(),
    };
    let mut fields: Vec<syn::Field> = Vec::new();
    for item in &items {
        let inherited = fields.len();
        for field in &item.fields {
            // A member narrows a field of its family by declaring it again. What it does not restate stays.
            match fields[..inherited].iter_mut().find(|other| other.ident == field.ident) {
                Some(other) => {
                    other.attrs.retain(|kept| field.attrs.iter().all(|own| own.path() != kept.path()));
                    other.attrs.extend(field.attrs.iter().cloned());
                    other.ty = field.ty.clone();
                }
                None => fields.push(field.clone()),
            }
        }
    }
    let Some(mut member) = items.pop() else { return TokenStream::new() };
    let mut named: FieldsNamed = parse_quote!({});
    named.named.extend(fields);
    member.fields = Fields::Named(named);
    super::expand_op(Op::parse(options, member))
}
