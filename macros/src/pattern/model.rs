//! A pattern, as the parser passes it to the expansion.

use syn::{Attribute, Expr, Ident, Lit, Pat, Path, Visibility};

/// What stands before the body of a pattern.
pub(super) struct Header {
    pub(super) attrs: Vec<Attribute>,
    pub(super) visibility: Visibility,
    pub(super) name: Ident,
}

/// One pattern. Its arms are tried in order.
pub(super) struct Rule {
    pub(super) header: Header,
    pub(super) benefit: Option<u16>,
    pub(super) label: Option<String>,
    /// What guards and replacements call the IR.
    pub(super) ir: Ident,
    pub(super) arms: Vec<Arm>,
}

/// A pattern that could not be read.
pub(super) struct Mistake {
    pub(super) header: Option<Header>,
    pub(super) error: syn::Error,
}

#[derive(Clone)]
pub(super) struct Arm {
    /// The name in `name @ Op { .. }`.
    pub(super) root_name: Option<Ident>,
    pub(super) root: OpTree,
    pub(super) guard: Option<Expr>,
    pub(super) replacement: Expr,
}

/// `AddOp { lhs: .., rhs: .. }`
#[derive(Clone)]
pub(super) struct OpTree {
    pub(super) op: Path,
    pub(super) fields: Vec<(Ident, Tree)>,
}

/// What a field is matched against.
#[derive(Clone)]
pub(super) enum Tree {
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
