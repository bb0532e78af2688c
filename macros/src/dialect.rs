//! `#[derive(Dialect)]`.

use darling::FromMeta;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Fields, LitStr, Path, Result};

use crate::support::{List, Verbatim, docs, first_error, helper_options, models, private, raise, short_private};

#[derive(FromMeta)]
struct Options {
    name: Option<LitStr>,
    extends: Option<Path>,
    ops: List<Path>,
    types: List<Path>,
    attrs: List<Path>,
    interfaces: List<Path>,
    depends: List<Path>,
    setup: Option<Verbatim>,
}

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let ident = &input.ident;
    let private = private(Span::call_site());
    if !matches!(&input.data, Data::Struct(data) if matches!(data.fields, Fields::Unit))
        || !input.generics.params.is_empty()
    {
        return Err(Error::new(ident.span(), format!("a dialect is a unit struct: `struct {ident};`")));
    }
    let Options { name, extends, ops, types, attrs, interfaces, depends, setup } =
        helper_options(&input.attrs, "dialect").map_err(first_error)?;
    let ops = ops.0;
    let types = types.0;
    let attrs = attrs.0;
    let (name, error) = match (name, &extends) {
        (Some(name), None) if is_prefix(&name.value()) => (quote!(#name), None),
        (None, Some(base)) => (quote!(<#base as #private::Dialect>::NAME), None),
        (name, _) => {
            let message = "give either `name = \"..\"`, made of ASCII letters, digits and `_`, or `extends = Dialect`";
            (quote!(""), Some(Error::new(name.map_or(ident.span(), |name| name.span()), message).to_compile_error()))
        }
    };
    let members = ops.iter().chain(&types).chain(&attrs).enumerate().map(|(index, member)| {
        let span = member.span();
        let private = short_private(span);
        let slot = (index < ops.len()).then(|| quote!(const SLOT: #private::Slot = #private::slot(&__SLOTS, #index);));
        quote_spanned! {span=>
            impl #private::InDialect for #member { const DIALECT: &'static str = #name; #slot }
        }
    });
    // One static holds them all, because the compiler proves each static `Sync` anew, which is slow.
    let op_count = ops.len();
    let op_slots = ops.iter().map(op_slot);
    let constant = |paths: &[Path], owner: &str, constant: &str| {
        let items = paths.iter().map(|path| {
            let span = path.span();
            let [owner, constant] = [owner, constant].map(|name| syn::Ident::new(name, span));
            let private = short_private(span);
            quote_spanned!(span=> <#path as #private::#owner>::#constant)
        });
        quote!(&[#(#items),*])
    };
    let names = constant(&ops, "TypedOp", "NAME");
    let shapes = constant(&ops, "TypedOp", "SHAPE");
    let types = constant(&types, "DialectType", "LISTED");
    let attrs = constant(&attrs, "DialectAttr", "LISTED");
    let is_extension = extends.is_some();
    let depends = constant(&extends.into_iter().chain(depends.0).collect::<Vec<_>>(), "Dialect", "DEF");
    let docs = docs(&input.attrs);
    let models = models(&interfaces.0, ident, &quote!(dialect));
    let setup = setup.map_or(quote!(None), |setup| quote!(Some(#setup)));
    let raises = ops.iter().map(Spanned::span).enumerate();
    let raises = raises.map(|(index, span)| raise(&short_private(span), span, "at_field", Some(index)));
    let short = short_private(Span::call_site());
    let table_size = ops.len() * 2 + 1;
    Ok(quote! {
        #error

        const _: () = {
            use #private as #short;

            #[automatically_derived]
            impl #private::Dialect for #ident {
                const NAME: &'static str = #name;
                const DEF: &'static #private::DialectDef = {
                    static __DEF: #private::DialectDef = #private::DialectDef::new(
                        #name, #docs, #names, __SHAPES, #types, #attrs, #is_extension, #models, #depends, #private::#setup,
                    );
                    &__DEF
                };
                const INSTANCE: Self = Self;
            }

            const __SHAPES: &[&#private::OpShape] = #shapes;
            static __SLOTS: [#private::OpSlot; #op_count] = [#(#op_slots),*];
            #(#members)*

            if let #private::Some(__mistake) = #short::first_repeated_mnemonic::<#table_size>(__SHAPES) {
                #(#raises)*
            }
        };
    })
}

fn op_slot(op: &Path) -> TokenStream {
    let span = op.span();
    let private = short_private(span);
    quote_spanned!(span=> #private::OpSlot::new(<#op as #private::TypedOp>::describe))
}

fn is_prefix(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
