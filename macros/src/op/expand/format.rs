//! The format of an op: its place in the descriptor, and the checks that need the meaning of traits and constraints.

use opdef_format::OpFormat;
use opdef_format::op::Custom;
use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::paths::raise_at;
use crate::format_data;
use crate::op::model::Op;
use crate::support::short_private;

/// The call that puts the format into the op's descriptor.
pub(super) fn descriptor(op: &Op, format: &OpFormat) -> TokenStream {
    let text = &op.format;
    let directives = format.directives().map(|custom| directive(op, custom));
    match format.directives().next() {
        None => quote!(.with_format(#text)),
        Some(_) => quote!(.with_format(#text).with_directives(const { &[#(#directives),*] })),
    }
}

fn directive(op: &Op, custom: &Custom) -> TokenStream {
    let span = op.format_span();
    format_data::directive(&short_private(span), op.directive_type(&custom.path).ok().as_ref(), custom, span)
}

/// The statements that check the format, given the op's `__shape` and `__traits`.
pub(super) fn checks(op: &Op, format: &OpFormat) -> TokenStream {
    let private = short_private(Span::call_site());
    let spelled = format.spelled_types();
    let overlaps = format_data::overlaps(&private, format.overlaps());
    let raise = raise_at(op.format_span(), "at_format", None);
    let directives = format.directives().map(|custom| {
        let def = directive(op, custom);
        let usage = format_data::usage(&private, &format.usage(custom));
        quote!(#private::check_directive(__shape, &#def, &#usage))
    });
    let rival = if op.inherits_format { quote!(#private::None) } else { quote!(__Probe::SYNTAX) };
    quote! {
        if let #private::Some(__mistake) =
            #private::check_format(__shape, __traits, __Probe::INFERENCE, #rival, #spelled, #overlaps)
        {
            #raise
        }
        #(if let #private::Some(__mistake) = #directives { #raise })*
    }
}
