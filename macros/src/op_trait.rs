//! `#[derive(OpTrait)]`.

use std::hash::{DefaultHasher, Hash, Hasher};

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{DeriveInput, Error, Expr, Generics, Ident, Path, Result, Token, Type, parse_quote};

use crate::support::{List, Verbatim, first_error, helper_options, private, spelling, type_list};

#[derive(FromMeta)]
struct Options {
    implies: List<Type>,
    conflicts: List<Type>,
    requires: List<Path>,
    provides: List<Provision>,
    rules: List<Expr>,
    args: List<Expr>,
    structural: Flag,
    verify: Option<Verbatim>,
    verify_regions: Option<Verbatim>,
    relation: Option<Verbatim>,
    fact: Option<Verbatim>,
}

/// An interface that the op has, and that a wrapper around the op implements.
struct Provision {
    interface: Path,
    wrapper: Path,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `Interface for Wrapper` declares `struct Wrapper(Op)`.
    Untyped,
    /// `Interface for Wrapper<O>` declares `struct Wrapper<O>(O)`.
    Typed,
    /// `Interface = Wrapper` uses a `Wrapper<O>` that is declared elsewhere.
    Shared,
}

impl Parse for Provision {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let interface: Path = input.parse()?;
        if input.parse::<Option<Token![=]>>()?.is_some() {
            return Ok(Self { interface, wrapper: input.parse()?, form: Form::Shared });
        }
        if input.parse::<Option<Token![for]>>()?.is_none() {
            let name = spelling(&interface);
            let message =
                format!("name a wrapper to implement it for, as in `{name} for Wrapper`; the derive declares it");
            return Err(Error::new_spanned(interface, message));
        }
        let wrapper = input.parse::<Ident>()?.into();
        let form = if input.parse::<Generics>()?.params.is_empty() { Form::Untyped } else { Form::Typed };
        Ok(Self { interface, wrapper, form })
    }
}

