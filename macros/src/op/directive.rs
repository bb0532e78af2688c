//! The uses of custom directives in the format of an op.

use opdef_format::op::{Argument, Custom, Element, Target};
use opdef_format::{Arity, Kind, OpFormat};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Error, LitStr, Type};

use super::parse::Op;
use crate::support::private;

pub(super) fn rust_type(custom: &Custom, span: Span) -> syn::Result<Type> {
    let path = &custom.path;
    LitStr::new(path, span)
        .parse()
        .map_err(|_| Error::new(span, format!("`{path}` in `custom<..>` is not a Rust type")))
}

/// A constant that describes the directive, and fails unless the directive takes these arguments.
pub(super) fn descriptor(op: &Op, format: &OpFormat, custom: &Custom, span: Span) -> TokenStream {
    let (private, ty) = (private(span), rust_type(custom, span).ok());
    let has_refs = custom.arguments.iter().any(|argument| argument.by_ref);
    let constructor = if has_refs { quote!(with_refs) } else { quote!(of) };
    let site = Site { op, custom, is_anchor: is_sole_anchor(format, custom) };
    let (refs, params) = (site.expectations(true), site.expectations(false));
    quote_spanned! {span=> const {
        let __directive = #private::DirectiveDef::#constructor::<#ty>();
        #private::check_arguments(&__directive, #refs, #params);
        __directive
    }}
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

struct Site<'a> {
    op: &'a Op,
    custom: &'a Custom,
    is_anchor: bool,
}

impl Site<'_> {
    /// What must be true of `Refs` or of `Params`, with the message for each way in which it may not be.
    fn expectations(&self, by_ref: bool) -> TokenStream {
        let (private, path) = (private(Span::call_site()), &self.custom.path);
        let list = if by_ref { "Refs" } else { "Params" };
        let arguments: Vec<_> = self.custom.arguments.iter().filter(|argument| argument.by_ref == by_ref).collect();
        let mut needed = Vec::new();
        let each = arguments.iter().enumerate().map(|(index, argument)| {
            let shapes = self.fitting(argument);
            needed.push(spell(shapes[0]));
            let message = format!(
                "`{path}` does not take `{}` as entry {} of its `{list}`; pass another argument, or make that entry `{}`",
                self.text(argument.target),
                index + 1,
                spell(shapes[0]),
            );
            let shapes = shapes.into_iter().map(|(sort, arity)| {
                let (sort, arity) = (format_ident!("{sort}"), format_ident!("{arity:?}"));
                quote!(#private::Shape(#private::Sort::#sort, #private::Arity::#arity))
            });
            quote!((&[#(#shapes),*], #message))
        });
        let each: Vec<_> = each.collect();
        let needed = if let [only] = &needed[..] { only.clone() } else { format!("({})", needed.join(", ")) };
        let miscount = format!(
            "`{}` has the wrong number of arguments for the `{list}` of `{path}`; change them, or make its `{list}` `{needed}`",
            self.custom.text
        );
        quote!((&[#(#each),*], #miscount))
    }

    fn text(&self, target: Target) -> String {
        match target {
            Target::Field(field) => format!("${}", self.op.fields[field].name),
            Target::Types(field) => format!("type(${})", self.op.fields[field].name),
            Target::AttrDict => "attr-dict".into(),
            Target::PropDict => "prop-dict".into(),
        }
    }

    /// The sorts and arities of the parameters that can stand for `argument`, the most natural first.
    fn fitting(&self, argument: &Argument) -> Vec<(&'static str, Arity)> {
        let Some(field) = argument.target.field().map(|field| &self.op.fields[field]) else {
            return vec![("Attr", Arity::Single)];
        };
        let sort = match (argument.target, field.shape.kind) {
            (Target::Types(_), _) | (_, Kind::Result) => "Type",
            (_, Kind::Operand) => "Operand",
            (_, Kind::Attr) => "Attr",
            (_, Kind::Region) => "Region",
            (_, Kind::Successor) => "Successor",
        };
        let arity = field.arity();
        let is_sure = field.default.is_some() || self.is_anchor && !argument.by_ref;
        let shapes = [
            field.is_flag().then_some(("Flag", arity)),
            Some((sort, arity)),
            (arity == Arity::Optional && is_sure).then_some((sort, Arity::Single)),
            // A region that is left out is empty.
            (arity == Arity::Single && sort == "Region").then_some((sort, Arity::Optional)),
        ];
        shapes.into_iter().flatten().collect()
    }
}

/// The Rust type of a parameter.
fn spell((sort, arity): (&str, Arity)) -> String {
    let item = match sort {
        "Flag" => return "bool".into(),
        "Operand" => "OperandName",
        "Attr" => "Attribute",
        "Successor" => "Block",
        other => other,
    };
    match arity {
        Arity::Single => item.into(),
        Arity::Optional => format!("Option<{item}>"),
        Arity::Variadic => format!("Vec<{item}>"),
        Arity::Nested => format!("Vec<Vec<{item}>>"),
    }
}
