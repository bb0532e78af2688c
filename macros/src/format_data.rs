//! What the check of a format leaves to `const` code, as expressions.

use opdef_format::op::{Custom, Passed, Source, Usage};
use opdef_format::{Argument, Hazard, Overlap, Start};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Error, LitStr, Result, Type};

/// The type that `custom<path>` names, in a format at `span`.
pub(crate) fn directive_type(path: &str, span: Span) -> Result<Type> {
    LitStr::new(path, span)
        .parse()
        .map_err(|_| Error::new(span, format!("`{path}` in `custom<..>` is not a Rust type")))
}

/// The `DirectiveDef` of `ty`, for one use of it.
pub(crate) fn directive(private: &impl ToTokens, ty: Option<&Type>, custom: &Custom, span: Span) -> TokenStream {
    if custom.arguments.iter().any(Argument::is_input) {
        quote_spanned!(span=> #private::DirectiveDef::with_refs::<#ty>())
    } else {
        quote_spanned!(span=> #private::DirectiveDef::of::<#ty>())
    }
}

pub(crate) fn usage(private: &impl ToTokens, usage: &Usage<'_>) -> TokenStream {
    let text = usage.text;
    let inputs = usage.inputs.iter().map(|argument| passed(private, argument));
    let params = usage.params.iter().map(|argument| passed(private, argument));
    let rivals = starts(private, usage.rivals.iter().copied());
    let followers = starts(private, usage.followers.iter().copied());
    quote! {
        #private::Usage { text: #text, inputs: &[#(#inputs),*], params: &[#(#params),*], rivals: #rivals, followers: #followers }
    }
}

fn passed(private: &impl ToTokens, Passed { text, source, is_anchor }: &Passed<'_>) -> TokenStream {
    let source = match source {
        Source::Field(field) => quote!(Field(#field)),
        Source::Types(field) => quote!(Types(#field)),
        Source::Dictionary => quote!(Dictionary),
        Source::Integer => quote!(Integer),
        Source::Bool => quote!(Bool),
        Source::Text => quote!(Text),
    };
    quote!(#private::Passed { text: #text, source: #private::Source::#source, is_anchor: #is_anchor })
}

/// A slice of the `starts`.
pub(crate) fn starts<'a>(private: &impl ToTokens, starts: impl Iterator<Item = Start<&'a str>>) -> TokenStream {
    let starts = starts.map(|it| start(private, it));
    quote!(&[#(#starts),*])
}

fn start(private: &impl ToTokens, start: Start<&str>) -> TokenStream {
    let variant = match start {
        Start::Literal(text) => quote!(Literal(#text)),
        Start::Value => quote!(Value),
        Start::Block => quote!(Block),
        Start::Type => quote!(Type),
        Start::Field(field) => quote!(Field(#field)),
        Start::Directive(position) => quote!(Directive(#position)),
        Start::End => quote!(End),
    };
    quote!(#private::Start::#variant)
}

/// An array of each hazard with its message.
pub(crate) fn overlaps(private: &impl ToTokens, overlaps: &[Overlap]) -> TokenStream {
    let pairs = overlaps.iter().map(Overlap::borrowed).map(|(hazard, message)| {
        let variant = match hazard {
            Hazard::Alike(first, second) => {
                let first = start(private, first);
                let second = start(private, second);
                quote!(Alike(#first, #second))
            }
            Hazard::Colon(field) => quote!(Colon(#field)),
            Hazard::Comma(field) => quote!(Comma(#field)),
            Hazard::CommaAfterBrackets(field) => quote!(CommaAfterBrackets(#field)),
            Hazard::StandIn(absent, next) => quote!(StandIn(#absent, #next)),
        };
        quote!((#private::Hazard::#variant, #message))
    });
    quote!([#(#pairs),*])
}
