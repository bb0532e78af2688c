//! The const tables that describe an op, and the calls that check them.

use opdef_format::{Arity, Kind, OpFormat};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Ident, Lit, PathArguments, TypePath, UnOp};

use super::field::Field;
use super::format;
use super::parse::Op;
use super::private;
use crate::support::{docs, models, respanned, type_list};

pub(super) fn expand(op: &Op, format: Option<&OpFormat>) -> TokenStream {
    let Op { ident, mnemonic, traits, .. } = op;
    let private = private(Span::call_site());
    let listing = {
        let private = super::private(ident.span());
        quote_spanned!(ident.span()=> <#ident as #private::InDialect>)
    };
    let fields = op.fields.iter().map(|field| field_def(op, field));
    let trait_defs = traits.iter().map(|ty| {
        let private = super::private(ty.span());
        quote_spanned!(ty.span()=> <#ty as #private::OpTrait>::DEF)
    });
    let provided = traits.iter().map(|ty| {
        let (private, ident) = (super::private(ty.span()), respanned(ident, ty.span()));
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
        impl #private::TypedOp for #ident {
            const NAME: #private::OpName = #private::OpName::new(#listing::SLOT);
            const SHAPE: &'static #private::OpShape =
                &#private::OpShape::new(#listing::DIALECT, #mnemonic, &[#(#fields),*]);
            const TRAITS: &'static [&'static #private::TraitDef] = &[#(#trait_defs),*];

            fn describe() -> #private::OpDef {
                #private::OpDef::of::<Self>(#docs, #private::hooks_of!(#private::Probe<#ident>), #models, &[#(#provided),*])
                    #with_format #with_result_name #with_default_dialect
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

/// The paths of the op's shape and traits.
pub(super) fn tables(op: &Op, private: &impl ToTokens) -> [TokenStream; 2] {
    let ident = &op.ident;
    [quote!(<#ident as #private::TypedOp>::SHAPE), quote!(<#ident as #private::TypedOp>::TRAITS)]
}

/// The impl that lets the op's traits serve as bounds.
fn lists(op: &Op) -> Option<TokenStream> {
    let (ident, private) = (&op.ident, private(Span::call_site()));
    let answers: Vec<Ident> = (0..op.traits.len()).map(|index| format_ident!("__A{index}")).collect();
    // A fault in a trait is found here too. The compiler shows it once only if `Answer = ..` spans the whole trait.
    let bounds = op.traits.iter().zip(&answers).map(|(ty, answer)| {
        let end = ty.to_token_stream().into_iter().last().map_or(ty.span(), |token| token.span());
        let (private, answer) = (super::private(ty.span()), respanned(answer, end));
        quote_spanned!(ty.span()=> #ty: #private::Finds<__T, Answer = #answer>)
    });
    let list = type_list(&answers);
    (!answers.is_empty()).then(|| {
        quote! {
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
    let (name, item) = (&field.name, &field.shape.item);
    let docs = (!field.docs.is_empty()).then(|| docs(&field.docs)).map(|docs| quote!(.with_docs(#docs)));
    // Each path that the user wrote is used, so that an import of it is not reported as unused.
    let (item, constraint) = (bare(item), field.constraint_item("DEF"));
    let base = match (field.shape.kind, constraint) {
        (Kind::Region, None) => quote!(<#item>::field(#name, <#private::AnyRegion as #private::RegionConstraint>::DEF)),
        (Kind::Region, Some(constraint)) => quote!(<#item>::field(#name, #constraint)),
        (_, Some(constraint)) => quote!(<#item<()>>::field(#name, #constraint)),
        (_, None) => quote!(<#item>::field(#name)),
    };
    let arity = match (&field.shape.wrapper, field.arity()) {
        (Some(wrapper), arity) => {
            let (wrapper, is_nested) = (bare(wrapper), arity == Arity::Nested);
            quote!(.with_arity(<#wrapper<()>>::arity(#is_nested)))
        }
        (None, Arity::Single) => quote!(),
        (None, _) => quote!(.with_arity(#private::Arity::Optional)),
    };
    let segments = field.segments.as_ref().and_then(|holder| op.position(holder)).map(|at| quote!(.segmented_by(#at)));
    let default = field.default.as_ref().map(|value| {
        let (constraint, is_stored) = (&field.shape.constraint, field.shape.arity == Arity::Single);
        let (literal, spanned) = (literal(value), super::private(value.span()));
        let make = quote_spanned!(value.span()=> #spanned::IntoAttr::<#constraint>::into_attr(#value));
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
        _ => quote!(Other),
    }
}

/// A call to one of the runtime's `at_..` functions, which stops the build at `span` if `__mistake` is about that site.
pub(crate) fn raise(private: &impl ToTokens, span: Span, site: &str, index: Option<usize>) -> TokenStream {
    let (mistake, site) = (Ident::new("__mistake", Span::call_site().located_at(span)), Ident::new(site, span));
    quote_spanned!(span=> #private::#site(#mistake, #index);)
}

pub(super) fn raise_at(span: Span, site: &str, index: Option<usize>) -> TokenStream {
    raise(&private(span), span, site, index)
}

fn checks(op: &Op, format: Option<&OpFormat>) -> TokenStream {
    let private = private(Span::call_site());
    let [shape, traits] = tables(op, &private);
    let mut raises = Vec::new();
    for (index, field) in op.fields.iter().enumerate() {
        // A plain field is hardly ever at fault. If it is, the error goes to the op.
        if field.shape.arity != Arity::Single || field.shape.kind == Kind::Successor {
            raises.push(raise_at(field.ident.span(), "at_field", Some(index)));
        }
        raises.extend(field.default.as_ref().map(|value| raise_at(value.span(), "at_default", Some(index))));
    }
    raises.extend(op.traits.iter().enumerate().map(|(index, ty)| raise_at(ty.span(), "at_trait", Some(index))));
    raises.push(raise_at(op.ident.span(), "at_op", None));
    let interfaces = (!op.interfaces.is_empty()).then(|| {
        let defs = op.interfaces.iter().map(|path| {
            let private = super::private(path.span());
            quote_spanned!(path.span()=> <dyn #path as #private::Interface>::DEF)
        });
        let raises = op.interfaces.iter().enumerate().map(|(at, path)| raise_at(path.span(), "at_interface", Some(at)));
        quote!(if let #private::Some(__mistake) = &#private::check_interfaces(__traits, &[#(#defs),*]) { #(#raises)* })
    });
    let format = format.map(|format| format::checks(op, format, &quote!(__shape, __traits)));
    quote! {
        let (__shape, __traits) = (#shape, #traits);
        if let #private::Some(__mistake) = &#private::check(__shape, __traits) { #(#raises)* }
        #interfaces
        #format
    }
}
