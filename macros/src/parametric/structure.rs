//! The traits of a struct that derives `Type` or `Attribute`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, parse_quote};

use super::definition::{Definition, Sort};
use crate::support;

/// The parts of the implementations that a wrong definition cannot supply.
struct Parts {
    /// The descriptor, or the error and a stub of it.
    items: TokenStream,
    placeholder: TokenStream,
    /// A call that gives a constraint its summary.
    described: Option<TokenStream>,
    has_one_instance: bool,
}

impl Parts {
    fn new(input: &DeriveInput, sort: Sort) -> Self {
        let name = &input.ident;
        let instance = parse_quote!(#name);
        let mut definition = Definition::new(input, &instance, sort);
        match definition.read_struct() {
            Ok(()) => Self {
                items: definition.descriptor(),
                placeholder: definition.construct(|codec, _| quote!((#codec.placeholder)())),
                described: definition.options.summary.as_ref().map(|summary| quote!(.described(#summary))),
                has_one_instance: definition.params.is_empty(),
            },
            Err(error) => Self {
                items: stub(input, error),
                placeholder: quote!(::core::unreachable!()),
                described: None,
                // A format may count on it.
                has_one_instance: true,
            },
        }
    }
}

/// The error, and stand-ins for the items of a descriptor.
pub(super) fn stub(input: &DeriveInput, error: darling::Error) -> TokenStream {
    let private = support::private(Span::call_site());
    let name = &input.ident;
    let error = support::first_error(error).into_compile_error();
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    let mnemonic = name.to_string();
    quote! {
        #error
        static __DEF: #private::ParametricDef = #private::ParametricDef::stub(#mnemonic);
        const __REF: #private::ParametricRef =
            #private::ParametricRef { dialect: "", mnemonic: #mnemonic, starts: #private::Starts::EMPTY, find: &|| &__DEF };

        fn __encode<T>(_: T) -> [#private::Attribute; 0] {
            []
        }

        fn __decode<T>(_: &[#private::Attribute]) -> ::core::option::Option<T> {
            ::core::option::Option::None
        }

        impl #impl_generics #private::Parametric for #name #generics #bounds {
            const DEF: &'static #private::ParametricDef = &__DEF;
        }

        impl #impl_generics #private::DialectType for #name #generics #bounds {}
        impl #impl_generics #private::DialectAttr for #name #generics #bounds {}
    }
}

/// The implementation that lets a directive of an op take the attribute.
pub(super) fn directive_argument(input: &DeriveInput) -> TokenStream {
    let private = support::private(Span::call_site());
    let name = &input.ident;
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #impl_generics #private::AttrItem for #name #generics #bounds {
            const SORT: #private::Sort =
                #private::Sort::Derived(<Self as #private::AttrConstraint>::DEF, ::core::stringify!(#name));

            fn from_attr(__attr: #private::Attribute) -> ::core::option::Option<Self> {
                __attr.cast()
            }

            fn into_attr(self) -> #private::Attribute {
                ::core::convert::From::from(self)
            }
        }
    }
}

pub(crate) fn derive_type(input: &DeriveInput) -> TokenStream {
    let private = support::private(Span::call_site());
    let Parts { items, placeholder, described, has_one_instance } = Parts::new(input, Sort::Type);
    let name = &input.ident;
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    let mut def = quote!(#private::TypeConstraintDef::new(#private::TypeForm::Parametric(__REF)));
    if has_one_instance {
        def = quote!(#private::TypeConstraintDef::new(#private::TypeForm::AllOf(&[
            &#def,
            &#private::TypeConstraintDef::new(#private::TypeForm::Exact(&|| #private::Type::parametric(&__DEF, &[])))
                .described(""),
        ])));
    }
    quote!(const _: () = {
        #items

        #[automatically_derived]
        impl #impl_generics ::core::convert::From<#name #generics> for #private::Type #bounds {
            fn from(__instance: #name #generics) -> Self {
                Self::parametric(&__DEF, &__encode(__instance))
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::TypeView for #name #generics #bounds {
            fn from_type(__ty: #private::Type) -> ::core::option::Option<Self> {
                __decode(__ty.params_of(&__DEF)?)
            }

            fn placeholder() -> Self {
                #placeholder
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::TypeConstraint for #name #generics #bounds {
            type View = Self;
            const DEF: &'static #private::TypeConstraintDef = &#def #described;
        }

        #[automatically_derived]
        impl #impl_generics #private::Parameter for #name #generics #bounds {
            const DEF: &'static #private::AttrConstraintDef = &#private::type_parameter::<Self>();

            fn encode(self) -> #private::Attribute {
                ::core::convert::From::from(<#private::Type as ::core::convert::From<Self>>::from(self))
            }

            fn decode(__attr: #private::Attribute) -> ::core::option::Option<Self> {
                __attr.cast::<#private::Type>()?.cast()
            }

            fn placeholder() -> Self {
                #private::TypeView::placeholder()
            }
        }
    };)
}

pub(crate) fn derive_attribute(input: &DeriveInput) -> TokenStream {
    let private = support::private(Span::call_site());
    let Parts { items, placeholder, described, .. } = Parts::new(input, Sort::Attr);
    let name = &input.ident;
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    let as_argument = directive_argument(input);
    quote!(const _: () = {
        #items
        #as_argument

        #[automatically_derived]
        impl #impl_generics ::core::convert::From<#name #generics> for #private::Attribute #bounds {
            fn from(__instance: #name #generics) -> Self {
                Self::parametric(&__DEF, &__encode(__instance))
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::AttrView for #name #generics #bounds {
            fn from_attr(__attr: #private::Attribute) -> ::core::option::Option<Self> {
                __decode(__attr.params_of(&__DEF)?)
            }

            fn placeholder() -> Self {
                #placeholder
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::AttrConstraint for #name #generics #bounds {
            type Value = Self;
            const DEF: &'static #private::AttrConstraintDef =
                &#private::AttrConstraintDef::new(#private::AttrForm::Parametric(__REF)) #described;

            fn read(__attr: #private::Attribute) -> ::core::option::Option<Self> {
                __attr.cast()
            }

            fn placeholder() -> Self {
                #private::AttrView::placeholder()
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::Stores<Self> for #name #generics #bounds {
            fn store(__instance: Self) -> #private::Attribute {
                ::core::convert::From::from(__instance)
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::Stores<#private::Attribute> for #name #generics #bounds {
            fn store(__attr: #private::Attribute) -> #private::Attribute {
                __attr
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::Parameter for #name #generics #bounds {
            const DEF: &'static #private::AttrConstraintDef = <Self as #private::AttrConstraint>::DEF;

            fn encode(self) -> #private::Attribute {
                ::core::convert::From::from(self)
            }

            fn decode(__attr: #private::Attribute) -> ::core::option::Option<Self> {
                __attr.cast()
            }

            fn placeholder() -> Self {
                #private::AttrView::placeholder()
            }
        }
    };)
}
