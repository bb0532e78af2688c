//! Error recovery for the items that attribute macros get.
//!
//! An attribute macro replaces its item, so one that gave only an error would make every use of the item an error too,
//! and an editor would stop completing while the item is being typed. These parsers keep the members that are whole.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Error, Field, Fields, FieldsNamed, ItemStruct, ItemTrait, Result, TraitItem, parse_quote};

/// The error, and then the item as it was written.
pub(crate) fn with_error(error: &Error, item: &TokenStream) -> TokenStream {
    let error = error.to_compile_error();
    quote!(#error #item)
}

/// A struct, and the error that it was recovered from, if any. An enum or a union gives a struct of the same name.
///
/// `misplaced` is the message for an item that is not a struct.
pub(crate) fn item_struct(tokens: TokenStream, misplaced: &str) -> Result<(ItemStruct, Vec<Error>)> {
    let error = match syn::parse2(tokens.clone()) {
        Ok(item) => return Ok((item, Vec::new())),
        Err(error) => error,
    };
    let misplaced = Error::new(error.span(), misplaced);
    let Some(Outline { prefix, keyword, name, body }) = Outline::of(tokens, &["struct", "enum", "union"]) else {
        return Err(misplaced);
    };
    let Ok(mut item) = syn::parse2::<ItemStruct>(quote!(#prefix struct #name;)) else { return Err(misplaced) };
    if keyword != "struct" {
        return Ok((item, vec![misplaced]));
    }
    let mut fields: FieldsNamed = parse_quote!({});
    fields.named.extend(whole_members(body, Field::parse_named, |token| is_punct(token, ',')));
    item.fields = Fields::Named(fields);
    Ok((item, vec![error]))
}

/// A trait, and the error that it was recovered from, if any.
///
/// `misplaced` is the message for an item that is not a trait.
pub(crate) fn item_trait(tokens: TokenStream, misplaced: &str) -> Result<(ItemTrait, Vec<Error>)> {
    let error = match syn::parse2(tokens.clone()) {
        Ok(item) => return Ok((item, Vec::new())),
        Err(error) => error,
    };
    let Some(Outline { prefix, name, body, .. }) = Outline::of(tokens.clone(), &["trait"]) else {
        return Err(Error::new(error.span(), misplaced));
    };
    let header: TokenStream = tokens.into_iter().take_while(|token| as_body(token).is_none()).collect();
    let with_supertraits = syn::parse2::<ItemTrait>(quote!(#header {}));
    let Ok(mut item) = with_supertraits.or_else(|_| syn::parse2(quote!(#prefix trait #name {}))) else {
        return Err(error);
    };
    item.items = whole_members(body, TraitItem::parse, |token| is_punct(token, ';') || as_body(token).is_some());
    Ok((item, vec![error]))
}

/// The parts of an item that can be found without parsing it.
struct Outline {
    /// The attributes and the visibility.
    prefix: TokenStream,
    keyword: String,
    name: TokenTree,
    /// What is between the braces.
    body: TokenStream,
}

impl Outline {
    fn of(item: TokenStream, keywords: &[&str]) -> Option<Self> {
        let tokens: Vec<TokenTree> = item.into_iter().collect();
        let is_keyword =
            |token: &TokenTree| matches!(token, TokenTree::Ident(word) if keywords.iter().any(|it| word == it));
        let position = tokens.iter().position(is_keyword)?;
        Some(Self {
            prefix: tokens[..position].iter().cloned().collect(),
            keyword: tokens[position].to_string(),
            name: tokens.get(position + 1)?.clone(),
            body: tokens[position..].iter().find_map(as_body).map(Group::stream).unwrap_or_default(),
        })
    }
}

/// The members of `body` that parse. After one that does not, parsing resumes past the next token that `ends_member`.
fn whole_members<T>(
    body: TokenStream,
    parse: fn(ParseStream<'_>) -> Result<T>,
    ends_member: fn(&TokenTree) -> bool,
) -> Vec<T> {
    let mut members = Vec::new();
    let parser = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let attempt = input.fork();
            if let Ok(member) = parse(&attempt) {
                input.advance_to(&attempt);
                members.push(member);
                continue;
            }
            while !input.is_empty() {
                if ends_member(&input.parse()?) {
                    break;
                }
            }
        }
        Ok(())
    };
    // The caller has an error for the item already.
    let _ = parser.parse2(body);
    members
}

fn as_body(token: &TokenTree) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
        _ => None,
    }
}

fn is_punct(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign)
}
