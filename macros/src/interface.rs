//! `#[interface]`.

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::{Error, FnArg, Ident, ItemTrait, Path, ReceiverKind, Result, TraitItem, TypeParamBound, parse_quote};

use crate::support::{List, Verbatim, first_error, options, private};

#[derive(Default, FromMeta)]
struct Options {
    #[darling(rename = "of_type")]
    ty: Flag,
    attr: Flag,
    dialect: Flag,
    conflicts: List<syn::Type>,
    verify: Option<Verbatim>,
    verify_regions: Option<Verbatim>,
}

/// `type` is a keyword, which no list of options can hold.
fn without_keyword(tokens: TokenStream) -> TokenStream {
    let renamed = tokens.into_iter().map(|token| match token {
        TokenTree::Ident(word) if word == "type" => Ident::new("of_type", word.span()).into(),
        TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::None => {
            Group::new(group.delimiter(), without_keyword(group.stream())).into()
        }
        other => other,
    });
    renamed.collect()
}

/// Expands an interface. One with a mistake stays a plain trait.
pub(crate) fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let parsed = syn::parse2(item.clone()).map_err(|error| Error::new(error.span(), "`#[interface]` goes on a trait"));
    parsed.and_then(|parsed| try_expand(options, parsed)).unwrap_or_else(|error| {
        let error = error.to_compile_error();
        quote!(#error #item)
    })
}

fn try_expand(tokens: TokenStream, mut item: ItemTrait) -> Result<TokenStream> {
    let options: Options = options(without_keyword(tokens)).map_err(first_error)?;
    let (ident, private) = (item.ident.clone(), private(Span::call_site()));
    if !item.generics.params.is_empty() {
        return Err(Error::new_spanned(&item.generics, "an interface cannot be generic"));
    }
    let flags = [options.ty, options.attr, options.dialect].map(|flag| flag.is_present());
    let (subject, base) = match flags {
        [false, false, false] => (quote!(#private::Op), Some(quote!(AsOp))),
        [true, false, false] => (quote!(#private::Type), Some(quote!(AsType))),
        [false, true, false] => (quote!(#private::Attribute), Some(quote!(AsAttr))),
        [false, false, true] => (quote!(()), None),
        _ => return Err(Error::new(ident.span(), "choose one of `type`, `attr` and `dialect`")),
    };
    let is_for_ops = flags == [false; 3];
    if let Some(verifier) = options.verify.as_ref().or(options.verify_regions.as_ref()).filter(|_| !is_for_ops) {
        return Err(Error::new_spanned(verifier, "only an op interface has a verifier"));
    }
    let parents: Vec<Path> = (item.supertraits.iter())
        .filter_map(|bound| if let TypeParamBound::Trait(parent) = bound { Some(parent.path.clone()) } else { None })
        .collect();
    let forwards = item.items.iter().map(|item| forward(&ident, item)).collect::<Result<Vec<_>>>()?;

    if let Some(base) = &base {
        item.colon_token.get_or_insert_default();
        item.supertraits.push(parse_quote!(#private::#base));
    }
    let same_subject = base.is_some().then(|| quote!(<Subject = #subject>));
    let name = ident.to_string();
    let [verify, verify_regions] =
        [options.verify, options.verify_regions].map(|code| code.map_or(quote!(None), |code| quote!(Some(&#code))));
    let conflicts = options.conflicts.0;
    let cast = is_for_ops.then(|| {
        quote! {
            #[automatically_derived]
            impl #private::Cast for dyn #ident {
                type Output = #private::Dyn<Self>;

                #[inline]
                fn cast(__op: #private::Op, __ir: &#private::Ir) -> ::core::option::Option<Self::Output> {
                    #private::Dyn::of_op(__op, __ir)
                }
            }
        }
    });
    Ok(quote! {
        #item

        #[automatically_derived]
        impl #private::Interface for dyn #ident {
            type Subject = #subject;
            const DEF: &'static #private::InterfaceDef =
                &#private::InterfaceDef::new(#name, &[#(<#conflicts as #private::OpTrait>::ID),*], ::core::option::Option::#verify, ::core::option::Option::#verify_regions);
        }

        #[automatically_derived]
        impl<__M: #ident + 'static> #private::ImplementedBy<__M> for dyn #ident {
            #[inline]
            fn upcast(__model: &__M) -> &Self {
                __model
            }
        }

        #[automatically_derived]
        impl<__M: #ident + #private::Implementor<#subject>> #private::HasModel<__M> for dyn #ident {
            const MODEL: #private::Model =
                #private::Model::of::<Self, __M>(const { &[#(<dyn #parents as #private::HasModel<__M>>::MODEL),*] });
        }

        #[automatically_derived]
        impl<AnyInterface: #private::Interface #same_subject + #ident + ?::core::marker::Sized> #ident for #private::Dyn<AnyInterface> {
            #(#forwards)*
        }

        #cast
    })
}

/// The method of `Dyn` that passes a call on to the model.
fn forward(interface: &Ident, item: &TraitItem) -> Result<TokenStream> {
    let TraitItem::Fn(method) = item else {
        return Err(Error::new_spanned(item, "an interface holds only methods; return the value from one"));
    };
    let mut signature = method.sig.clone();
    let takes_reference = signature.receiver().is_some_and(|it| matches!(it.kind, ReceiverKind::Reference(_, _, None)));
    if !takes_reference {
        return Err(Error::new(signature.ident.span(), "a method of an interface takes `&self`"));
    }
    if let Some(parameter) = signature.generics.type_params().next() {
        return Err(Error::new_spanned(parameter, "a method of an interface cannot be generic; take a `&dyn` value"));
    }
    let mut arguments = Vec::new();
    for input in &mut signature.inputs {
        if let FnArg::Typed(input) = input {
            let argument = format_ident!("__{}", arguments.len());
            *input.pat = parse_quote!(#argument);
            arguments.push(argument);
        }
    }
    let (name, private) = (&signature.ident, private(Span::call_site()));
    let conditions = method.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
    Ok(quote! {
        #(#conditions)*
        #[inline]
        #signature {
            #private::Dyn::lend(self, move |__model| #interface::#name(__model, #(#arguments),*))
        }
    })
}
