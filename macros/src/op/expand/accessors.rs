//! The methods that read and set each field.

use opdef_format::{Arity, Kind};
use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::paths::constraint_item;
use crate::op::model::{Field, Op};
use crate::support::short_private;

pub(super) fn expand(op: &Op) -> TokenStream {
    let ident = &op.ident;
    let methods = op.fields.iter().enumerate().map(|(index, field)| {
        let accessor = Accessor { op, field, index, private: short_private(Span::call_site()) };
        if field.shape.kind == Kind::Attr { accessor.attribute() } else { accessor.items() }
    });
    quote! {
        #[allow(dead_code, clippy::all, clippy::pedantic)]
        impl #ident { #(#methods)* }
    }
}

struct Accessor<'a> {
    op: &'a Op,
    field: &'a Field,
    index: usize,
    private: syn::Ident,
}

impl Accessor<'_> {
    /// The method named after the field.
    fn getter(&self, output: &TokenStream, body: &TokenStream) -> TokenStream {
        let Field { ident, docs, .. } = self.field;
        let name = self.field.name();
        let vis = &self.op.vis;
        let private = &self.private;
        let fallback = format!("The {} `{name}`.", self.field.shape.kind.noun());
        let fallback = docs.is_empty().then(|| quote!(#[doc = #fallback]));
        quote! { #(#docs)* #fallback #[inline] #vis fn #ident(self, ir: &#private::Ir) -> #output { #body } }
    }

    /// A method whose name is derived from the field's, unless another field has that name.
    fn helper(&self, (prefix, suffix): (&str, &str), doc: &str, rest: &TokenStream) -> Option<TokenStream> {
        let name = self.field.derived(prefix, suffix);
        let vis = &self.op.vis;
        let doc = format!("{doc} `{}`.", self.field.name());
        if self.op.position(&name).is_some() {
            return None;
        }
        Some(quote! { #[doc = #doc] #[inline] #vis fn #name #rest })
    }

    fn setter(&self, input: &TokenStream, body: &TokenStream) -> Option<TokenStream> {
        let private = &self.private;
        self.helper(("set_", ""), "Sets", &quote!((self, ir: &mut #private::Ir, value: #input) { #body }))
    }

    fn attribute(&self) -> TokenStream {
        let Self { index, private, field, .. } = self;
        let option = quote!(::core::option::Option);
        let Some(constraint) = &field.shape.constraint else {
            let flag = quote!(::core::primitive::bool);
            let getter = self.getter(&flag, &quote!(self.0.field_attr(ir, #index).is_some()));
            let setter = self.setter(&flag, &quote!(#private::write(ir, self.0, #index, #private::flag(value))));
            return quote!(#getter #setter);
        };
        let value = constraint_item(field, "Value").unwrap_or_default();
        let stored = quote!(#private::attr_or_default(ir, self.0, #index));
        let attr = quote!(#private::Attribute);
        let (getter, raw) = if field.shape.arity == Arity::Optional && field.default.is_none() {
            let body = quote!(#stored.and_then(<#constraint as #private::AttrConstraint>::read));
            (self.getter(&quote!(#option<#value>), &body), quote!(#option<#attr> { #stored }))
        } else {
            let getter = self.getter(&value, &quote!(#private::read::<#constraint>(ir, self.0, #index)));
            (getter, quote!(#attr { #private::raw(ir, self.0, #index) }))
        };
        let raw = self.helper(("", "_attr"), "The attribute that holds", &quote!((self, ir: &#private::Ir) -> #raw));
        let setter = self.setter(
            &quote!(impl #private::IntoAttr<#constraint>),
            &quote!(#private::write_typed(ir, self.0, #index, value)),
        );
        let remove = quote!((self, ir: &mut #private::Ir) { #private::write(ir, self.0, #index, #option::None) });
        let remover =
            if field.shape.arity == Arity::Optional { self.helper(("remove_", ""), "Removes", &remove) } else { None };
        quote!(#getter #raw #setter #remover)
    }

    /// The accessors of operands, results, regions and successors.
    fn items(&self) -> TokenStream {
        let Self { index, private, field, op } = self;
        let kind = field.shape.kind;
        let arity = field.shape.arity;
        let option = quote!(::core::option::Option);
        let (item, nth, own) = match kind {
            Kind::Operand => (quote!(#private::Value), quote!(operand), quote!(field_values)),
            Kind::Region => (quote!(#private::Region), quote!(region), quote!(field_regions)),
            Kind::Successor => (quote!(#private::Block), quote!(successor), quote!(field_successors)),
            _ => (quote!(#private::Value), quote!(result), quote!(field_values)),
        };
        let earlier: Vec<_> = op.fields[..*index].iter().filter(|other| other.shape.kind == kind).collect();
        let own = quote!(self.0.#own(ir, #index));
        let position = earlier.len();
        let getter = match arity {
            Arity::Single if earlier.iter().all(|other| other.shape.arity == Arity::Single) => {
                self.getter(&item, &quote!(#private::#nth(ir, self.0, #position)))
            }
            Arity::Single => self.getter(&item, &quote!(#private::item(#own, 0))),
            Arity::Optional => self.getter(&quote!(#option<#item>), &quote!(#own.first().copied())),
            Arity::Variadic => self.getter(&quote!(&[#item]), &own),
            Arity::Nested => self.getter(&quote!(#private::Vec<&[#item]>), &quote!(self.0.field_lists(ir, #index))),
        };
        let list = quote!(impl ::core::convert::AsRef<[#item]>);
        let set = |values| quote!(ir.set_field_operands(self.0, #index, #values));
        let setter = match (kind, arity) {
            (Kind::Operand, Arity::Single) => {
                self.setter(&item, &quote!(#private::set_operand(ir, self.0, #index, value)))
            }
            (Kind::Operand, Arity::Optional) => self.setter(&quote!(#option<#item>), &set(quote!(value.as_slice()))),
            (Kind::Operand, Arity::Variadic) => {
                self.setter(&list, &set(quote!(::core::convert::AsRef::as_ref(&value))))
            }
            (Kind::Operand, _) => self.setter(&quote!(&[#list]), &quote!(ir.set_field_lists(self.0, #index, value))),
            (Kind::Successor, Arity::Single) => {
                self.setter(&item, &quote!(ir.set_successor(self.0, self.0.field_range(ir, #index).start, value)))
            }
            _ => None,
        };
        let type_getter = self.type_getter();
        quote!(#getter #type_getter #setter)
    }

    fn type_getter(&self) -> Option<TokenStream> {
        let Self { private, field: Field { ident, shape, .. }, .. } = self;
        if shape.kind == Kind::Region {
            return None;
        }
        let view = constraint_item(self.field, "View")?;
        let def = constraint_item(self.field, "DEF")?;
        let rest = match shape.arity {
            Arity::Single => quote!(#view { #private::view(ir, Self::#ident(self, ir), #def) }),
            Arity::Optional => {
                quote!(::core::option::Option<#view> { self.#ident(ir).map(|it| #private::view(ir, it, #def)) })
            }
            Arity::Variadic | Arity::Nested => return None,
        };
        self.helper(("", "_type"), "The type of", &quote!((self, ir: &#private::Ir) -> #rest))
    }
}
