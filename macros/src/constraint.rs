//! `#[derive(TypeConstraint)]` and `#[derive(AttrConstraint)]`.

use darling::util::Flag;
use darling::{Error, FromMeta};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Fields, Ident, LitInt, LitStr, Path, parse_quote};

use crate::support::{self, List, Verbatim};

#[derive(Default, FromMeta)]
struct TypeOptions {
    summary: Option<LitStr>,
    check: Option<Verbatim>,
    exact: Option<Verbatim>,
    default: Option<Verbatim>,
    view: Option<Path>,
    kind: Flag,
    widths: List<LitInt>,
    through: Option<Verbatim>,
}

#[derive(Default, FromMeta)]
struct AttrOptions {
    summary: Option<LitStr>,
    check: Option<Verbatim>,
    one_of: List<LitStr>,
    parse: Option<Verbatim>,
    print: Option<Verbatim>,
}

/// What both derives read from the struct.
struct Constraint<O> {
    options: O,
    /// The constraint that it narrows.
    base: TokenStream,
    /// A statement that reads the field, which nothing else does.
    touch: TokenStream,
    /// After a mistake the rest is a stub that accepts anything.
    error: Option<Error>,
}

impl<O: Default + FromMeta> Constraint<O> {
    fn new(input: &DeriveInput, any: TokenStream) -> Self {
        let mut this = Self { options: O::default(), base: any, touch: TokenStream::new(), error: None };
        this.error = this.read(input).err();
        this
    }

