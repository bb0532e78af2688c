//! `pattern!`: rewrite patterns written as a tree of ops and what replaces it.

mod expand;
mod model;
mod parse;
mod replacement;

use proc_macro2::TokenStream;

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    parse::rules(input)
        .into_iter()
        .map(|rule| match rule {
            Ok(rule) => expand::rule(rule),
            Err(mistake) => expand::stub(mistake),
        })
        .collect()
}
