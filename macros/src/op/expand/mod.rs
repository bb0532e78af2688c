//! The third stage: the code for a validated definition.
//!
//! Every item, path and nested `quote!` here is paid for once for each op that a user compiles, and users build macros
//! without optimisation. `benches/build-time.sh` in `opdef-opt` measures the sum.

mod accessors;
mod builder;
mod descriptor;
mod format;
mod handle;
mod paths;

use opdef_format::OpFormat;
use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::model::Op;
use crate::support::{private, short_private};

pub(super) fn op(op: &Op, format: Option<&OpFormat>) -> TokenStream {
    let error = op.error.as_ref().map(syn::Error::to_compile_error);
    let handle = handle::expand(op);
    let descriptor = descriptor::expand(op, format);
    let accessors = accessors::expand(op);
    let builder::Builder { declaration, methods, impls } = builder::expand(op);
    let ident = &op.ident;
    let runtime = private(Span::call_site());
    let private = short_private(Span::call_site());
    quote! {
        #error #handle #declaration

        const _: () = {
            #[allow(unused_imports)]
            use #runtime::{self as #private, NoHook as _, NoInterface as _};
            type __Probe = #private::Probe<#ident>;

            #[allow(dead_code, unused_mut, clippy::all, clippy::pedantic)]
            impl #ident { #(#accessors)* #methods }

            #impls #descriptor
        };
    }
}
