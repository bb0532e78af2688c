//! `#[interface]`.

use darling::FromMeta;
use darling::util::Flag;
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{
    Error, FnArg, Ident, ItemTrait, Path, ReceiverKind, Result, Signature, TraitItem, TraitItemFn, TypeParamBound,
    parse_quote,
};

use crate::recover;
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

/// What an interface is implemented by.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Op,
    Type,
    Attr,
    Dialect,
}

impl Subject {
    /// The first subject that the options name. It reads tokens, so that it works on malformed options too.
    fn of(options: &TokenStream) -> Self {
        let mut starts_option = true;
        for token in options.clone() {
            let text = token.to_string();
            match text.trim() {
                "type" if starts_option => return Self::Type,
                "attr" if starts_option => return Self::Attr,
                "dialect" if starts_option => return Self::Dialect,
                other => starts_option = other == ",",
            }
        }
        Self::Op
    }
}

/// Expands an interface. One with a mistake gives the first error, and stays an interface if it can be a trait object.
pub(crate) fn expand(tokens: TokenStream, item: TokenStream) -> TokenStream {
    let (mut item, mut errors) = match recover::item_trait(item.clone(), "`#[interface]` goes on a trait") {
        Ok(parsed) => parsed,
        Err(error) => return recover::with_error(&error, &item),
    };
    let mut subject = Subject::of(&tokens);
    let mut options = options(without_keyword(tokens)).unwrap_or_else(|error| {
        errors.push(first_error(error));
        Options::default()
    });
    let flags = [(options.ty, Subject::Type), (options.attr, Subject::Attr), (options.dialect, Subject::Dialect)];
    let chosen: Vec<Subject> = flags.iter().filter(|(flag, _)| flag.is_present()).map(|(_, it)| *it).collect();
    match chosen[..] {
        [] => {}
        [only] => subject = only,
        _ => errors.push(Error::new(item.ident.span(), "choose one of `type`, `attr` and `dialect`")),
    }
    if subject != Subject::Op
        && let Some(verifier) = options.verify.take().or(options.verify_regions.take())
    {
        errors.push(Error::new_spanned(verifier, "only an op interface has a verifier"));
    }
    let methods = match forwarding_methods(&mut item, &mut errors) {
        Ok(methods) => methods,
        Err(error) => return recover::with_error(errors.first().unwrap_or(&error), &item.into_token_stream()),
    };
    let error = errors.first().map(Error::to_compile_error);
    let interface = generate(item, subject, options, &methods);
    quote!(#error #interface)
}

/// The methods of `Dyn`. It fails if the trait cannot be made a trait object.
fn forwarding_methods(item: &mut ItemTrait, errors: &mut Vec<Error>) -> Result<Vec<TokenStream>> {
    if !item.generics.params.is_empty() {
        return Err(Error::new_spanned(&item.generics, "an interface cannot be generic"));
    }
    let mut methods = Vec::new();
    for member in &mut item.items {
        let TraitItem::Fn(method) = member else {
            return Err(Error::new_spanned(member, "an interface holds only methods; return the value from one"));
        };
        if let Err(error) = check_method(&method.sig) {
            errors.push(error);
            // The bound keeps the method out of the trait object, and the body spares `Dyn` from defining it.
            method.sig.generics.make_where_clause().predicates.push(parse_quote!(Self: ::core::marker::Sized));
            method.default.get_or_insert_with(|| parse_quote!({ ::core::unreachable!() }));
            method.semi_token = None;
            method.attrs.push(parse_quote!(#[allow(unused_variables)]));
            continue;
        }
        methods.push(forward(&item.ident, method));
    }
    Ok(methods)
}

fn check_method(signature: &Signature) -> Result<()> {
    let takes_reference = signature.receiver().is_some_and(|it| matches!(it.kind, ReceiverKind::Reference(_, _, None)));
    if !takes_reference {
        return Err(Error::new(signature.ident.span(), "a method of an interface takes `&self`"));
    }
    if let Some(parameter) = signature.generics.type_params().next() {
        return Err(Error::new_spanned(parameter, "a method of an interface cannot be generic; take a `&dyn` value"));
    }
    Ok(())
}

fn generate(mut item: ItemTrait, subject: Subject, options: Options, forwards: &[TokenStream]) -> TokenStream {
    let ident = item.ident.clone();
    let private = private(Span::call_site());
    let is_for_ops = subject == Subject::Op;
    let (subject, base) = match subject {
        Subject::Op => (quote!(#private::Op), Some(quote!(AsOp))),
        Subject::Type => (quote!(#private::Type), Some(quote!(AsType))),
        Subject::Attr => (quote!(#private::Attribute), Some(quote!(AsAttr))),
        Subject::Dialect => (quote!(()), None),
    };
    let parents: Vec<Path> = (item.supertraits.iter())
        .filter_map(|bound| if let TypeParamBound::Trait(parent) = bound { Some(parent.path.clone()) } else { None })
        .collect();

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
    quote! {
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
    }
}

/// The method of `Dyn` that passes a call on to the model.
fn forward(interface: &Ident, method: &TraitItemFn) -> TokenStream {
    let mut signature = method.sig.clone();
    let mut arguments = Vec::new();
    for input in &mut signature.inputs {
        if let FnArg::Typed(input) = input {
            let argument = format_ident!("__{}", arguments.len());
            *input.pat = parse_quote!(#argument);
            arguments.push(argument);
        }
    }
    let name = &signature.ident;
    let private = private(Span::call_site());
    let conditions = method.attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
    quote! {
        #(#conditions)*
        #[inline]
        #signature {
            #private::Dyn::lend(self, move |__model| #interface::#name(__model, #(#arguments),*))
        }
    }
}
