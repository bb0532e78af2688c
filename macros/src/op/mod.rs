//! `#[op]`: parse, then expand. The checks on meaning are `const` code in the runtime, which the expansion calls.

mod accessors;
mod builder;
mod descriptor;
mod directive;
pub(crate) mod family;
mod field;
mod format;
mod handle;
mod parse;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

pub(crate) use self::descriptor::raise;
use self::parse::Op;

/// Expands a definition. One with mistakes still yields its type and accessors, after the first error.
pub(crate) fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    if let Some(call) = family::forward(&options, &item) {
        return call;
    }
    match syn::parse2(item) {
        Ok(item) => expand_op(Op::parse(vec![options], item)),
        Err(error) => syn::Error::new(error.span(), "`#[op]` goes on a struct").to_compile_error(),
    }
}

fn expand_op(mut op: Op) -> TokenStream {
    let format = format::parse(&mut op);
    let error = op.error.as_ref().map(syn::Error::to_compile_error);
    let handle = handle::expand(&op);
    let descriptor = descriptor::expand(&op, format.as_ref());
    let accessors = accessors::expand(&op);
    let (draft, builder) = builder::expand(&op);
    let (runtime, private) = (crate::support::private(Span::call_site()), private(Span::call_site()));
    quote! {
        #error #handle #draft

        const _: () = {
            use #runtime as #private;
            #[allow(unused_imports)]
            use #private::NoHook as _;
            #descriptor #accessors #builder
        };
    }
}

/// The short name of `opdef::__private` among an op's impls. Long paths are a good part of their compile time.
fn private(span: Span) -> Ident {
    Ident::new("__opdef", span)
}
