//! The methods that read and set each field.

use opdef_format::{Arity, Kind};
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::Ident;

use super::paths::constraint_items;
use crate::op::model::{Field, Op};
use crate::support::short_private;

/// The methods of each field.
pub(super) fn expand(op: &Op) -> impl Iterator<Item = TokenStream> {
    op.fields.iter().enumerate().map(move |(index, field)| {
        let accessor = Accessor { op, field, index, private: short_private(Span::call_site()) };
        if field.shape.kind == Kind::Attr { accessor.attribute() } else { accessor.items() }
    })
}

struct Accessor<'a> {
    op: &'a Op,
    field: &'a Field,
    index: usize,
    private: Ident,
}

impl Accessor<'_> {
    /// The method named after the field.
    fn getter(&self, output: &TokenStream, body: &TokenStream) -> TokenStream {
        let Field { ident, docs, .. } = self.field;
        let name = self.field.name();
        let vis = &self.op.vis;
        let private = &self.private;
        if !docs.is_empty() {
            return quote! { #(#docs)* #[inline] #vis fn #ident(self, ir: &#private::Ir) -> #output { #body } };
        }
        let doc = format!("The {} `{name}`.", self.field.shape.kind.noun());
        quote! { #[doc = #doc] #[inline] #vis fn #ident(self, ir: &#private::Ir) -> #output { #body } }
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
        let Some(constraint) = &field.shape.constraint else {
            let flag = quote!(::core::primitive::bool);
            let getter = self.getter(&flag, &quote!(self.0.field_attr(ir, #index).is_some()));
            let setter = self.setter(&flag, &quote!(#private::write(ir, self.0, #index, #private::flag(value))));
            return quote!(#getter #setter);
        };
        let [value] = constraint_items(field, ["Value"]).unwrap_or_default();
        let (getter, raw) = if field.shape.arity == Arity::Optional && field.default.is_none() {
            let option = quote!(::core::option::Option);
            let stored = quote!(#private::attr_or_default(ir, self.0, #index));
            let body = quote!(#stored.and_then(<#constraint as #private::AttrConstraint>::read));
            (self.getter(&quote!(#option<#value>), &body), quote!(#option<#private::Attribute> { #stored }))
        } else {
            let getter = self.getter(&value, &quote!(#private::read::<#constraint>(ir, self.0, #index)));
            (getter, quote!(#private::Attribute { #private::raw(ir, self.0, #index) }))
        };
        let raw = self.helper(("", "_attr"), "The attribute that holds", &quote!((self, ir: &#private::Ir) -> #raw));
        let setter = self.setter(
            &quote!(impl #private::IntoAttr<#constraint>),
            &quote!(#private::write_typed(ir, self.0, #index, value)),
        );
        if field.shape.arity != Arity::Optional {
            return quote!(#getter #raw #setter);
        }
        let remove = quote!((self, ir: &mut #private::Ir) { #private::write(ir, self.0, #index, #private::None) });
        let remover = self.helper(("remove_", ""), "Removes", &remove);
        quote!(#getter #raw #setter #remover)
    }

    /// The accessors of operands, results, regions and successors.
    fn items(&self) -> TokenStream {
        let Self { index, private, field, .. } = self;
        let kind = field.shape.kind;
        let arity = field.shape.arity;
        let (item, nth, all) = match kind {
            Kind::Operand => ("Value", "operand", "field_values"),
            Kind::Region => ("Region", "region", "field_regions"),
            Kind::Successor => ("Block", "successor", "field_successors"),
            _ => ("Value", "result", "field_values"),
        };
        let [item, nth, all] = [item, nth, all].map(|name| Ident::new(name, Span::call_site()));
        let item = quote!(#private::#item);
        let getter = match (arity, self.fixed_position()) {
            (_, Some(position)) => self.getter(&item, &quote!(#private::#nth(ir, self.0, #position))),
            (Arity::Single, _) => self.getter(&item, &quote!(#private::item(self.0.#all(ir, #index), 0))),
            (Arity::Optional, _) => {
                self.getter(&quote!(::core::option::Option<#item>), &quote!(self.0.#all(ir, #index).first().copied()))
            }
            (Arity::Variadic, _) => self.getter(&quote!(&[#item]), &quote!(self.0.#all(ir, #index))),
            (Arity::Nested, _) => {
                self.getter(&quote!(#private::Vec<&[#item]>), &quote!(self.0.field_lists(ir, #index)))
            }
        };
        let list = || quote!(impl ::core::convert::AsRef<[#item]>);
        let set = |values| quote!(ir.set_field_operands(self.0, #index, #values));
        let setter = match (kind, arity) {
            (Kind::Operand, Arity::Single) => {
                self.setter(&item, &quote!(#private::set_operand(ir, self.0, #index, value)))
            }
            (Kind::Operand, Arity::Optional) => {
                self.setter(&quote!(::core::option::Option<#item>), &set(quote!(value.as_slice())))
            }
            (Kind::Operand, Arity::Variadic) => {
                self.setter(&list(), &set(quote!(::core::convert::AsRef::as_ref(&value))))
            }
            (Kind::Operand, _) => {
                let list = list();
                self.setter(&quote!(&[#list]), &quote!(ir.set_field_lists(self.0, #index, value)))
            }
            (Kind::Successor, Arity::Single) => {
                self.setter(&item, &quote!(ir.set_successor(self.0, self.0.field_range(ir, #index).start, value)))
            }
            _ => None,
        };
        let type_getter = self.type_getter(&nth);
        quote!(#getter #type_getter #setter)
    }

    /// The position of the field's one item among those of its kind, if it is the same in every op.
    fn fixed_position(&self) -> Option<usize> {
        let so_far = || self.op.fields[..=self.index].iter().filter(|other| other.shape.kind == self.field.shape.kind);
        so_far().all(|other| other.shape.arity == Arity::Single).then(|| so_far().count() - 1)
    }

    /// `nth` is the runtime's function that reads an item at a fixed position.
    fn type_getter(&self, nth: &Ident) -> Option<TokenStream> {
        let Self { private, field: Field { ident, shape, .. }, .. } = self;
        if shape.kind == Kind::Region {
            return None;
        }
        let [view, def] = constraint_items(self.field, ["View", "DEF"])?;
        let rest = match (shape.arity, self.fixed_position()) {
            (_, Some(position)) => {
                let nth_type = format_ident!("{nth}_type");
                quote!((self, ir: &#private::Ir) -> #view { #private::#nth_type(ir, self.0, #position, #def) })
            }
            (Arity::Single, _) => {
                quote!((self, ir: &#private::Ir) -> #view { #private::view(ir, Self::#ident(self, ir), #def) })
            }
            (Arity::Optional, _) => quote! {
                (self, ir: &#private::Ir) -> ::core::option::Option<#view> {
                    self.#ident(ir).map(|it| #private::view(ir, it, #def))
                }
            },
            (Arity::Variadic | Arity::Nested, _) => return None,
        };
        self.helper(("", "_type"), "The type of", &rest)
    }
}
