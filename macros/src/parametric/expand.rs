//! The descriptor of a type or attribute.
//!
//! It is a set of items for one anonymous constant: `__REF`, `__PARAMS`, a `__CODEC_n` for each parameter, and
//! the functions `__encode` and `__decode`, which convert between an instance and what it holds.

use opdef_format::param::Custom;
use opdef_format::{Argument, Constant};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Ident, Lit};

use super::definition::{DefaultValue, Definition, Parameter, Sort};
use crate::format_data;
use crate::support::{self, Verbatim};

pub(super) fn codec(index: usize) -> Ident {
    format_ident!("__CODEC_{index}")
}

pub(super) fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(|| quote!(::core::option::Option::None), |value| quote!(::core::option::Option::Some(#value)))
}

/// The code that types, attributes and records have in common.
pub(super) struct Hooks {
    pub(super) items: TokenStream,
    /// An expression that reads the parameters from `__p`, given an attribute's type `__ty`.
    pub(super) parse: TokenStream,
    /// An expression that writes the parameters `__held` to `__p`.
    pub(super) print: TokenStream,
    /// An expression that checks the parameters `__held`.
    pub(super) verify: TokenStream,
}

impl Definition<'_> {
    /// The items of the descriptor of a type or attribute, and the implementation of `Parametric`.
    pub(super) fn descriptor(&self) -> TokenStream {
        let private = support::private(Span::call_site());
        let name = &self.input.ident;
        let mnemonic = self.mnemonic();
        let docs = support::docs(&self.input.attrs);
        let summary = option(self.options.summary.as_ref().map(ToTokens::to_token_stream));
        let dialect = quote_spanned!(name.span()=> <#name as #private::InDialect>::DIALECT);
        let self_type = self.has_self_type().then(|| self.params.len() - 1);
        let spells_self_type = self.format.as_ref().zip(self_type).is_some_and(|((it, _), index)| it.spells(index));
        let self_type = option(self_type.map(ToTokens::into_token_stream));
        let format = option(self.format.as_ref().map(|(_, text)| text.to_token_stream()));
        // This cannot ask the parameters, since one may be the definition itself.
        let starts = self.literal_starts().unwrap_or(quote!(#private::Starts::ALL));
        let on_instance = |hook: &Verbatim| quote!(#private::with_instance(__decode(__held), #hook).flatten());
        let alias = option(self.options.alias.as_ref().map(on_instance).map(|call| quote!(&|__held| #call)));
        let (listed, subject, normal_form) = match self.sort {
            Sort::Type => (quote!(DialectType), quote!(ty), quote!(#private::Type)),
            _ => (quote!(DialectAttr), quote!(attr), quote!(#private::Attribute)),
        };
        let normalize = option(self.options.normalize.as_ref().map(on_instance).map(
            |call| quote!(&|__held| #call.map(<#normal_form as ::core::convert::Into<#private::Attribute>>::into)),
        ));
        let models = support::models(&self.options.interfaces.0, name, &subject);
        let Hooks { items, parse, print, verify } = self.hooks();
        quote! {
            #items
            const __REF: #private::ParametricRef =
                #private::ParametricRef { dialect: #dialect, mnemonic: #mnemonic, starts: #starts, find: &|| &__DEF };
            static __DEF: #private::ParametricDef = #private::ParametricDef {
                dialect: __REF.dialect,
                mnemonic: __REF.mnemonic,
                docs: #docs,
                summary: #summary,
                params: __PARAMS,
                format: #format,
                self_type: #self_type,
                is_like_irdl: false,
                spells_self_type: #spells_self_type,
                starts: __REF.starts,
                parse: &|__p, __ty| #parse,
                print: &|__p, __held| #print,
                verify: &|__held| #verify,
                alias: #alias,
                normalize: #normalize,
                models: #models,
            };

            #[automatically_derived]
            impl #private::Parametric for #name {
                const DEF: &'static #private::ParametricDef = &__DEF;
            }

            #[automatically_derived]
            impl #private::#listed for #name {}
        }
    }

    /// How the text may begin, if it always begins with a literal.
    pub(super) fn literal_starts(&self) -> Option<TokenStream> {
        let private = support::private(Span::call_site());
        let literals = self.format.as_ref()?.0.first_literals()?;
        Some(quote!(#private::Starts::of_literals(&[#(#literals),*])))
    }

    pub(super) fn hooks(&self) -> Hooks {
        let private = support::private(Span::call_site());
        let params = self.params.iter().enumerate().map(|(index, param)| self.param_def(index, param));
        let conversions = self.conversions();
        let checks = self.checks();
        let own_verifier = self.options.verify.iter();
        let verify = quote! {
            #private::ParamDef::verify_all(__PARAMS, __held)
                #(.and_then(|()| #private::verify_instance(__decode(__held), #own_verifier)))*
        };
        let has_self_type = self.has_self_type();
        let (syntax, parse, print) = match (&self.options.parse, &self.options.print) {
            (Some(parse), Some(print)) => (
                quote!(),
                quote!(#private::parse_instance(__p, __ty.filter(|_| #has_self_type), #parse, __encode)),
                quote!(#private::print_instance(__p, __decode(__held), #print)),
            ),
            _ => (self.syntax(), quote!(__SYNTAX.parse(__p, __ty)), quote!(__SYNTAX.print(__p, __held))),
        };
        let items = quote! {
            const __PARAMS: &[#private::ParamDef] = &[#(#params),*];
            #conversions
            #syntax
            #checks
        };
        Hooks { items, parse, print, verify }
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

    /// The item that interprets the format.
    fn syntax(&self) -> TokenStream {
        let private = support::private(Span::call_site());
        let title = self.input.ident.to_string();
        let has_self_type = self.has_self_type();
        let owner = format_ident!("{}", format!("{:?}", self.owner()));
        let text = self.format.as_ref().map_or("", |(_, text)| text);
        let directives = self.format.iter().flat_map(|(it, _)| it.directives()).map(|custom| self.directive(custom));
        quote! {
            static __SYNTAX: #private::ParamSyntax =
                #private::ParamSyntax::new(#title, #text, __PARAMS, #has_self_type, #private::Owner::#owner, &[#(#directives),*]);
        }
    }

    fn directive(&self, custom: &Custom) -> TokenStream {
        let private = support::private(Span::call_site());
        let path = format_data::directive_type(&custom.path, self.format_span()).ok();
        let inputs = custom.arguments.iter().filter(|argument| argument.is_input());
        let (ref_types, refs): (Vec<_>, Vec<_>) = inputs.map(|argument| self.typed_value(argument)).unzip();
        let own = custom.arguments.iter().filter(|argument| !argument.is_input());
        let (value_types, values): (Vec<_>, Vec<_>) = own.map(|argument| self.typed_value(argument)).unzip();
        let indices: Vec<usize> = custom.arguments.iter().filter_map(Argument::own).collect();
        let codecs = indices.iter().copied().map(codec);
        let locals: Vec<_> = indices.iter().map(|index| format_ident!("__value_{index}").into_token_stream()).collect();
        let [value_types, values, ref_types, refs, pattern] =
            [value_types, values, ref_types, refs, locals.clone()].map(tuple);
        quote!({
            const __HOOKS: #private::DirectiveHooks<#value_types, #ref_types> =
                <#path as #private::ParamDirective<#value_types, #ref_types>>::HOOKS;
            #private::DirectiveUse {
                parse: &|__p, __held| {
                    (__HOOKS.0)(__p, #refs).map(|#pattern| { #(__held[#indices] = (#codecs.encode)(#locals);)* })
                },
                print: &|__p, __held| (__HOOKS.1)(__p, #values, #refs),
            }
        })
    }

    /// The Rust type of an argument of a directive, and an expression for its value.
    fn typed_value(&self, argument: &Argument<usize>) -> (TokenStream, TokenStream) {
        match argument {
            Argument::Own(index) | Argument::Ref(index) => {
                let codec = codec(*index);
                (self.params[*index].ty.to_token_stream(), quote!(#codec.read(__held, #index)))
            }
            Argument::Constant(Constant::Integer(value)) => (quote!(::core::primitive::i64), quote!(#value)),
            Argument::Constant(Constant::Bool(value)) => (quote!(::core::primitive::bool), quote!(#value)),
            Argument::Constant(Constant::Text(text)) => (quote!(&'static ::core::primitive::str), quote!(#text)),
        }
    }
}

/// The one item, or a tuple of any other number.
fn tuple(items: Vec<TokenStream>) -> TokenStream {
    if let [only] = &items[..] { only.clone() } else { quote!((#(#items),*)) }
}
