//! `pattern!`: rewrite patterns written as a tree of ops and what replaces it.

mod expand;
mod parse;
mod replacement;

use proc_macro2::TokenStream;
use syn::{Attribute, Expr, Ident, Lit, Pat, Path, Visibility};

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    parse::rules(input)
        .into_iter()
        .map(|rule| match rule {
            Ok(rule) => expand::rule(rule),
            Err(mistake) => expand::stub(mistake),
        })
        .collect()
}

/// What stands before the body of a pattern.
struct Header {
    attrs: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
}

/// One pattern. Its arms are tried in order.
struct Rule {
    header: Header,
    benefit: Option<u16>,
    label: Option<String>,
    /// What guards and replacements call the IR.
    ir: Ident,
    arms: Vec<Arm>,
}

/// A pattern that could not be read.
struct Mistake {
    header: Option<Header>,
    error: syn::Error,
}

#[derive(Clone)]
struct Arm {
    /// The name in `name @ Op { .. }`.
    root_name: Option<Ident>,
    root: OpTree,
    guard: Option<Expr>,
    replacement: Expr,
}

/// `AddOp { lhs: .., rhs: .. }`
#[derive(Clone)]
struct OpTree {
    op: Path,
    fields: Vec<(Ident, Tree)>,
}

/// What a field is matched against.
#[derive(Clone)]
enum Tree {
    /// `x`, or `x @ tree`. A name that recurs must stand for the same thing each time.
    Name(Ident, Option<Box<Tree>>),
    Op(OpTree),
    /// `const x` or `const View(x)`
    Constant(Option<Path>, Box<Tree>),
    /// `const 1`, `const -0.0` or `const true`
    Number(Lit),
    /// `Some(tree)`
    Present(Box<Tree>),
    /// `[a, b]`, or `[a, b, ..]` if it is open.
    List {
        items: Vec<Tree>,
        open: bool,
    },
    /// Any other Rust pattern, such as `_` or `Predicate::Eq | Predicate::Ne`.
    Rust(Pat),
}
