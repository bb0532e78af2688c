//! The descriptor of a type or attribute.
//!
//! It is a set of items for one anonymous constant: `__REF`, `__PARAMS`, a `__CODEC_n` for each parameter, and
//! the functions `__encode` and `__decode`, which convert between an instance and what it holds.

use opdef_format::Whitespace;
use opdef_format::param::{Custom, Element, ElementKind};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Ident, Lit, LitStr, Type};

use super::checks;
use super::definition::{DefaultValue, Definition, Parameter};
use crate::support::{self, Verbatim};

pub(super) fn codec(index: usize) -> Ident {
    format_ident!("__CODEC_{index}")
}

pub(super) fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(|| quote!(::core::option::Option::None), |value| quote!(::core::option::Option::Some(#value)))
}

impl Definition<'_> {
    /// The items of the descriptor, and the implementation of `Parametric`.
    pub(super) fn descriptor(&self) -> TokenStream {
        let private = support::private(Span::call_site());
        let name = &self.input.ident;
        let mnemonic = self.mnemonic();
        let docs = support::docs(&self.input.attrs);
        let dialect = quote_spanned!(name.span()=> <#name as #private::InDialect>::DIALECT);
        let params = self.params.iter().enumerate().map(|(index, param)| self.param_def(index, param));
        let self_type = option(self.has_self_type().then(|| (self.params.len() - 1).to_token_stream()));
        let format = option(self.format.as_ref().map(|(_, text)| text.to_token_stream()));
        let starts =
            self.format.as_ref().map_or_else(|| quote!(#private::Starts::ALL), |(it, _)| starts(it.elements()));
        let verify = self.options.verify.iter().map(|Verbatim(verify)| verify);
        let alias = option(
            self.options
                .alias
                .as_ref()
                .map(|Verbatim(alias)| quote!(&|__held| #private::with_instance(__decode(__held), #alias).flatten())),
        );
        let conversions = self.conversions();
        let (syntax, hooks) = self.syntax();
        let checks = checks::reject(self.mistakes());
        let sort = if self.is_type { quote!(DialectType) } else { quote!(DialectAttr) };
        let models = support::models(&self.options.interfaces.0, name);
        quote! {
            const __REF: #private::ParametricRef =
                #private::ParametricRef { dialect: #dialect, mnemonic: #mnemonic, starts: #starts, find: &|| &__DEF };
            const __PARAMS: &[#private::ParamDef] = &[#(#params),*];
            static __DEF: #private::ParametricDef = #private::ParametricDef {
                dialect: __REF.dialect,
                mnemonic: __REF.mnemonic,
                docs: #docs,
                params: __PARAMS,
                format: #format,
                self_type: #self_type,
                verify: &|__held| {
                    #private::ParamDef::verify_all(__PARAMS, __held)
                        #(.and_then(|()| #private::verify_instance(__decode(__held), #verify)))*
                },
                alias: #alias,
                models: #models,
                #hooks
            };
            #conversions
            #syntax
            #checks

            #[automatically_derived]
            impl #private::Parametric for #name {
                const DEF: &'static #private::ParametricDef = &__DEF;
            }

            #[automatically_derived]
            impl #private::#sort for #name {}
        }
    }

    fn param_def(&self, index: usize, param: &Parameter<'_>) -> TokenStream {
        let private = support::private(Span::call_site());
        let codec = codec(index);
        let name = &param.name;
        let docs = support::docs(param.attrs);
        let type_name = &param.type_name;
        let conditions =
            param.options.meets.0.iter().map(|it| quote_spanned!(it.span()=> <#it as #private::AttrConstraint>::DEF));
        let presence = match &param.options.default {
            Some(DefaultValue(default)) => {
                let value = match default {
                    Some(text @ Expr::Lit(ExprLit { lit: Lit::Str(_), .. })) => {
                        quote_spanned!(text.span()=> ::core::convert::Into::into(#text))
                    }
                    Some(value) => quote!(#value),
                    None => quote_spanned!(param.ty.span()=> ::core::default::Default::default()),
                };
                quote!(Default(&|| (#codec.encode)(#value)))
            }
            None if param.option_of().is_some() => quote!(Optional),
            None => quote!(Required),
        };
        quote! {
            #private::ParamDef::new(#name, #docs, #type_name, #codec.def, &[#(#conditions),*], #private::Presence::#presence)
        }
    }

    fn conversions(&self) -> TokenStream {
        let private = support::private(Span::call_site());
        let instance = self.instance;
        let count = self.params.len();
        let codecs = self.params.iter().enumerate().map(|(index, param)| {
            let codec = codec(index);
            let ty = param.ty;
            let make = match param.option_of() {
                Some(inner) => quote!(<#inner as #private::Parameter>::OPTIONAL_CODEC),
                None => quote!(<#ty as #private::Parameter>::CODEC),
            };
            quote!(const #codec: #private::Codec<#ty> = #make;)
        });
        let held = self.params.iter().enumerate().map(|(index, param)| {
            let codec = codec(index);
            let member = param.member.iter();
            quote!((#codec.encode)(__instance #(.#member)*))
        });
        let decoded = match &self.params[..] {
            [Parameter { member: None, .. }] => self.construct(|codec, index| quote!(#codec.try_read(__held, #index))),
            _ => option(Some(self.construct(|codec, index| quote!(#codec.try_read(__held, #index)?)))),
        };
        quote! {
            #(#codecs)*

            fn __encode(__instance: #instance) -> [#private::Attribute; #count] {
                [#(#held),*]
            }

            fn __decode(__held: &[#private::Attribute]) -> ::core::option::Option<#instance> {
                #decoded
            }
        }
    }

    /// An instance whose parameters `value` makes from their codecs and indices.
    pub(super) fn construct(&self, value: impl Fn(Ident, usize) -> TokenStream) -> TokenStream {
        let name = &self.input.ident;
        let values = (0..self.params.len()).map(|index| value(codec(index), index));
        match self.params.iter().map(|param| param.member.as_ref()).collect::<Option<Vec<_>>>() {
            Some(members) => quote!(#name { #(#members: #values),* }),
            None => quote!(#(#values)*),
        }
    }

    /// The items that the syntax needs, and the fields `parse` and `print`.
    fn syntax(&self) -> (TokenStream, TokenStream) {
        let private = support::private(Span::call_site());
        if let (Some(Verbatim(parse)), Some(Verbatim(print))) = (&self.options.parse, &self.options.print) {
            let has_self_type = self.has_self_type();
            let hooks = quote! {
                parse: &|__p, __ty| #private::parse_instance(__p, __ty.filter(|_| #has_self_type), #parse, __encode),
                print: &|__p, __held| #private::print_instance(__p, __decode(__held), #print),
            };
            return (quote!(), hooks);
        }
        let title = self.input.ident.to_string();
        let has_self_type = self.has_self_type();
        let text = self.format.as_ref().map_or("", |(_, text)| text);
        let directives = self.format.iter().flat_map(|(it, _)| it.directives()).map(|custom| self.directive(custom));
        let items = quote! {
            static __SYNTAX: #private::ParamSyntax =
                #private::ParamSyntax::new(#title, #text, __PARAMS, #has_self_type, &[#(#directives),*]);
        };
        let hooks = quote! {
            parse: &|__p, __ty| __SYNTAX.parse(__p, __ty),
            print: &|__p, __held| __SYNTAX.print(__p, __held),
        };
        (items, hooks)
    }

    fn directive(&self, custom: &Custom) -> TokenStream {
        let private = support::private(Span::call_site());
        let path = LitStr::new(&custom.path, self.format_span()).parse::<Type>().ok();
        let tuple = |by_ref: bool, item: &dyn Fn(usize) -> TokenStream| {
            let items: Vec<_> =
                custom.arguments.iter().filter(|it| it.by_ref == by_ref).map(|it| item(it.index)).collect();
            if let [only] = &items[..] { only.clone() } else { quote!((#(#items),*)) }
        };
        let ty = |index: usize| self.params[index].ty.to_token_stream();
        let read = |index: usize| {
            let codec = codec(index);
            quote!(#codec.read(__held, #index))
        };
        let local = |index: usize| format_ident!("__value_{index}").into_token_stream();
        let stores = custom.arguments.iter().filter(|it| !it.by_ref).map(|it| {
            let index = it.index;
            let codec = codec(it.index);
            let local = local(it.index);
            quote!(__held[#index] = (#codec.encode)(#local);)
        });
        let value_types = tuple(false, &ty);
        let ref_types = tuple(true, &ty);
        let locals = tuple(false, &local);
        let values = tuple(false, &read);
        let refs = tuple(true, &read);
        quote!({
            const __HOOKS: #private::DirectiveHooks<#value_types, #ref_types> =
                <#path as #private::ParamDirective<#value_types, #ref_types>>::HOOKS;
            #private::DirectiveUse {
                parse: |__p, __held| (__HOOKS.0)(__p, #refs).map(|#locals| { #(#stores)* }),
                print: |__p, __held| (__HOOKS.1)(__p, #values, #refs),
            }
        })
    }
}

/// How the text of a format may begin. It cannot ask the parameters, since one may be the definition itself.
fn starts(elements: &[Element]) -> TokenStream {
    let private = support::private(Span::call_site());
    let is_blank =
        |element: &Element| matches!(element.kind, ElementKind::Whitespace(Whitespace::Glue | Whitespace::Space));
    let Some((first, rest)) = elements[elements.iter().take_while(|it| is_blank(it)).count()..].split_first() else {
        return quote!(#private::Starts::EMPTY);
    };
    match &first.kind {
        ElementKind::Literal(text) => quote!(#private::Starts::of_literal(#text)),
        ElementKind::Group(group) => {
            let [then, otherwise, rest] = [&group.then[..], &group.otherwise, rest].map(starts);
            quote!(#then.or(#otherwise).or(#rest))
        }
        _ => quote!(#private::Starts::ALL),
    }
}
