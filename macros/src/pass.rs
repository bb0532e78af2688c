//! `#[derive(Pass)]`.

use darling::util::Flag;
use darling::{Error, FromMeta};
use heck::ToKebabCase;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Expr, ExprLit, Ident, Lit, LitStr, Path};

use crate::support::{self, Verbatim};

#[derive(FromMeta)]
struct Options {
    name: Option<LitStr>,
    on: Option<Path>,
}

#[derive(FromMeta)]
struct FieldOptions {
    name: Option<LitStr>,
    default: Option<Verbatim>,
    skip: Flag,
}

struct Field<'a> {
    ident: &'a Ident,
    syntax: &'a syn::Field,
    name: String,
    options: FieldOptions,
}

pub(crate) fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let options: Options = support::helper_options(&input.attrs, "pass")?;
    let name = flag_name(options.name.as_ref(), &input.ident)?;
    let fields = fields(input)?;

    let private = support::private(Span::call_site());
    let ident = &input.ident;
    let title = input.ident.to_string();
    let docs = support::docs(&input.attrs);
    let (impl_generics, generics, bounds) = input.generics.split_for_impl();
    let anchor = match &options.on {
        Some(op) => quote_spanned!(op.span()=> ::core::option::Option::Some(&|| <#op as #private::TypedOp>::NAME)),
        None => quote!(::core::option::Option::None),
    };
    let defaults = fields.iter().map(Field::default);
    let shown = || fields.iter().filter(|field| !field.options.skip.is_present());
    let descriptions = shown().map(|field| {
        let name = &field.name;
        let docs = support::docs(&field.syntax.attrs);
        quote!((#name, #docs))
    });
    // Both lists give the same error for a wrong type, which the compiler then shows once.
    let borrow = |method: TokenStream, mutability: TokenStream| {
        let values = shown().map(|Field { ident, syntax: syn::Field { ty, .. }, .. }| {
            quote!(<#ty as #private::PassField>::#method(&#mutability self.#ident))
        });
        quote!(::std::vec![#(#values),*])
    };
    let values = borrow(quote!(as_field), quote!());
    let values_mut = borrow(quote!(as_field_mut), quote!(mut));

    Ok(quote! {
        #[automatically_derived]
        impl #impl_generics ::core::default::Default for #ident #generics #bounds {
            fn default() -> Self {
                Self { #(#defaults),* }
            }
        }

        #[automatically_derived]
        impl #impl_generics #private::Pass for #ident #generics #bounds {
            const DEF: &'static #private::PassDef =
                &#private::PassDef::new(#name, #title, #docs, #anchor, &[#(#descriptions),*]);

            fn fields(&self) -> ::std::vec::Vec<&dyn #private::PassField> {
                #values
            }

            fn fields_mut(&mut self) -> ::std::vec::Vec<&mut dyn #private::PassField> {
                #values_mut
            }
        }
    })
}

fn fields(input: &DeriveInput) -> darling::Result<Vec<Field<'_>>> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::custom("a pass is a struct").with_span(&input.ident));
    };
    let mut fields: Vec<Field<'_>> = Vec::new();
    for syntax in &data.fields {
        let Some(ident) = &syntax.ident else {
            return Err(Error::custom("give the field a name, which becomes that of its option").with_span(syntax));
        };
        let options: FieldOptions = support::helper_options(&syntax.attrs, "pass")?;
        let name = flag_name(options.name.as_ref(), ident)?;
        if fields.iter().any(|other| other.name == name) {
            return Err(Error::custom(format!("another option is called `{name}`; rename one")).with_span(ident));
        }
        fields.push(Field { ident, syntax, name, options });
    }
    Ok(fields)
}

/// The name on the command line: the one given, or else the Rust name with dashes.
fn flag_name(given: Option<&LitStr>, ident: &Ident) -> darling::Result<String> {
    let Some(given) = given else { return Ok(ident.unraw().to_string().to_kebab_case()) };
    let name = given.value();
    if name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
        return Ok(name);
    }
    Err(Error::custom("a name starts with a letter, and holds only letters, digits, `-` and `_`").with_span(given))
}

impl Field<'_> {
    fn default(&self) -> TokenStream {
        let ident = self.ident;
        match &self.options.default {
            Some(Verbatim(text @ Expr::Lit(ExprLit { lit: Lit::Str(_), .. }))) => {
                quote_spanned!(text.span()=> #ident: ::core::convert::Into::into(#text))
            }
            Some(Verbatim(value)) => quote!(#ident: #value),
            None => quote_spanned!(self.syntax.ty.span()=> #ident: ::core::default::Default::default()),
        }
    }
}
