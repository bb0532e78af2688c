//! Turns a pattern into a function that returns a `Pattern`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Ident, Lit};

use super::model::{Arm, Header, Mistake, OpTree, Rule, Tree};
use super::replacement;
use crate::support::private;

pub(super) fn rule(Rule { header, benefit, label, ir, arms }: Rule) -> TokenStream {
    let root = hidden("root");
    let rewriter = hidden("rewriter");
    let private = private(Span::call_site());
    let root_type = arms[0].root.op.clone();
    let (arms, sizes): (Vec<_>, Vec<_>) = arms.into_iter().map(|one| arm(one, &ir)).unzip();
    let benefit = benefit.map_or_else(|| sizes.into_iter().max().unwrap_or(1), usize::from);
    let benefit = u16::try_from(benefit).unwrap_or(u16::MAX);
    let label = label.unwrap_or_else(|| header.name.to_string());
    let body = quote! {
        #private::Pattern::new(|#root: #root_type, #rewriter: &mut #private::Rewriter<'_>| {
            ::core::option::Option::None #(.or_else(|| { #arms }))*
        })
        .benefit(#benefit)
        .label(#label)
    };
    function(&header, &body)
}

/// The error, and a function for the code that names the pattern.
pub(super) fn stub(Mistake { header, error }: Mistake) -> TokenStream {
    let function = header.map(|header| function(&header, &quote!(::core::unreachable!())));
    let error = error.to_compile_error();
    quote!(#error #function)
}

fn function(Header { attrs, visibility, name }: &Header, body: &TokenStream) -> TokenStream {
    let private = private(Span::call_site());
    quote! {
        #(#attrs)*
        #[allow(irrefutable_let_patterns)]
        #visibility fn #name() -> #private::Pattern { #body }
    }
}

/// A name that the user's code cannot see.
fn hidden(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// The code of an arm, and the number of ops that it matches.
fn arm(Arm { root_name, root: tree, guard, replacement }: Arm, ir: &Ident) -> (TokenStream, usize) {
    let root = hidden("root");
    let rewriter = hidden("rewriter");
    let private = private(Span::call_site());
    let mut tests = Tests::default();
    if let Some(name) = &root_name {
        tests.name(name, &root);
    }
    tests.fields(&tree, &root);
    if let Some(guard) = &guard {
        tests.guard(guard);
    }
    let Tests { code, ops, .. } = tests;

    let reader = hidden("ir");
    let location = hidden("location");
    let span = replacement.span();
    let replacement = replacement::expand(replacement, ir);
    let new = Ident::new("new", Span::mixed_site().located_at(span));
    let replace = quote_spanned!(span=> #ir.replace(#root, #new));
    let code = quote! {
        let #reader: &#private::Ir = #rewriter;
        #[allow(unused_variables)]
        let #ir = #reader;
        #code
        let #location = #private::Location::merged(&[#(#private::Op::location(*#ops, #reader)),*]);
        let #ir = &mut *#rewriter;
        #ir.locate(#location);
        let #new = #replacement;
        #replace
    };
    (code, ops.len())
}

/// The statements that test an arm and bind its names. Each returns `None` if the IR does not fit.
#[derive(Default)]
struct Tests {
    code: TokenStream,
    /// The variables of the ops that are matched.
    ops: Vec<Ident>,
    names: Vec<Ident>,
    temporaries: usize,
}

impl Tests {
    /// A new variable. Errors about its use point at `span`.
    fn temporary(&mut self, span: Span) -> Ident {
        self.temporaries += 1;
        format_ident!("part{}", self.temporaries, span = Span::mixed_site().located_at(span))
    }

    fn keep(&mut self, span: Span, value: &TokenStream) -> Ident {
        let variable = self.temporary(span);
        self.code.extend(quote!(let #variable = #value;));
        variable
    }

    fn require(&mut self, condition: &TokenStream) {
        self.code.extend(quote!(let true = (#condition) else { return ::core::option::Option::None };));
    }

    fn destructure(&mut self, pattern: &TokenStream, value: &TokenStream) {
        // The parentheses allow alternatives on the left and a closing brace on the right.
        self.code.extend(quote!(let (#pattern,) = (#value,) else { return ::core::option::Option::None };));
    }

    fn name(&mut self, name: &Ident, subject: &Ident) {
        let private = private(name.span());
        if self.names.contains(name) {
            self.require(&quote_spanned!(name.span()=> #name == #subject));
        } else {
            self.names.push(name.clone());
            self.code.extend(quote!(let #name = {
                #[allow(unused_imports)]
                use #private::KeepAsItIs as _;
                #private::Bound(#subject).keep()
            };));
        }
    }

    fn fields(&mut self, tree: &OpTree, op: &Ident) {
        let ir = hidden("ir");
        self.ops.push(op.clone());
        for (field, tree) in &tree.fields {
            let op = Ident::new(&op.to_string(), op.span().located_at(field.span()));
            let subject = self.keep(field.span(), &quote_spanned!(field.span()=> #op.#field(#ir)));
            self.tree(tree, &subject);
        }
    }

    fn tree(&mut self, tree: &Tree, subject: &Ident) {
        let ir = hidden("ir");
        let span = subject.span();
        let private = private(span);
        let operand = quote_spanned!(span=> #private::SingleField::value(#subject));
        match tree {
            Tree::Name(name, inner) => {
                self.name(name, subject);
                if let Some(inner) = inner {
                    self.tree(inner, subject);
                }
            }
            Tree::Op(tree) => {
                let kind = &tree.op;
                let op = self.keep(kind.span(), &quote!(#operand.defined_by::<#kind>(#ir)?));
                self.fields(tree, &op);
            }
            Tree::Constant(view, inner) => {
                let view = view.iter();
                let attribute = self.keep(span, &quote!(#operand.constant(#ir)? #(.cast::<#view>()?)*));
                self.tree(inner, &attribute);
            }
            Tree::Number(Lit::Float(number)) => self.require(&quote!(#operand.is_constant_float(#ir, #number))),
            Tree::Number(number @ Lit::Bool(_)) => self.require(&quote!(#operand.is_constant_int(#ir, #number.into()))),
            Tree::Number(number) => self.require(&quote!(#operand.is_constant_int(#ir, #number))),
            Tree::Present(inner) => {
                let value = self.keep(span, &quote_spanned!(span=> #private::OptionalField::option(#subject)?));
                self.tree(inner, &value);
            }
            Tree::List { items, open } => {
                let values: Vec<Ident> = items.iter().map(|_| self.temporary(span)).collect();
                let rest = open.then(|| quote!(..));
                let list = quote_spanned!(span=> #private::VariadicField::list(#subject));
                self.destructure(&quote!(&[#(#values,)* #rest]), &list);
                for (item, value) in items.iter().zip(&values) {
                    self.tree(item, value);
                }
            }
            Tree::Rust(pattern) => self.destructure(&quote!(#pattern), &quote!(#subject)),
        }
    }

    /// Splits `a && let b = c` by hand, so that it works in every edition.
    fn guard(&mut self, guard: &Expr) {
        match guard {
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                self.guard(&both.left);
                self.guard(&both.right);
            }
            Expr::Let(binding) => {
                let pattern = &binding.pat;
                let value = &binding.expr;
                self.destructure(&quote!(#pattern), &quote!(#value));
            }
            condition => self.require(&quote!(#condition)),
        }
    }
}
