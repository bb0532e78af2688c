//! The format of an op: its own checks, and those that need the meaning of traits and constraints.

use opdef_format::{Hazard, OpFormat};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, LitStr};

use super::descriptor::raise_at;
use super::directive;
use super::parse::Op;
use super::private;

/// The op's format, if it has one and no mistake stands in the way.
pub(super) fn parse(op: &mut Op) -> Option<OpFormat> {
    let text = op.format.clone().filter(|_| op.error.is_none())?;
    let fields = op.fields.iter().map(|field| {
        let described = opdef_format::Field::new(&field.name, field.shape.kind, field.arity());
        if op.holds_segments(field) { described.holding_segments() } else { described }
    });
    let format = OpFormat::parse(&text.value(), &fields.collect::<Vec<_>>());
    let format = format.map_err(|error| Error::new(text.span(), error)).and_then(|format| {
        format.directives().try_for_each(|custom| directive::rust_type(custom, text.span()).map(drop))?;
        Ok(format)
    });
    format.map_err(|error| op.report(error)).ok()
}

fn span(op: &Op) -> Span {
    op.format.as_ref().map_or_else(Span::call_site, LitStr::span)
}

/// The call that puts the format into the op's descriptor.
pub(super) fn descriptor(op: &Op, format: &OpFormat) -> TokenStream {
    let (text, span) = (&op.format, span(op));
    let directives = format.directives().map(|custom| directive::descriptor(custom, span));
    match format.directives().next() {
        None => quote!(.with_format(#text, &[])),
        Some(_) => quote!(.with_format(#text, const { &[#(#directives),*] })),
    }
}

/// The statements that check the format. `definition` is the op's shape and traits, as arguments.
pub(super) fn checks(op: &Op, format: &OpFormat, definition: &TokenStream) -> TokenStream {
    let (private, ident) = (private(Span::call_site()), &op.ident);
    let spelled = format.spelled_types();
    let hazards = format.overlaps().iter().filter_map(|overlap| {
        let (hazard, message) = overlap.hazard()?;
        let hazard = match hazard {
            Hazard::Literal(field, text) => quote!(Literal(#field, #text)),
            Hazard::Type(field) => quote!(Type(#field)),
            Hazard::Fields(a, b) => quote!(Fields(#a, #b)),
            Hazard::Colon(field) => quote!(Colon(#field)),
        };
        Some(quote!((#private::Hazard::#hazard, #message)))
    });
    let raise = raise_at(span(op), "at_format", None);
    let directives = format.directives().map(|custom| directive::check(op, format, custom, span(op)));
    quote! {
        if let #private::Some(__mistake) =
            &#private::check_format(#definition, <#private::Probe<#ident>>::INFERENCE, #spelled, &[#(#hazards),*])
        {
            #raise
        }
        #(if let #private::Some(__mistake) = &#directives { #raise })*
    }
}
