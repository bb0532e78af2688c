//! `#[derive(Enum)]`.

use darling::util::Flag;
use darling::{Error, FromMeta};
use heck::ToSnakeCase;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, LitInt, LitStr, Type, Variant, parse_quote};

use super::checks::{self, Mistake};
use super::definition::{self, Definition, ParamOptions, Parameter, Sort};
use super::expand::option;
use super::structure::{directive_argument, stub};
use crate::support::{self, List};

#[derive(Default, FromMeta)]
struct Options {
    name: Option<LitStr>,
    summary: Option<LitStr>,
    width: Option<LitInt>,
    bits: Flag,
    separator: Option<LitStr>,
    mnemonic: Option<LitStr>,
    format: Option<LitStr>,
    interfaces: List<syn::Path>,
}

struct Case<'a> {
    variant: &'a Variant,
    keyword: String,
}

struct Enumeration<'a> {
    input: &'a DeriveInput,
    options: Options,
    width: u32,
    cases: Vec<Case<'a>>,
}

impl<'a> Enumeration<'a> {
    fn read(&mut self) -> darling::Result<()> {
        let input = self.input;
        self.options = support::helper_options(&input.attrs, "enum_def")?;
        let Data::Enum(data) = &input.data else {
            return Err(Error::custom("`Enum` is for enums; for a struct, derive `Attribute`").with_span(&input.ident));
        };
        definition::reject_generics(input)?;
        self.read_options()?;
        if data.variants.is_empty() {
            return Err(Error::custom("an enum needs at least one case").with_span(&input.ident));
        }
        data.variants.iter().try_for_each(|variant| self.read_case(variant))
    }

    fn read_options(&mut self) -> darling::Result<()> {
        let options = &self.options;
        if let Some(width) = &options.width {
            let bits = width.base10_parse().ok().filter(|bits| (1..=64).contains(bits));
            self.width = bits.ok_or_else(|| Error::custom("the width is from 1 to 64 bits").with_span(width))?;
        }
        let unlisted = options.mnemonic.is_none();
        match (&options.separator, &options.format, options.interfaces.0.first()) {
            (Some(separator), ..) if !options.bits.is_present() => {
                Err(Error::custom("only a bit enum has a separator; add `bits`, or drop it").with_span(separator))
            }
            (Some(separator), ..) if !matches!(separator.value().trim_matches(' '), "|" | ",") => {
                Err(Error::custom("the separator is `|` or `,`, with any spaces around it").with_span(separator))
            }
            (_, Some(format), _) if unlisted => {
                Err(Error::custom("only a dialect's attribute has a format; add a `mnemonic`").with_span(format))
            }
            (.., Some(interface)) if unlisted => {
                Err(Error::custom("only a dialect's attribute has interfaces; add a `mnemonic`").with_span(interface))
            }
            (.., Some(interface)) if options.bits.is_present() => {
                let message =
                    "a set of flags has no interfaces; derive `Attribute` for a struct that holds the `Flags`";
                Err(Error::custom(message).with_span(interface))
            }
            _ => Ok(()),
        }
    }

    fn read_case(&mut self, variant: &'a Variant) -> darling::Result<()> {
        let ident = &variant.ident;
        if !variant.fields.is_empty() {
            return Err(Error::custom("a case holds no data; for parameters, derive `Attribute` for a struct")
                .with_span(&variant.fields));
        }
        if self.options.bits.is_present() && variant.discriminant.is_none() {
            return Err(
                Error::custom(format!("a case of a bit enum needs its bits: `{ident} = 1 << 0`")).with_span(ident)
            );
        }
        let given = variant.attrs.iter().rfind(|attr| attr.path().is_ident("keyword"));
        let given = given.map(|attr| LitStr::from_meta(&attr.meta)).transpose()?;
        let keyword = given.as_ref().map_or_else(|| ident.unraw().to_string().to_snake_case(), LitStr::value);
        let span = given.as_ref().map_or(ident.span(), LitStr::span);
        if let Some(other) = self.cases.iter().find(|other| other.keyword == keyword) {
            let other = &other.variant.ident;
            let message =
                format!("`{other}` is spelled `{keyword}` too; give one of them another `#[keyword = \"..\"]`");
            return Err(syn::Error::new(span, message).into());
        }
        if self.options.bits.is_present() && (keyword.is_empty() || keyword.contains(['|', ',', ' '])) {
            return Err(
                syn::Error::new(span, "the keyword of a flag cannot be empty or hold a separator or a space").into()
            );
        }
        self.cases.push(Case { variant, keyword });
        Ok(())
    }

