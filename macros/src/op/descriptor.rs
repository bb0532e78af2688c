//! The const tables that describe an op, and the calls that check them.

use opdef_format::{Arity, Kind, OpFormat};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Ident, Lit, PathArguments, TypePath, UnOp};

use super::field::Field;
use super::format;
use super::parse::Op;
use crate::support::{docs, models, private, respanned, type_list};

pub(super) fn expand(op: &Op, format: Option<&OpFormat>) -> TokenStream {
    let Op { ident, mnemonic, traits, .. } = op;
    let private = private(Span::call_site());
    let dialect = {
        let private = crate::support::private(ident.span());
        quote_spanned!(ident.span()=> <#ident as #private::InDialect>::DIALECT)
    };
    let fields = op.fields.iter().map(|field| field_def(op, field));
    let trait_defs = traits.iter().map(|ty| {
        let private = crate::support::private(ty.span());
        quote_spanned!(ty.span()=> <#ty as #private::OpTrait>::DEF)
    });
    let provided = traits.iter().map(|ty| {
        let (private, ident) = (crate::support::private(ty.span()), respanned(ident, ty.span()));
        quote_spanned!(ty.span()=> <#ty as #private::AppliesTo<#ident>>::PROVIDED)
    });
    let models = models(&op.interfaces, ident);
    let docs = docs(&op.attrs);
    let with_format = format.map(|format| format::descriptor(op, format));
    let with_result_name = op.result_name.as_ref().map(|name| quote!(.with_result_name(#name)));
    let with_default_dialect = op.default_dialect.as_ref().map(|name| quote!(.with_default_dialect(#name)));
    let lists = lists(op);
    let checks = op.error.is_none().then(|| checks(op, format));
    quote! {
        #[automatically_derived]
        impl #private::TypedOp for #ident {
            const NAME: #private::OpName = {
                static __DEF: #private::OpDef = #private::OpDef::new(
                    <#ident as #private::TypedOp>::SHAPE,
                    #docs,
                    <#ident as #private::TypedOp>::TRAITS,
                    #private::hooks_of!(#private::Probe<#ident>),
                )
                .with_models(#models, &[#(#provided),*])
                #with_format #with_result_name #with_default_dialect;
                #private::OpName::new(&__DEF)
            };
            const SHAPE: &'static #private::OpShape = &#private::OpShape::new(#dialect, #mnemonic, &[#(#fields),*]);
            const TRAITS: &'static [&'static #private::TraitDef] = &[#(#trait_defs),*];

            #[inline]
            fn from_op_unchecked(__op: #private::Op) -> Self {
                Self(__op)
            }
        }

        #lists
        #checks
    }
}

/// The impl that lets the op's traits serve as bounds.
fn lists(op: &Op) -> Option<TokenStream> {
    let (ident, private) = (&op.ident, private(Span::call_site()));
    let answers: Vec<Ident> = (0..op.traits.len()).map(|index| format_ident!("__A{index}")).collect();
    // A fault in a trait is found here too. The compiler shows it once only if `Answer = ..` spans the whole trait.
    let bounds = op.traits.iter().zip(&answers).map(|(ty, answer)| {
        let end = ty.to_token_stream().into_iter().last().map_or(ty.span(), |token| token.span());
        let (private, answer) = (crate::support::private(ty.span()), respanned(answer, end));
        quote_spanned!(ty.span()=> #ty: #private::Finds<__T, Answer = #answer>)
    });
    let list = type_list(&answers);
    (!answers.is_empty()).then(|| {
        quote! {
            #[automatically_derived]
            impl<__T, #(#answers),*> #private::Lists<__T> for #ident where #(#bounds,)* #list: #private::AnyYes {}
        }
    })
}

/// The path without its parameters.
fn bare(path: &TypePath) -> TypePath {
    let mut path = path.clone();
    if let Some(last) = path.path.segments.last_mut() {
        last.arguments = PathArguments::None;
    }
    path
}

fn field_def(op: &Op, field: &Field) -> TokenStream {
    let private = private(Span::call_site());
    let (name, item, docs) = (&field.name, &field.shape.item, docs(&field.docs));
    // Each path that the user wrote is used, so that an import of it is not reported as unused.
    let (item, constraint) = (bare(item), field.constraint_item("DEF"));
    let base = match (field.shape.kind, constraint) {
        (Kind::Region, None) => quote!(<#item>::field(<#private::AnyRegion as #private::RegionConstraint>::DEF)),
        (Kind::Region, Some(constraint)) => quote!(<#item>::field(#constraint)),
        (_, Some(constraint)) => quote!(<#item<()>>::field(#constraint)),
        (_, None) => quote!(<#item>::FIELD),
    };
    let arity = match (&field.shape.wrapper, field.arity()) {
        (Some(wrapper), arity) => {
            let (wrapper, is_nested) = (bare(wrapper), arity == Arity::Nested);
            quote!(<#wrapper<()>>::arity(#is_nested))
        }
        (None, Arity::Single) => quote!(#private::Arity::Single),
        (None, _) => quote!(#private::Arity::Optional),
    };
    let segments = field.segments.as_ref().and_then(|holder| op.position(holder)).map(|at| quote!(.segmented_by(#at)));
    let default = field.default.as_ref().map(|value| {
        let (constraint, is_stored) = (&field.shape.constraint, field.shape.arity == Arity::Single);
        let (literal, spanned) = (literal(value), crate::support::private(value.span()));
        let make = quote_spanned!(value.span()=> #spanned::IntoAttr::<#constraint>::into_attr(#value));
        quote!(.defaulting_to(#private::DefaultValue { make: &|| #make, is_stored: #is_stored, literal: #private::Literal::#literal }))
    });
    quote!(#base.named(#name, #arity, #docs) #segments #default)
}

/// The variant of `Literal` that describes a default value.
fn literal(value: &Expr) -> TokenStream {
    fn integer(value: &Expr) -> Option<i128> {
        match value {
            Expr::Lit(ExprLit { lit: Lit::Int(digits), .. }) => digits.base10_parse().ok(),
            Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => integer(expr)?.checked_neg(),
            Expr::Group(group) => integer(&group.expr),
            _ => None,
        }
    }
    match (integer(value), value) {
        (Some(number), _) => quote!(Integer(#number)),
        (_, Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) => quote!(String(#text)),
        _ => quote!(Other),
    }
}

/// A call that stops the build, with an error at `span`, if `__mistake` is about `site`.
pub(crate) fn raise_at(span: Span, site: &TokenStream) -> TokenStream {
    let private = private(span);
    let (mistake, site) = (Ident::new("__mistake", Span::call_site().located_at(span)), quote!(#private::Site::#site));
    quote_spanned!(span=> #private::Mistake::raise_at(&#mistake, #site);)
}

fn checks(op: &Op, format: Option<&OpFormat>) -> TokenStream {
    let (private, ident) = (private(Span::call_site()), &op.ident);
    let definition = quote!(<#ident as #private::TypedOp>::SHAPE, <#ident as #private::TypedOp>::TRAITS);
    let fields = op.fields.iter().enumerate().map(|(index, field)| {
        let default = field.default.as_ref().map(|value| raise_at(value.span(), &quote!(Default(#index))));
        let field = raise_at(field.ident.span(), &quote!(Field(#index)));
        quote!(#field #default)
    });
    let traits = op.traits.iter().enumerate().map(|(index, ty)| raise_at(ty.span(), &quote!(Trait(#index))));
    let interfaces = (!op.interfaces.is_empty()).then(|| {
        let defs = op.interfaces.iter().map(|path| {
            let private = crate::support::private(path.span());
            quote_spanned!(path.span()=> <dyn #path as #private::Interface>::DEF)
        });
        let raises = op.interfaces.iter().enumerate().map(|(at, path)| raise_at(path.span(), &quote!(Interface(#at))));
        let found = quote!(#private::check_interfaces(<#ident as #private::TypedOp>::TRAITS, &[#(#defs),*]));
        quote!(if let ::core::option::Option::Some(__mistake) = #found { #(#raises)* })
    });
    let format = format.map(|format| format::checks(op, format, &definition));
    quote! {
        const _: () = {
            if let ::core::option::Option::Some(__mistake) = #private::check(#definition) {
                #(#fields)* #(#traits)*
            }
            #interfaces
            #format
        };
    }
}
