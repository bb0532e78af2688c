//! The const tables that describe an op, and the calls that check them.

use opdef_format::{Arity, Kind, OpFormat};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Ident, Lit, PathArguments, TypePath, UnOp};

use super::format;
use super::paths::{constraint_items, raise_at, tables};
use crate::op::model::{Field, Op, is_empty_list};
use crate::support::{docs, model, respanned, short_private, type_list};

pub(super) fn expand(op: &Op, format: Option<&OpFormat>) -> TokenStream {
    let Op { ident, traits, .. } = op;
    let mnemonic = op.mnemonic();
    let private = short_private(Span::call_site());
    let listing = {
        let private = short_private(ident.span());
        quote_spanned!(ident.span()=> <#ident as #private::InDialect>)
    };
    let fields = op.fields.iter().map(|field| field_def(op, field));
    let trait_defs = traits.iter().map(|ty| {
        let span = ty.span();
        let private = short_private(span);
        quote_spanned!(span=> <#ty as #private::OpTrait>::DEF)
    });
    let provided = traits.iter().map(|ty| {
        let span = ty.span();
        let private = short_private(span);
        let ident = respanned(ident, span);
        quote_spanned!(span=> <#ty as #private::AppliesTo<#ident>>::PROVIDED)
    });
    let models = op.interfaces.iter().map(|interface| model(interface, ident, interface.site()));
    let has = |kind| op.fields.iter().any(|field| field.shape.kind == kind);
    let regions = has(Kind::Region).then(|| quote!(regions));
    let successors = has(Kind::Successor).then(|| quote!(successors));
    let with_models = (!op.interfaces.is_empty()).then(|| quote!(.with_models(&[#(#models),*])));
    let type_name = ident.to_string();
    let docs = docs(&op.attrs);
    let with_format = format.map(|format| format::descriptor(op, format));
    let with_result_name = op.result_name.as_ref().map(|name| quote!(.with_result_name(#name)));
    let with_default_dialect = op.default_dialect.as_ref().map(|name| quote!(.with_default_dialect(#name)));
    let lists = lists(op);
    let checks = (!op.is_faulty).then(|| checks(op, format));
    quote! {
        impl #private::TypedOp for #ident {
            const NAME: #private::OpName = #private::OpName::new(#listing::SLOT);
            // A variable keeps the compiler from promoting the value, and so from building and validating it twice.
            const SHAPE: &'static #private::OpShape =
                &{ let __shape = #private::OpShape::new(#listing::DIALECT, #mnemonic, &[#(#fields),*]); __shape };
            const TRAITS: &'static [&'static #private::TraitDef] = &{ let __traits = [#(#trait_defs),*]; __traits };

            fn describe() -> #private::OpDef {
                #private::OpDef::of::<Self>(
                    #type_name,
                    #docs,
                    #private::hooks_of!(__Probe),
                    #private::probe_op!(__Probe; #regions #successors),
                    &[#(#provided),*],
                )
                #with_models #with_format #with_result_name #with_default_dialect
            }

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
    if op.traits.is_empty() {
        return None;
    }
    let ident = &op.ident;
    let private = short_private(Span::call_site());
    let answers: Vec<Ident> = (0..op.traits.len()).map(|index| format_ident!("__A{index}")).collect();
    // A fault in a trait is found here too. The compiler shows it once only if `Answer = ..` spans the whole trait.
    let bounds = op.traits.iter().zip(&answers).map(|(ty, answer)| {
        let span = ty.span();
        let end = ty.to_token_stream().into_iter().last().map_or(span, |token| token.span());
        let private = short_private(span);
        let answer = respanned(answer, end);
        quote_spanned!(span=> #ty: #private::Finds<__T, Answer = #answer>)
    });
    let list = type_list(&answers);
    Some(quote! {
        impl<__T, #(#answers),*> #private::Lists<__T> for #ident where #(#bounds,)* #list: #private::AnyYes {}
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
    let private = short_private(Span::call_site());
    let name = field.name();
    let item = &field.shape.item;
    let docs = (!field.docs.is_empty()).then(|| {
        let text = docs(&field.docs);
        quote!(.with_docs(#text))
    });
    // Each path that the user wrote is used, so that an import of it is not reported as unused.
    let item = bare(item);
    let constraint = constraint_items(field, ["DEF"]).map(|[def]| def);
    let base = match (field.shape.kind, constraint) {
        (Kind::Region, None) => quote!(<#item>::field(#name, <#private::AnyRegion as #private::RegionConstraint>::DEF)),
        (Kind::Region, Some(constraint)) => quote!(<#item>::field(#name, #constraint)),
        (_, Some(constraint)) => quote!(<#item<()>>::field(#name, #constraint)),
        (_, None) => quote!(<#item>::field(#name)),
    };
    let arity = match (&field.shape.wrapper, field.arity()) {
        (Some(wrapper), arity) => {
            let wrapper = bare(wrapper);
            let is_nested = arity == Arity::Nested;
            quote!(.with_arity(<#wrapper<()>>::arity(#is_nested)))
        }
        (None, Arity::Single) => quote!(),
        (None, _) => quote!(.with_arity(#private::Arity::Optional)),
    };
    let segments =
        field.segments.as_ref().and_then(|segments| op.position(&segments.holder)).map(|at| quote!(.segmented_by(#at)));
    let default = field.default.as_ref().map(|default| {
        let constraint = &field.shape.constraint;
        let is_stored = field.shape.arity == Arity::Single;
        let literal = literal(&default.value);
        let make = default.attribute(&short_private(default.value.span()), constraint);
        quote!(.defaulting_to(#private::DefaultValue { make: &|| #make, is_stored: #is_stored, literal: #private::Literal::#literal }))
    });
    quote!(#base #arity #docs #segments #default)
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
        _ if is_empty_list(value) => quote!(EmptyList),
        _ => quote!(Other),
    }
}

fn checks(op: &Op, format: Option<&OpFormat>) -> TokenStream {
    let private = short_private(Span::call_site());
    let [shape, traits] = tables(op, &private);
    let mut raises = Vec::new();
    for (index, field) in op.fields.iter().enumerate() {
        // A plain field is hardly ever at fault. If it is, the error goes to the op.
        if field.shape.arity != Arity::Single || field.shape.kind == Kind::Successor {
            raises.push(raise_at(field.ident.span(), "at_field", Some(index)));
        }
        raises.extend(field.default.as_ref().map(|default| raise_at(default.value.span(), "at_default", Some(index))));
    }
    raises.extend(op.traits.iter().enumerate().map(|(index, ty)| raise_at(ty.span(), "at_trait", Some(index))));
    raises.push(raise_at(op.ident.span(), "at_op", None));
    let interfaces = (!op.interfaces.is_empty()).then(|| {
        let defs = op.interfaces.iter().map(|interface| {
            let private = short_private(interface.site());
            quote_spanned!(interface.site()=> <#interface as #private::Interface>::DEF)
        });
        let raises = op
            .interfaces
            .iter()
            .enumerate()
            .map(|(at, interface)| raise_at(interface.site(), "at_interface", Some(at)));
        quote!(if let #private::Some(__mistake) = #private::check_interfaces(__traits, &[#(#defs),*]) { #(#raises)* })
    });
    let format = format.map(|format| format::checks(op, format));
    quote! {
        let __shape = #shape;
        let __traits = #traits;
        #interfaces
        if let #private::Some(__mistake) =
            #private::check(__shape, __traits, __Probe::MEMORY_EFFECTS, __Probe::SPECULATABLE)
        {
            #(#raises)*
        }
        #format
    }
}
