//! The paths and calls that several parts of an op's code share.

use opdef_format::Kind;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use crate::op::model::{Field, Op};
use crate::support::{raise, short_private};

/// The paths of the op's shape and traits.
pub(super) fn tables(op: &Op, private: &impl ToTokens) -> [TokenStream; 2] {
    let ident = &op.ident;
    [quote!(<#ident as #private::TypedOp>::SHAPE), quote!(<#ident as #private::TypedOp>::TRAITS)]
}

/// Items of the trait of the field's constraint, such that an error about one points at the constraint.
pub(super) fn constraint_items<const N: usize>(field: &Field, items: [&str; N]) -> Option<[TokenStream; N]> {
    let constraint = field.shape.constraint.as_ref()?;
    let owner = match field.shape.kind {
        Kind::Attr => "AttrConstraint",
        Kind::Region => "RegionConstraint",
        _ => "TypeConstraint",
    };
    let span = constraint.span();
    let private = short_private(span);
    let owner = Ident::new(owner, span);
    Some(items.map(|item| {
        let item = Ident::new(item, span);
        quote_spanned!(span=> <#constraint as #private::#owner>::#item)
    }))
}

/// [`raise`], among an op's impls.
pub(super) fn raise_at(span: Span, site: &str, index: Option<usize>) -> TokenStream {
    raise(&short_private(span), span, site, index)
}