    /// What diagnostics call the enum.
    fn title(&self) -> String {
        self.options.name.as_ref().map_or_else(|| self.input.ident.unraw().to_string(), LitStr::value)
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let private = support::private(Span::call_site());
        let name = &self.input.ident;
        let width = self.width;
        let mut mistakes = Vec::new();
        for Case { variant: Variant { ident, .. }, .. } in &self.cases {
            mistakes.push(Mistake {
                condition: quote!((#name::#ident as i128) >> #width != 0),
                message: format!("`{ident}` is negative or needs more than {width} bits; change it, or the `width`"),
                span: ident.span(),
            });
            if self.options.bits.is_present() {
                mistakes.push(Mistake {
                    condition: quote!(#name::#ident as u64 & !<#name as #private::Enum>::DEF.single_bits() != 0),
                    message: format!("`{ident}` holds a bit that has no case of its own; add one"),
                    span: ident.span(),
                });
            }
        }
        mistakes
    }

    /// The implementation of `Enum`, and the operators of a bit enum or the `Parameter` of a plain one.
    fn enum_traits(&self, is_stub: bool) -> TokenStream {
        let private = support::private(Span::call_site());
        let name = &self.input.ident;
        let width = self.width;
        let is_bits = self.options.bits.is_present();
        let (impl_generics, generics, bounds) = self.input.generics.split_for_impl();
        let cases = if is_stub { &[] } else { &self.cases[..] };
        let idents: Vec<_> = cases.iter().map(|case| &case.variant.ident).collect();
        let defs = cases.iter().map(|Case { variant: Variant { ident, attrs, .. }, keyword }| {
            let docs = support::docs(attrs);
            quote!(#private::EnumCase::new(#keyword, Self::#ident as u64, #docs))
        });
        let title = self.title();
        let separator = self.options.separator.as_ref().map_or_else(|| "|".to_owned(), LitStr::value);
        let separator = option(is_bits.then(|| quote!(#separator)));
        let value = if is_stub { quote!(0) } else { quote!(self as u64) };
        let operators = is_bits.then(|| {
            quote! {
                #[automatically_derived]
                impl #impl_generics ::core::ops::BitOr for #name #generics #bounds {
                    type Output = #private::Flags<Self>;

                    fn bitor(self, __other: Self) -> Self::Output {
                        #private::Flags::<Self>::EMPTY | self | __other
                    }
                }
            }
        });
        quote! {
            #operators

            #[automatically_derived]
            impl #impl_generics #private::Enum for #name #generics #bounds {
                const DEF: &'static #private::EnumDef =
                    &#private::EnumDef::new(#title, &[#(#defs),*], #separator, #width);

                fn from_value(__value: u64) -> ::core::option::Option<Self> {
                    #(if __value == Self::#idents as u64 { return ::core::option::Option::Some(Self::#idents); })*
                    ::core::option::Option::None
                }

                fn value(self) -> u64 {
                    #value
                }
            }
        }
    }

    /// The descriptor of the dialect's attribute that holds a `value`.
    fn descriptor(&mut self, value: &Type) -> darling::Result<TokenStream> {
        let mut definition = Definition::new(self.input, value, Sort::Attr);
        definition.options.mnemonic.clone_from(&self.options.mnemonic);
        definition.options.summary.clone_from(&self.options.summary);
        definition.options.format = self.options.format.take();
        definition.options.interfaces = std::mem::take(&mut self.options.interfaces);
        let options = ParamOptions::default();
        definition.params.push(Parameter {
            member: None,
            name: "value".to_owned(),
            ty: value,
            type_name: self.title(),
            attrs: &[],
            options,
        });
        definition.read_syntax().map(|()| definition.descriptor())
    }
}

pub(crate) fn derive_enum(input: &DeriveInput) -> TokenStream {
    let private = support::private(Span::call_site());
    let mut enumeration = Enumeration { input, options: Options::default(), width: 32, cases: Vec::new() };
    let outcome = enumeration.read();
    let name = &input.ident;
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    let is_bits = enumeration.options.bits.is_present();
    let is_listed = enumeration.options.mnemonic.is_some();
    let value: Type =
        if is_bits { parse_quote!(#private::Flags<#name #generics>) } else { parse_quote!(#name #generics) };
    let enum_traits = enumeration.enum_traits(outcome.is_err());
    let items = outcome.and_then(|()| {
        let checks = checks::reject(enumeration.mistakes());
        let descriptor = if is_listed { Some(enumeration.descriptor(&value)?) } else { None };
        Ok(quote!(#checks #descriptor))
    });
    let items = items.unwrap_or_else(|error| stub(input, error));

    let as_parameter = quote!(<#value as #private::Parameter>);
    let (form, read, store) = if is_listed {
        let store = quote!(#private::Attribute::parametric(&__DEF, &__encode(__value)));
        (quote!(Parametric(__REF)), quote!(__decode(__attr.params_of(&__DEF)?)), store)
    } else {
        let store = quote!(#as_parameter::encode(__value));
        (quote!(Enum(<Self as #private::Enum>::DEF)), quote!(#as_parameter::decode(__attr)), store)
    };
    let summary = enumeration.options.summary.iter();
    let first_case = match enumeration.cases.first() {
        Some(Case { variant: Variant { ident, .. }, .. }) => quote!(Self::#ident),
        None => quote!(::core::unreachable!()),
    };
    let by_kind = if is_bits {
        quote! {
            #[automatically_derived]
            impl #impl_generics #private::Stores<Self> for #name #generics #bounds {
                fn store(__case: Self) -> #private::Attribute {
                    <Self as #private::Stores<#value>>::store(::core::convert::From::from(__case))
                }
            }
        }
    } else {
        let as_argument = directive_argument(input);
        quote! {
            #as_argument

            #[automatically_derived]
            impl #impl_generics #private::Parameter for #name #generics #bounds {
                const DEF: &'static #private::AttrConstraintDef = <#private::Flags<Self> as #private::Parameter>::DEF;

                fn encode(self) -> #private::Attribute {
                    <Self as #private::Enum>::DEF.to_attr(#private::Enum::value(self))
                }

                fn decode(__attr: #private::Attribute) -> ::core::option::Option<Self> {
                    #private::Enum::from_value(<Self as #private::Enum>::DEF.value_in(__attr)?)
                }

                fn placeholder() -> Self {
                    #first_case
                }
            }

            #[automatically_derived]
            impl #impl_generics #private::AttrView for #name #generics #bounds {
                fn from_attr(__attr: #private::Attribute) -> ::core::option::Option<Self> {
                    <Self as #private::AttrConstraint>::read(__attr)
                }

                fn placeholder() -> Self {
                    #private::Parameter::placeholder()
                }
            }
        }
    };
    quote!(const _: () = {
        #items
        #enum_traits
        #by_kind

        #[automatically_derived]
        impl #impl_generics #private::AttrConstraint for #name #generics #bounds {
            type Value = #value;
            const DEF: &'static #private::AttrConstraintDef =
                &#private::AttrConstraintDef::new(#private::AttrForm::#form) #(.described(#summary))*;

            fn read(__attr: #private::Attribute) -> ::core::option::Option<#value> {
                #read
            }

            fn placeholder() -> #value {
                #as_parameter::placeholder()
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::Stores<#value> for #name #generics #bounds {
            fn store(__value: #value) -> #private::Attribute {
                #store
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::Stores<#private::Attribute> for #name #generics #bounds {
            fn store(__attr: #private::Attribute) -> #private::Attribute {
                __attr
            }
        }

        #[automatically_derived]
        impl #impl_generics ::core::convert::From<#name #generics> for #private::Attribute #bounds {
            fn from(__case: #name #generics) -> Self {
                <#name #generics as #private::Stores<#name #generics>>::store(__case)
            }
        }
    };)
}