impl Provision {
    /// The wrapper, with what lets it stand for an op.
    fn declaration(&self) -> Option<TokenStream> {
        let private = private(Span::call_site());
        let wrapper = &self.wrapper;
        let (parameter, bounded, op, view) = match self.form {
            Form::Shared => return None,
            Form::Untyped => (quote!(), quote!(), quote!(#private::Op), quote!(__op)),
            Form::Typed => (quote!(<O>), quote!(<O: #private::TypedOp>), quote!(O), quote!(O::from_op_unchecked(__op))),
        };
        Some(quote! {
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            struct #wrapper #parameter(#op);

            impl #bounded #private::Implementor<#private::Op> for #wrapper #parameter {
                fn view(__op: #private::Op) -> ::core::option::Option<Self> {
                    ::core::option::Option::Some(Self(#view))
                }
            }

            impl #bounded ::core::convert::From<#wrapper #parameter> for #private::Op {
                fn from(__wrapper: #wrapper #parameter) -> Self {
                    ::core::convert::Into::into(__wrapper.0)
                }
            }
        })
    }

    fn model(&self) -> TokenStream {
        let Self { interface, wrapper, .. } = self;
        let span = wrapper.span();
        let private = private(span);
        let op = (self.form != Form::Untyped).then(|| quote_spanned!(span=> <TheOp>));
        quote_spanned!(span=> <dyn #interface as #private::HasModel<#wrapper #op>>::MODEL)
    }
}

/// A number that no other trait has, short of a collision of hashes. It is the same in every build.
fn key(input: &DeriveInput) -> u64 {
    let mut hasher = DefaultHasher::new();
    let package = ["CARGO_CRATE_NAME", "CARGO_PKG_VERSION"].map(|name| std::env::var(name).unwrap_or_default());
    // The place tells apart traits of one name in two modules.
    let place = proc_macro::is_available().then(|| input.ident.span().unwrap()).map(|span| (span.file(), span.line()));
    (package, input.ident.to_string(), place).hash(&mut hasher);
    hasher.finish()
}

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let Options {
        implies,
        conflicts,
        requires,
        provides,
        rules,
        args,
        structural,
        verify,
        verify_regions,
        relation,
        fact,
    } = helper_options(&input.attrs, "op_trait").map_err(first_error)?;
    let implies = implies.0;
    let conflicts = conflicts.0;
    let requires = requires.0;
    let rules = rules.0;
    let args = args.0;
    let ident = &input.ident;
    let private = private(Span::call_site());
    let key = key(input);
    let name = ident.to_string();
    let is_structural = structural.is_present();
    let key_type = (0..40).fold(quote!(()), |rest, bit| match key >> bit & 1 {
        0 => quote!(#private::Zero<#rest>),
        _ => quote!(#private::One<#rest>),
    });
    let verify = verify.iter();
    let verify_regions = verify_regions.iter();
    let relation = relation.iter();
    let fact = fact.iter();
    let implied = type_list(&implies);

    let mut generics = input.generics.clone();
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!('static));
    }
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let mut with_op = generics.clone();
    with_op.params.push(parse_quote!(TheOp: #private::TypedOp #(+ #requires)*));
    let bounds = &mut with_op.make_where_clause().predicates;
    bounds.extend(implies.iter().map(|ty| -> syn::WherePredicate { parse_quote!(#ty: #private::AppliesTo<TheOp>) }));
    let (op_generics, _, op_where_clause) = with_op.split_for_impl();
    let provides = provides.0;
    // Two interfaces may share a wrapper.
    let is_first = |(index, it): &(usize, &Provision)| {
        !provides[..*index]
            .iter()
            .any(|other| other.form != Form::Shared && spelling(&other.wrapper) == spelling(&it.wrapper))
    };
    let wrappers = provides.iter().enumerate().filter(is_first).filter_map(|(_, it)| it.declaration());
    let (untyped, typed): (Vec<_>, Vec<_>) = provides.iter().partition(|it| it.form == Form::Untyped);
    let untyped_models = untyped.into_iter().map(Provision::model);
    let typed_interfaces = typed.iter().map(|it| &it.interface);
    let models = typed.iter().map(|it| it.model());
    // If the impl looked derived, the compiler would advise writing it by hand where an op lacks what the trait requires.
    let applies_to = {
        let private = crate::support::private(ident.span());
        quote_spanned!(ident.span()=> #private::AppliesTo<TheOp>)
    };
    Ok(quote! {
        #(#wrappers)*

        #[automatically_derived]
        impl #impl_generics #private::OpTrait for #ident #type_generics #where_clause {
            const ID: #private::TraitId = #private::TraitId::new(#key, #name);
            const DEF: &'static #private::TraitDef = &#private::TraitDef::new(<Self as #private::OpTrait>::ID)
                .with_args(const { &[#(#args),*] })
                .with_implies(const { &[#(<#implies as #private::OpTrait>::DEF),*] })
                .with_conflicts(const { &[#(<#conflicts as #private::OpTrait>::ID),*] })
                .with_rules(const { &[#(#rules),*] })
                .with_models(const { &[#(#untyped_models),*] })
                .with_typed_interfaces(const { &[#(<dyn #typed_interfaces as #private::Interface>::DEF),*] })
                .with_structural(#is_structural)
                #(.with_verify(&#verify))*
                #(.with_verify_regions(&#verify_regions))*
                #(.with_relation(#relation))*
                #(.with_fact(const { &#fact }))*;

            type Key = #key_type;
            type Implied = #implied;
        }

        impl #op_generics #applies_to for #ident #type_generics #op_where_clause {
            const PROVIDED: &'static #private::Provided = &#private::Provided {
                models: &[#(#models),*],
                implied: &[#(<#implies as #private::AppliesTo<TheOp>>::PROVIDED),*],
            };
        }
    })
}
