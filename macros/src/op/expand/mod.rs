//! The third stage: the code for a validated definition.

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
    let (draft, builder) = builder::expand(op);
    let runtime = private(Span::call_site());
    let private = short_private(Span::call_site());
    quote! {
        #error #handle #draft

        const _: () = {
            use #runtime as #private;
            #[allow(unused_imports)]
            use #private::{NoHook as _, NoInterface as _};
            #descriptor #accessors #builder
        };
    }
}
