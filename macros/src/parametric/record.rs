//! `#[derive(Parameter)]`: a struct of parameters that is a parameter itself. An array holds it.

use opdef_format::param::ElementKind;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, LitStr, parse_quote};

use super::definition::{Definition, Sort};
use super::expand::Hooks;
use crate::support;

pub(crate) fn derive_parameter(input: &DeriveInput) -> TokenStream {
    let private = support::private(Span::call_site());
    let name = &input.ident;
    let instance = parse_quote!(#name);
    let mut definition = Definition::new(input, &instance, Sort::Record);
    if let Err(error) = definition.read_struct() {
        return stub(input, error);
    }
    let Hooks { items, parse, print, verify } = definition.hooks();
    let summary = definition.options.summary.as_ref().map_or_else(|| name.to_string(), LitStr::value);
    let starts = starts(&definition);
    let placeholder = definition.construct(|codec, _| quote!((#codec.placeholder)()));
    quote!(const _: () = {
        #items

        fn __verify(__held: &[#private::Attribute]) -> #private::Result<()> {
            #verify
        }

        fn __parse(__p: &mut #private::Parser<'_>) -> #private::Result<#private::Attribute> {
            let __ty = ::core::option::Option::<#private::Type>::None;
            let __start = __p.location();
            let __held = #parse?;
            __verify(&__held).map_err(|__error| __error.or_at(__start))?;
            ::core::result::Result::Ok(#private::Attribute::array(&__held))
        }

        fn __print(__p: &mut #private::Printer, __record: #private::Attribute) {
            let __held = #private::record_fields(__record);
            #print
        }

        #[automatically_derived]
        impl #private::Parameter for #name {
            const DEF: &'static #private::AttrConstraintDef = &#private::AttrConstraintDef::new(#private::AttrForm::AllOf(&[
                #private::ANY_RECORD,
                &#private::AttrConstraintDef::new(#private::AttrForm::Predicate(&|__record| {
                    __verify(#private::record_fields(__record)).is_ok()
                })),
            ]))
            .described(#summary)
            .spelled(#private::AttrSyntax::Custom { starts: #starts, parse: &__parse, print: &__print });

            fn encode(self) -> #private::Attribute {
                #private::Attribute::array(&__encode(self))
            }

            fn decode(__record: #private::Attribute) -> ::core::option::Option<Self> {
                __decode(#private::record_fields(__record))
            }

            fn placeholder() -> Self {
                #placeholder
            }
        }
    };)
}

/// How the text may begin. That decides whether a list of records is empty, and whether an optional one is there.
fn starts(definition: &Definition<'_>) -> TokenStream {
    let private = support::private(Span::call_site());
    let first = definition.format.as_ref().and_then(|(format, _)| format.elements().first());
    if let Some(ElementKind::Variable(variable)) = first.map(|element| &element.kind) {
        let index = variable.index;
        return quote!(if __PARAMS[#index].is_optional() { #private::Starts::ALL } else { __PARAMS[#index].constraint.leading() });
    }
    definition.literal_starts().unwrap_or(quote!(#private::Starts::ALL))
}

/// The error, and an implementation that spares the uses of the struct their own errors.
fn stub(input: &DeriveInput, error: darling::Error) -> TokenStream {
    let private = support::private(Span::call_site());
    let name = &input.ident;
    let error = support::first_error(error).into_compile_error();
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    quote! {
        #error

        impl #impl_generics #private::Parameter for #name #generics #bounds {
            const DEF: &'static #private::AttrConstraintDef = #private::ANY_RECORD;

            fn encode(self) -> #private::Attribute {
                ::core::unreachable!()
            }

            fn decode(_: #private::Attribute) -> ::core::option::Option<Self> {
                ::core::option::Option::None
            }

            fn placeholder() -> Self {
                ::core::unreachable!()
            }
        }
    }
}
