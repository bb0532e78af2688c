//! The format of an op: its place in the descriptor, and the checks that need the meaning of traits and constraints.

use opdef_format::{Hazard, OpFormat};
use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::directive;
use super::paths::raise_at;
use crate::op::model::Op;
use crate::support::short_private;

/// The call that puts the format into the op's descriptor.
pub(super) fn descriptor(op: &Op, format: &OpFormat) -> TokenStream {
    let text = &op.format;
    let span = op.format_span();
    let directives = format.directives().map(|custom| directive::descriptor(op, custom, span));
    match format.directives().next() {
        None => quote!(.with_format(#text, &[])),
        Some(_) => quote!(.with_format(#text, const { &[#(#directives),*] })),
    }
}

/// The statements that check the format. `definition` is the op's shape and traits, as arguments.
pub(super) fn checks(op: &Op, format: &OpFormat, definition: &TokenStream) -> TokenStream {
    let private = short_private(Span::call_site());
    let ident = &op.ident;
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
    let raise = raise_at(op.format_span(), "at_format", None);
    let directives = format.directives().map(|custom| directive::check(op, format, custom, op.format_span()));
    quote! {
        if let #private::Some(__mistake) =
            &#private::check_format(#definition, <#private::Probe<#ident>>::INFERENCE, #spelled, &[#(#hazards),*])
        {
            #raise
        }
        #(if let #private::Some(__mistake) = &#directives { #raise })*
    }
}
