//! `#[derive(OpTrait)]`.

use std::hash::{DefaultHasher, Hash, Hasher};

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{DeriveInput, Expr, Path, Result, Token, Type, parse_quote};

use crate::support::{List, Verbatim, first_error, helper_options, private, type_list};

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

/// `Interface = Wrapper`: the op has the interface, which `Wrapper<TheOp>` implements.
struct Provision {
    interface: Path,
    wrapper: Path,
}

impl Parse for Provision {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let interface = input.parse()?;
        let _ = input.parse::<Token![=]>()?;
        let wrapper = input.parse()?;
        Ok(Self { interface, wrapper })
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
    let models = provides
        .0
        .iter()
        .map(|Provision { interface, wrapper }| quote!(<dyn #interface as #private::HasModel<#wrapper<TheOp>>>::MODEL));
    Ok(quote! {
        #[automatically_derived]
        impl #impl_generics #private::OpTrait for #ident #type_generics #where_clause {
            const ID: #private::TraitId = #private::TraitId::new(#key, #name);
            const DEF: &'static #private::TraitDef = &#private::TraitDef::new(<Self as #private::OpTrait>::ID)
                .with_args(const { &[#(#args),*] })
                .with_implies(const { &[#(<#implies as #private::OpTrait>::DEF),*] })
                .with_conflicts(const { &[#(<#conflicts as #private::OpTrait>::ID),*] })
                .with_rules(const { &[#(#rules),*] })
                .with_structural(#is_structural)
                #(.with_verify(&#verify))*
                #(.with_verify_regions(&#verify_regions))*
                #(.with_relation(#relation))*
                #(.with_fact(const { &#fact }))*;

            type Key = #key_type;
            type Implied = #implied;
        }

        #[automatically_derived]
        impl #op_generics #private::AppliesTo<TheOp> for #ident #type_generics #op_where_clause {
            const PROVIDED: &'static #private::Provided = &#private::Provided {
                models: &[#(#models),*],
                implied: &[#(<#implies as #private::AppliesTo<TheOp>>::PROVIDED),*],
            };
        }
    })
}
