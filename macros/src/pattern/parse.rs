//! Reads the input of `pattern!`.

use darling::FromMeta;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::token::{Brace, Bracket, Paren};
use syn::{Attribute, Error, Expr, Ident, Lit, Pat, Path, Result, Token, braced, bracketed, parenthesized};

use super::model::{Arm, Header, Mistake, OpTree, Rule, Tree};
use super::replacement;
use crate::support::helper_options;

#[derive(FromMeta)]
struct Options {
    benefit: Option<u16>,
    label: Option<String>,
}

/// Reads each pattern on its own, so that a mistake in one leaves the others defined.
pub(super) fn rules(input: TokenStream) -> Vec<std::result::Result<Rule, Mistake>> {
    let mut rules = Vec::new();
    let read_all = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let (header, ir, body) = outline(input)?;
            rules.push(rule(header, ir, body));
        }
        Ok(())
    };
    if let Err(error) = read_all.parse2(input) {
        rules.push(Err(Mistake { header: None, error }));
    }
    rules
}

fn outline(input: ParseStream<'_>) -> Result<(Header, Ident, TokenStream)> {
    let form = |error: Error| Error::new(error.span(), "write a pattern as `fn name(ir) { SomeOp { .. } => .. }`");
    let attrs = input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    input.parse::<Token![fn]>().map_err(form)?;
    let name = input.parse().map_err(form)?;
    let (parameters, body);
    parenthesized!(parameters in input);
    let ir = parameters.parse().map_err(form)?;
    if !parameters.is_empty() {
        return Err(form(parameters.error("")));
    }
    braced!(body in input);
    Ok((Header { attrs, visibility, name }, ir, body.parse()?))
}

fn rule(mut header: Header, ir: Ident, body: TokenStream) -> std::result::Result<Rule, Mistake> {
    let options = helper_options::<Options>(&header.attrs, "pattern").map_err(Error::from);
    header.attrs.retain(|attr| !attr.path().is_ident("pattern"));
    let arms = arms.parse2(body).and_then(|arms| check_roots(&header.name, &arms).map(|()| arms));
    match options.and_then(|options| Ok((options, arms?))) {
        Ok((Options { benefit, label }, arms)) => Ok(Rule { header, benefit, label, ir, arms }),
        Err(error) => Err(Mistake { header: Some(header), error }),
    }
}

fn check_roots(name: &Ident, arms: &[Arm]) -> Result<()> {
    let mut roots = arms.iter().map(|arm| (&arm.root.op, arm.root.op.to_token_stream().to_string()));
    let (_, first) = roots.next().ok_or_else(|| Error::new(name.span(), "add an arm: `SomeOp { .. } => ..`"))?;
    match roots.find(|(_, root)| *root != first) {
        Some((op, _)) => Err(Error::new_spanned(
            op,
            format!("every arm of a pattern has the same root, here `{first}`; move this arm to a pattern of its own"),
        )),
        None => Ok(()),
    }
}

/// `A { .. } | B { .. } => ..` becomes an arm for each alternative.
fn arms(input: ParseStream<'_>) -> Result<Vec<Arm>> {
    let mut arms = Vec::new();
    while !input.is_empty() {
        let roots = Punctuated::<_, Token![|]>::parse_separated_nonempty_with(input, root)?;
        let guard: Option<Expr> = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        input.parse::<Token![=>]>()?;
        let is_block = input.peek(Brace);
        let replacement = if is_block { Expr::Block(input.parse()?) } else { input.parse()? };
        replacement::check(&replacement)?;
        if input.parse::<Option<Token![,]>>()?.is_none() && !is_block && !input.is_empty() {
            return Err(input.error("expected `,` between arms"));
        }
        for (root_name, root) in roots {
            arms.push(Arm { root_name, root, guard: guard.clone(), replacement: replacement.clone() });
        }
    }
    Ok(arms)
}

