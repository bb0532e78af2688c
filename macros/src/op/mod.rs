//! `#[op]` and `#[op_family]`.
//!
//! A definition goes through three stages, which share the types in [`model`]:
//!
//! 1. [`parse`] reads the op and each of its families on its own, and [`family`] merges them.
//! 2. [`validate`] checks the names in the merged definition, and its format.
//! 3. [`expand`](mod@expand) generates the code. The checks that need the meaning of traits and constraints are
//!    `const` code in the runtime, which that code calls.
//!
//! No stage stops at a mistake. It records the error and leaves the faulty part out, so the op keeps its type and
//! accessors, and code that uses them gets no follow-up errors.

mod aliases;
mod expand;
mod family;
mod model;
mod ods;
mod parse;
mod validate;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use syn::{Error, Visibility};

use self::family::{Chain, Source};
use self::model::Op;
use crate::recover::with_error;

/// Expands `#[op]`.
pub(crate) fn expand(options: TokenStream, item: TokenStream) -> TokenStream {
    let op = match parse::definition("op", options.clone(), item.clone()) {
        Ok(op) => op,
        Err(error) => return with_error(&error, &item),
    };
    match &op.extends {
        Some(parent) => family::call(parent, &Source { options, item }),
        None => validate_and_expand(op),
    }
}

/// Expands `#[op_family]`. A family reports its own syntax errors, so that its members need not repeat them.
pub(crate) fn expand_family(options: TokenStream, item: TokenStream) -> TokenStream {
    let family = match parse::definition("op_family", options.clone(), item.clone()) {
        Ok(family) => family,
        Err(error) => return with_error(&error, &item),
    };
    let error = family.error.as_ref().map(Error::to_compile_error);
    let source = Source { options, item };
    let declaration = match (&family.vis, &family.extends) {
        (Visibility::Public(_), Some(parent)) => family::call(parent, &quote!(#source pub)),
        (Visibility::Public(_), None) => family::declare_public(&[source], vec![family]),
        _ => family::declare_local(&family, &source),
    };
    quote!(#error #declaration)
}

/// Expands the call in which the macros of an op's families end.
pub(crate) fn expand_chain(input: TokenStream) -> TokenStream {
    let chain = match Chain::parse.parse2(input) {
        Ok(chain) => chain,
        Err(error) => return error.into_compile_error(),
    };
    if chain.ends_in_public_family {
        return family::declare_public(&chain.sources, chain.definitions);
    }
    chain.definitions.into_iter().reduce(family::inherit).map(validate_and_expand).unwrap_or_default()
}

fn validate_and_expand(mut op: Op) -> TokenStream {
    let format = validate::validate(&mut op);
    expand::op(&op, format.as_ref())
}