    fn read(&mut self, input: &DeriveInput) -> darling::Result<()> {
        match &input.data {
            Data::Struct(data) if data.fields.is_empty() => {}
            Data::Struct(syn::DataStruct { fields: Fields::Unnamed(fields), .. }) if fields.unnamed.len() == 1 => {
                let base = &fields.unnamed[0].ty;
                self.base = quote!(#base);
                self.touch = quote!(let _ = |__this: &Self| { let _ = &__this.0; };);
            }
            _ => {
                let name = &input.ident;
                let message =
                    format!("write `struct {name};`, or `struct {name}(Base);` to narrow the constraint `Base`");
                return Err(Error::custom(message).with_span(name));
            }
        }
        self.options = support::helper_options(&input.attrs, "constraint")?;
        Ok(())
    }

    /// The error to report, given whether the options make the base's summary untrue.
    fn error(&mut self, input: &DeriveInput, lacks_summary: bool) -> Option<TokenStream> {
        let message = "a constraint with a `check` needs words for diagnostics; add `summary = \"..\"`";
        let error = match self.error.take() {
            Some(error) => error,
            None if lacks_summary => Error::custom(message).with_span(&input.ident),
            None => return None,
        };
        Some(support::first_error(error).into_compile_error())
    }
}

/// `<base as Trait>::item`, all at the place of `base`, so that a wrong base gives one error.
fn item_of(base: &TokenStream, owner: &str, item: &str) -> TokenStream {
    let span = base.span();
    let private = support::private(span);
    let owner = Ident::new(owner, span);
    let item = Ident::new(item, span);
    quote_spanned!(span=> <#base as #private::#owner>::#item)
}

pub(crate) fn derive_type_constraint(input: &DeriveInput) -> TokenStream {
    let private = support::private(Span::call_site());
    let mut constraint = Constraint::<TypeOptions>::new(input, quote!(#private::AnyType));
    let error = constraint.error(input, constraint.options.check.is_some() && constraint.options.summary.is_none());
    let Constraint { options, base, touch, .. } = constraint;
    let TypeOptions { summary, check, exact, default, view, kind, widths, through } = options;

    let [base_view, base_def] = ["View", "DEF"].map(|item| item_of(&base, "TypeConstraint", item));
    let view = view.map_or(base_view, |view| quote!(#view));
    let base_def = match through {
        Some(through) => {
            quote!(const { &#private::TypeConstraintDef::new(#private::TypeForm::Through(#through, #base_def)) })
        }
        None => base_def,
    };
    let check = check.map(|Verbatim(check)| {
        let seen = quote!(#private::TypeConstraintDef::look_through(#base_def, __ty).cast::<#view>());
        quote!(#private::TypeForm::Predicate(&|__ty| #private::passes(#seen, #check)))
    });
    let widths = (!widths.0.is_empty()).then(|| {
        let widths = &widths.0;
        quote!([#(#widths),*])
    });
    let has_width = widths
        .iter()
        .map(|it| quote!(#private::TypeForm::Predicate(&|__ty| #private::has_width(#base_def, __ty, #it))));
    let summary = match (summary, &widths) {
        (Some(summary), _) => Some(quote!(.described(#summary))),
        (None, Some(widths)) => Some(quote!(.described_by(&|| #private::describe_widths(#base_def, #widths)))),
        (None, None) => None,
    };
    let exact = exact
        .map(|Verbatim(ty)| quote!(#private::TypeForm::Exact(&|| ::core::convert::Into::<#private::Type>::into(#ty))));
    let forms = has_width.chain(check).chain(exact);
    let default =
        default.map(|Verbatim(ty)| quote!(.with_default(&|| ::core::convert::Into::<#private::Type>::into(#ty))));
    let kind = kind.is_present().then(|| quote!(.as_kind()));
    let name = &input.ident;
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    quote! {
        #error

        #[automatically_derived]
        impl #impl_generics #private::TypeConstraint for #name #generics #bounds {
            type View = #view;
            const DEF: &'static #private::TypeConstraintDef = {
                #touch
                &#private::TypeConstraintDef::new(#private::TypeForm::AllOf(
                    &[#base_def #(, &#private::TypeConstraintDef::new(#forms))*]
                )) #summary #kind #default
            };
        }
    }
}

pub(crate) fn derive_attr_constraint(input: &DeriveInput) -> TokenStream {
    let private = support::private(Span::call_site());
    let mut constraint = Constraint::<AttrOptions>::new(input, quote!(#private::AnyAttr));
    if let (Some(Verbatim(half)), None) | (None, Some(Verbatim(half))) =
        (&constraint.options.parse, &constraint.options.print)
    {
        constraint.error = Some(Error::custom("give both `parse` and `print`, or neither").with_span(half));
    }
    let error = constraint.error(input, constraint.options.check.is_some() && constraint.options.summary.is_none());
    let Constraint { options: AttrOptions { summary, check, one_of, parse, print }, base: base_type, touch, .. } =
        constraint;

    let [value, base_def, read, placeholder] =
        ["Value", "DEF", "read", "placeholder"].map(|item| item_of(&base_type, "AttrConstraint", item));
    let check = check.map(
        |Verbatim(check)| quote!(#private::AttrForm::Predicate(&|__attr| #private::passes(#read(__attr), #check))),
    );
    let strings = &one_of.0;
    let one_of = (!strings.is_empty()).then(|| quote!(#private::AttrForm::Strings(&[#(#strings),*])));
    let syntax = parse.zip(print).map(|(Verbatim(parse), Verbatim(print))| {
        quote!(.spelled(#private::AttrSyntax::Custom { starts: #private::Starts::ALL, parse: &#parse, print: &#print }))
    });
    let forms = one_of.into_iter().chain(check);
    let summary = summary.into_iter();
    let name = &input.ident;
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    let [attr, given] = ["attr", "given"].map(|name| Ident::new(name, Span::mixed_site()));
    let mut storing = input.generics.clone();
    storing.params.push(parse_quote!(__Given));
    storing.make_where_clause().predicates.push(parse_quote!(#base_type: #private::Stores<__Given>));
    let (storing_generics, _, storing_bounds) = storing.split_for_impl();
    quote_spanned! {base_type.span()=>
        #error

        #[automatically_derived]
        impl #impl_generics #private::AttrConstraint for #name #generics #bounds {
            type Value = #value;
            const DEF: &'static #private::AttrConstraintDef = {
                #touch
                &#private::AttrConstraintDef::new(#private::AttrForm::AllOf(
                    &[#base_def #(, &#private::AttrConstraintDef::new(#forms))*]
                )) #(.described(#summary))* #syntax
            };

            fn read(#attr: #private::Attribute) -> ::core::option::Option<#value> {
                #read(#attr)
            }

            fn placeholder() -> #value {
                #placeholder()
            }
        }

        #[automatically_derived]
        impl #storing_generics #private::Stores<__Given> for #name #generics #storing_bounds {
            fn store(#given: __Given) -> #private::Attribute {
                <#base_type as #private::Stores<__Given>>::store(#given)
            }
        }
    }
}