fn root(input: ParseStream<'_>) -> Result<(Option<Ident>, OpTree)> {
    let name = if input.peek2(Token![@]) { Some(input.parse()?) } else { None };
    input.parse::<Option<Token![@]>>()?;
    if !at_op(input) {
        return Err(input.error("an arm starts with the op that it replaces, as in `AddOp { lhs: x, rhs: const 0 }`"));
    }
    Ok((name, input.parse()?))
}

fn at_op(input: ParseStream<'_>) -> bool {
    let ahead = input.fork();
    ahead.parse::<Path>().is_ok() && ahead.peek(Brace)
}

/// As in Rust, a name that starts with a capital is a constant or a variant, and binds nothing.
fn at_name(input: ParseStream<'_>) -> bool {
    let ahead = input.fork();
    ahead.parse::<Ident>().is_ok_and(|name| !name.to_string().starts_with(char::is_uppercase))
        && (ahead.is_empty() || ahead.peek(Token![,]) || ahead.peek(Token![@]))
}

/// Reads items between commas, and tells whether `..` ends them.
fn items<T>(input: ParseStream<'_>, item: fn(ParseStream<'_>) -> Result<T>) -> Result<(Vec<T>, bool)> {
    let mut items = Vec::new();
    while !input.is_empty() {
        if input.parse::<Option<Token![..]>>()?.is_some() {
            return if input.is_empty() { Ok((items, true)) } else { Err(input.error("`..` comes last")) };
        }
        items.push(item(input)?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok((items, false))
}

fn field(input: ParseStream<'_>) -> Result<(Ident, Tree)> {
    let name: Ident = input.parse()?;
    let tree = match input.parse::<Option<Token![:]>>()? {
        Some(_) => input.parse()?,
        None => Tree::Name(name.clone(), None),
    };
    Ok((name, tree))
}

fn enclosed(input: ParseStream<'_>) -> Result<Box<Tree>> {
    let inner;
    parenthesized!(inner in input);
    inner.parse()
}

impl Parse for OpTree {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let op = input.parse()?;
        let body;
        braced!(body in input);
        let (fields, _) = items(&body, field)?;
        for (index, (name, _)) in fields.iter().enumerate() {
            if fields[..index].iter().any(|(earlier, _)| earlier == name) {
                let message = format!("`{name}` is matched twice; to name it and look into it, write `{name}: x @ ..`");
                return Err(Error::new(name.span(), message));
            }
        }
        Ok(Self { op, fields })
    }
}

impl Parse for Tree {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if input.parse::<Option<Token![const]>>()?.is_some() {
            constant(input)
        } else if at_op(input) {
            input.parse().map(Self::Op)
        } else if at_name(input) {
            let name = input.parse()?;
            let inner = input.parse::<Option<Token![@]>>()?.map(|_| input.parse()).transpose()?;
            Ok(Self::Name(name, inner))
        } else if input.peek2(Paren) && input.fork().parse::<Ident>().is_ok_and(|name| name == "Some") {
            input.parse::<Ident>()?;
            enclosed(input).map(Self::Present)
        } else if input.peek(Bracket) {
            let list;
            bracketed!(list in input);
            items(&list, Self::parse).map(|(items, open)| Self::List { items, open })
        } else {
            // Parentheses group alternatives after an `@`, and would draw a warning once they stand alone.
            Pat::parse_multi(input)
                .map(|pattern| Self::Rust(if let Pat::Paren(inner) = pattern { *inner.pat } else { pattern }))
        }
    }
}

fn constant(input: ParseStream<'_>) -> Result<Tree> {
    let start = input.span();
    if at_name(input) || input.peek(Token![_]) {
        return Ok(Tree::Constant(None, input.parse()?));
    }
    if input.peek(Lit) {
        if let number @ (Lit::Int(_) | Lit::Float(_) | Lit::Bool(_)) = input.parse()? {
            return Ok(Tree::Number(number));
        }
    } else if let Ok(view) = input.parse::<Path>()
        && input.peek(Paren)
    {
        return Ok(Tree::Constant(Some(view), enclosed(input)?));
    }
    Err(Error::new(start, "after `const`, write a name, a number, or a kind of attribute as in `IntegerAttr(name)`"))
}
