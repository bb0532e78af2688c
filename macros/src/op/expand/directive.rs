//! The uses of custom directives in the format of an op.

use opdef_format::OpFormat;
use opdef_format::op::{Argument, Custom, Element, Target};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::op::model::Op;
use crate::support::short_private;

/// The directive as data.
pub(super) fn descriptor(op: &Op, custom: &Custom, span: Span) -> TokenStream {
    let private = short_private(span);
    let ty = op.directive_type(&custom.path).ok();
    if custom.arguments.iter().any(|argument| argument.by_ref) {
        quote_spanned!(span=> #private::DirectiveDef::with_refs::<#ty>())
    } else {
        quote_spanned!(span=> #private::DirectiveDef::of::<#ty>())
    }
}

/// An expression for the mistake in the arguments, if there is one.
pub(super) fn check(op: &Op, format: &OpFormat, custom: &Custom, span: Span) -> TokenStream {
    let private = short_private(Span::call_site());
    let ident = &op.ident;
    let text = &custom.text;
    let def = descriptor(op, custom, span);
    let is_anchor = is_sole_anchor(format, custom);
    let passed = |argument: &Argument| {
        let text = spelling(op, argument.target);
        let option = quote!(::core::option::Option);
        let field = argument.target.field().map_or(quote!(#option::None), |field| quote!(#option::Some(#field)));
        let is_type = matches!(argument.target, Target::Types(_));
        let is_anchor = is_anchor && !argument.by_ref;
        quote!(#private::Passed { text: #text, field: #field, is_type: #is_type, is_anchor: #is_anchor })
    };
    let [refs, params] =
        [true, false].map(|by_ref| custom.arguments.iter().filter(move |it| it.by_ref == by_ref).map(passed));
    quote!(#private::check_directive(<#ident as #private::TypedOp>::SHAPE, &#def, #text, &[#(#refs),*], &[#(#params),*]))
}

fn spelling(op: &Op, target: Target) -> String {
    match target {
        Target::Field(field) => format!("${}", op.fields[field].name()),
        Target::Types(field) => format!("type(${})", op.fields[field].name()),
        Target::AttrDict => "attr-dict".into(),
        Target::PropDict => "prop-dict".into(),
    }
}

/// Whether the directive anchors a group with one field, which is then sure to be there.
fn is_sole_anchor(format: &OpFormat, custom: &Custom) -> bool {
    let mut fields = custom.arguments.iter().filter(|it| !it.by_ref).map(|argument| argument.target.field());
    let first = fields.next();
    let is_anchor = |element: &Element| match element {
        Element::Group(group) => matches!(group.anchor(), Element::Custom(anchor) if std::ptr::eq(anchor, custom)),
        _ => false,
    };
    fields.all(|field| Some(field) == first) && format.walk().any(is_anchor)
}
